import type { Fault, StandIn } from '../../src/sandbox/index.ts';

/** Keeps the bot's next request from taking effect until the result is called. */
export function holdNextRequest(discord: StandIn) {
  let release = () => {};
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  discord.inject({ when: () => true, hold });
  return release;
}

/** The same for every request of a kind. */
export function holdRequests(discord: StandIn, when: Fault['when']) {
  let release = () => {};
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  const heal = discord.inject({ when, times: Infinity, hold });
  return () => {
    heal();
    release();
  };
}
