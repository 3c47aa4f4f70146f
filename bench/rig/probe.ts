// Loaded ahead of a measured program, which therefore needs no code of its own for being measured.

/** Long enough for the stand-in to queue dozens of clicks. */
const PAUSE_MS = 30;

export interface Order {
  /**
   * The stand-in is slower than a cheap bot, which would wake for each click and pay for every waking.
   * A bot that is held back sleeps between turns of its event loop, at no CPU, and always wakes to a backlog.
   */
  readonly holdBack: boolean;
}

/** Totals since the process began. */
export interface Usage {
  /** User and system time, on all threads. */
  readonly cpuMs: number;
  readonly pauses: number;
}

const neverSignalled = new Int32Array(new SharedArrayBuffer(4));
let pauses = 0;
let pausing: NodeJS.Immediate | undefined;

function pause(): void {
  Atomics.wait(neverSignalled, 0, 0, PAUSE_MS);
  pauses++;
  pausing = setImmediate(pause);
}

process.on('message', ({ holdBack }: Order) => {
  clearImmediate(pausing);
  if (holdBack) pausing = setImmediate(pause);
  const { user, system } = process.cpuUsage();
  process.send?.({ cpuMs: (user + system) / 1000, pauses } satisfies Usage);
});
process.on('disconnect', () => process.exit());
