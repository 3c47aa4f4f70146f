import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// Resolved by the package's own name, since source and compiled files lie at different depths.
const root = dirname(createRequire(import.meta.url).resolve('throwdown-bot/package.json'));

export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
