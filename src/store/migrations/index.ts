import { FORMAT_1 } from './format-1.ts';
import { FORMAT_2 } from './format-2.ts';
import { FORMAT_3 } from './format-3.ts';

/**
 * Migration n brings a database from `user_version` n - 1 to n. A released one never changes.
 * They run with foreign keys off, so that a table can be rebuilt, and may call `flag_hash`.
 */
export const MIGRATIONS: readonly string[] = [FORMAT_1, FORMAT_2, FORMAT_3];
