/** A mean and its standard error, as "12.3 ± 0.4". */
export function estimate(samples: readonly number[]): string {
  const centre = mean(samples);
  if (samples.length === 1) return centre.toFixed(1);
  const error = Math.sqrt(mean(samples.map((sample) => (sample - centre) ** 2)) / (samples.length - 1));
  return `${centre.toFixed(1)} ± ${error.toFixed(1)}`;
}

export function mean(samples: readonly number[]): number {
  return samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
}
