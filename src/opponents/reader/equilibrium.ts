const TOLERANCE = 1e-9;

/**
 * The mix of throws that no strategy beats on average, by the simplex method with Bland's rule.
 * `payoff(one, other)` is 1, 0 or -1, for the side that throws `one`.
 */
export function equilibrium(size: number, payoff: (one: number, other: number) => number): number[] {
  const throws = Array.from({ length: size }, (_, index) => index);
  // Maximise the sum of y where (payoff + 2) y <= 1. Adding 2 makes the game's value positive.
  const rows = throws.map((one) => ({
    basic: size + one,
    cells: [...throws.map((other) => payoff(one, other) + 2), ...throws.map((slack) => +(slack === one)), 1],
  }));
  const costs = [...throws.map(() => -1), ...throws.map(() => 0), 0];
  const bound = (cells: number[]): number => cells[2 * size] ?? 0;

  for (;;) {
    const column = costs.findIndex((cost) => cost < -TOLERANCE);
    if (column === -1) break;
    const entry = (cells: number[]): number => cells[column] ?? 0;
    const pivot = rows
      .filter(({ cells }) => entry(cells) > TOLERANCE)
      .reduce((best, row) => {
        const gap = bound(row.cells) / entry(row.cells) - bound(best.cells) / entry(best.cells);
        return gap < -TOLERANCE || (gap < TOLERANCE && row.basic < best.basic) ? row : best;
      });
    const scale = entry(pivot.cells);
    pivot.cells = pivot.cells.map((cell) => cell / scale);
    pivot.basic = column;
    for (const cells of [costs, ...rows.filter((row) => row !== pivot).map((row) => row.cells)]) {
      const factor = entry(cells);
      for (let at = 0; at < cells.length; at++)
        cells[at] = (cells[at] ?? 0) - factor * (pivot.cells[at] ?? 0);
    }
  }
  return throws.map((one) => {
    const row = rows.find(({ basic }) => basic === one);
    return row ? Math.max(0, bound(row.cells) / bound(costs)) : 0;
  });
}
