/** Runs a tool, and turns a failure into one line on standard error. */
export async function runProgram(main: () => void | Promise<void>): Promise<void> {
  // A reader such as `head` may stop listening early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });
  try {
    await main();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

export function parseCount(text: string, option: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${option} takes a whole number from 1 up, not "${text}".`);
  return Number(text);
}
