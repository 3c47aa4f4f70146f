import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { DefaultRestOptions } from 'discord.js';
import { DAY } from '../../src/app/process/clock.ts';
import { type Bot, startBot } from '../../src/bot.ts';
import { restoreBackup } from '../../src/cli/restore.ts';
import { createLog } from '../../src/log.ts';
import type { Random } from '../../src/opponents/random.ts';
import type { StandIn } from '../../src/sandbox/index.ts';
import { backUp } from '../../src/store/file/backup.ts';
import type { SteppedClock } from './stepped-clock.ts';

/** Pictures have tests of their own, and drawing them would take most of the time. */
const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

/** The privacy policy lets no backup be kept for 30 days. */
const BACKUP_LIFE = 29 * DAY;

// discord.js counts its 50 requests in a real second, in which days go by here.
Object.assign(DefaultRestOptions, { globalRequestsPerSecond: Infinity });

/** The bot's machine: its process, its files, and a connection of the simulation's own to its database. */
export class Host {
  readonly errors: string[] = [];
  readonly path: string;
  bot: Bot | null = null;
  private backedUpAt = -Infinity;
  private readonly folder = mkdtempSync(join(tmpdir(), 'throwdown-simulation-'));
  private readonly backupPath = join(this.folder, 'backup.db');
  private readonly statements = new Map<string, Database.Statement>();
  private db: Database.Database | null = null;

  constructor(
    private readonly discord: StandIn,
    private readonly clock: SteppedClock,
    private readonly random: Random,
  ) {
    this.path = join(this.folder, 'throwdown.db');
  }

  async start(): Promise<void> {
    const { token, apiUrl } = this.discord;
    const log = createLog('error', { write: (line) => void this.errors.push(line) });
    this.bot = await startBot(
      { token, apiUrl, databasePath: this.path, logLevel: 'error' },
      { clock: this.clock, random: this.random, log, painter: { draw: async () => PNG_SIGNATURE } },
    );
    await this.bot.idle();
  }

  async stop(): Promise<void> {
    await this.bot?.close();
    this.bot = null;
    this.clock.dropTimers();
    this.statements.clear();
    this.db?.close();
    this.db = null;
  }

  backUp(): void {
    backUp(this.path, this.backupPath);
    this.backedUpAt = this.clock.time;
  }

  get hasBackup(): boolean {
    return this.clock.time - this.backedUpAt < BACKUP_LIFE;
  }

  /** Call it with the bot stopped. Gives what the operator is told. */
  restore(): Promise<string[]> {
    return restoreBackup(this.path, this.backupPath, this.clock, this.random);
  }

  query<Row = Record<string, unknown>>(sql: string, ...values: unknown[]): Row[] {
    this.db ??= new Database(this.path);
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    if (statement.reader) return statement.all(...values) as Row[];
    statement.run(...values);
    return [];
  }

  async close(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
