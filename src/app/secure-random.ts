import { randomBytes, randomInt } from 'node:crypto';
import type { Random } from '../opponents/random.ts';

export const secureRandom: Random = {
  below: (bound) => randomInt(bound),
  nonce: () => randomBytes(16).toString('hex'),
};
