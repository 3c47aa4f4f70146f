// The driver reads this once, at its first connection. Without it, SQLite takes a URI for a file's name.
process.env.SQLITE_USE_URI = '1';

/**
 * The name by which SQLite uses a file without locking it, since a network share may refuse locks.
 * It is only for a file that nobody else is writing. Reading one this way ignores its `-wal`.
 */
export function lockless(path: string, use: 'read' | 'write'): string {
  return `file:${encodeURIComponent(path)}?${use === 'read' ? 'immutable' : 'nolock'}=1`;
}
