import { randomBytes, randomInt } from 'node:crypto';
import type { Random } from '../../opponents/random.ts';

const NONCE_BYTES = 16;
/** Asking for bytes costs far more than the bytes do. Each is used once. */
const NONCES_PER_DRAW = 256;

function* nonces(): Generator<string, never> {
  for (;;) {
    const bytes = randomBytes(NONCE_BYTES * NONCES_PER_DRAW);
    for (let at = 0; at < bytes.length; at += NONCE_BYTES) yield bytes.toString('hex', at, at + NONCE_BYTES);
  }
}

const supply = nonces();

export const secureRandom: Random = {
  below: (bound) => randomInt(bound),
  nonce: () => supply.next().value,
};
