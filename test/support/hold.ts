import type { StandIn } from '../../src/sandbox/index.ts';

/** Keeps the bot's next request from taking effect until the result is called. */
export function holdNextRequest(discord: StandIn) {
  let release = () => {};
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  discord.inject({ when: () => true, hold });
  return release;
}
