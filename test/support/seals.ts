import { createHash } from 'node:crypto';

export function sealOn(text: string) {
  const seal = /sealed: `([0-9a-f]{64})`/.exec(text)?.[1];
  if (!seal) throw new Error(`No seal on: ${text}`);
  return seal;
}

/** What `sha256sum` makes of each opened throw on a board. */
export function hashesOfOpenings(text: string) {
  return [...text.matchAll(/opened: `([\w-]+:[0-9a-f]{32})`/g)].map(([, opened = '']) =>
    createHash('sha256').update(opened).digest('hex'),
  );
}
