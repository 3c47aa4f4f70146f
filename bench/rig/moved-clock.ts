// Loaded ahead of a measured bot, which has no setting for its clock.
import { type Clock, systemClock } from '../../src/app/process/clock.ts';
import { MovableClock } from '../../src/demo/movable-clock.ts';
import type { Order } from './probe.ts';

const clock = new MovableClock();

Object.assign(systemClock, {
  now: () => clock.now(),
  monotonic: () => clock.monotonic(),
  after: (delay, call) => clock.after(delay, call),
} satisfies Clock);

process.on('message', ({ skipMs }: Order) => {
  if (skipMs) clock.skip(skipMs);
});
