import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../src/package-path.ts';
import { type Channel, type StandIn, startStandIn } from '../../src/sandbox/index.ts';
import { readDatabase } from '../../src/store/file/database.ts';
import { prepareTables, type Tables } from '../../src/store/store.ts';

/** Only so that a trial which is stuck ends. */
const LONGEST_WAIT_MS = 120_000;

export async function until(what: string, isSo: () => boolean): Promise<void> {
  const start = performance.now();
  while (!isSo()) {
    if (performance.now() - start > LONGEST_WAIT_MS) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(20);
  }
}

/** One run of the compiled program. Its log is a file beside the database, so a full disk strikes both. */
export class Run {
  readonly child: ChildProcess;
  readonly exited: Promise<unknown>;
  stderr = '';

  constructor(
    [command = '', ...args]: readonly string[],
    folder: string,
    env: NodeJS.ProcessEnv,
    private readonly logPath: string,
  ) {
    const log = openSync(logPath, 'w');
    this.child = spawn(command, args, { cwd: folder, env, stdio: ['ignore', log, 'pipe'] });
    closeSync(log);
    this.child.stderr?.on('data', (chunk) => {
      this.stderr += chunk;
    });
    this.exited = once(this.child, 'close');
  }

  get isAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  get log(): string {
    return readFileSync(this.logPath, 'utf8');
  }

  /** False if it ended first. */
  async becomesReady(): Promise<boolean> {
    await until('the bot is ready', () => !this.isAlive || this.log.includes('Ready as'));
    if (!this.isAlive) await this.exited;
    return this.isAlive;
  }

  async end(signal: NodeJS.Signals): Promise<void> {
    this.child.kill(signal);
    await this.exited;
  }
}

/** A folder and a stand-in of its own, in which the program can be run again and again. */
export class Host {
  readonly databasePath: string;
  readonly channel: Channel;
  private readonly runs: Run[] = [];

  constructor(
    readonly discord: StandIn,
    readonly folder: string,
  ) {
    this.databasePath = join(folder, 'throwdown.db');
    this.channel = discord.addServer({ name: 'Club' }).addChannel({ name: 'games' });
  }

  /** `wrapper` is a command that replaces itself with the program. */
  launch(args: readonly string[] = [], wrapper: readonly string[] = []): Run {
    // Neither our environment nor our .env reaches the bot, so it cannot find a real token or database.
    const env = {
      PATH: process.env.PATH,
      DISCORD_TOKEN: this.discord.token,
      DISCORD_API_URL: this.discord.apiUrl,
      DATABASE_PATH: this.databasePath,
      BACKUPS_KEPT: '0',
    };
    const command = [...wrapper, process.execPath, packagePath('dist/src/main.js'), ...args];
    const run = new Run(command, this.folder, env, join(this.folder, `${args[0] ?? 'bot'}.log`));
    this.runs.push(run);
    return run;
  }

  async start(): Promise<Run> {
    const run = this.launch();
    if (!(await run.becomesReady())) throw new Error(`The bot did not start. ${run.stderr}`);
    return run;
  }

  /** Throws unless `throwdown check` passes. */
  async check(): Promise<void> {
    const run = this.launch(['check']);
    await run.exited;
    if (run.child.exitCode !== 0) throw new Error(`${run.log}${run.stderr}`);
  }

  read<T>(look: (store: Tables) => T): T {
    const { db } = readDatabase(this.databasePath);
    try {
      return db.transaction(look)(prepareTables(db));
    } finally {
      db.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.runs.map((run) => run.end('SIGKILL')));
    await this.discord.close();
    rmSync(this.folder, { recursive: true });
  }
}

export async function onHost<T>(trial: (host: Host) => Promise<T>, parent: string = tmpdir()): Promise<T> {
  const folder = mkdtempSync(join(parent, 'throwdown-faults-'));
  const host = new Host(await startStandIn({ openApiPath: null }), folder);
  try {
    return await trial(host);
  } finally {
    await host.close();
  }
}
