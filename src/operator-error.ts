/** A failure that whoever runs the bot can mend. Its message is the one line that they see. */
export class OperatorError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
