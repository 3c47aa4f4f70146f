// Loaded ahead of a measured program, which therefore needs no code of its own for being measured.

/** Totals since the process began. */
export interface Usage {
  /** User and system time, on all threads. */
  readonly cpuMs: number;
  /** The time that the event loop was working or blocked, and the time that it had nothing to do. */
  readonly busyMs: number;
  readonly idleMs: number;
}

process.on('message', () => {
  const { user, system } = process.cpuUsage();
  const { active, idle } = performance.eventLoopUtilization();
  process.send?.({ cpuMs: (user + system) / 1000, busyMs: active, idleMs: idle } satisfies Usage);
});
process.on('disconnect', () => process.exit());
