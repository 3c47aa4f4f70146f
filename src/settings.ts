import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'dotenv';
import { LOG_LEVELS, type LogLevel } from './log.ts';
import { OperatorError } from './operator-error.ts';

export interface Settings {
  readonly token: string;
  readonly databasePath: string;
  readonly apiUrl?: string;
  readonly guildId?: string;
  readonly logLevel: LogLevel;
  readonly monitor?: { readonly host: string; readonly port: number };
}

/** The environment over the `.env` file of one folder. An empty value is no value. */
export class Environment {
  private readonly file: string;
  private readonly fromFile: Record<string, string> | null;

  constructor(
    private readonly variables: NodeJS.ProcessEnv,
    private readonly folder: string,
  ) {
    this.file = resolve(folder, '.env');
    this.fromFile = existsSync(this.file) ? parse(readFileSync(this.file)) : null;
  }

  get databasePath(): string {
    return resolve(this.folder, this.get('DATABASE_PATH') ?? 'data/throwdown.db');
  }

  settings(): Settings {
    return {
      token: this.token(),
      databasePath: this.databasePath,
      apiUrl: this.checked('DISCORD_API_URL', isWebAddress, 'an http or https address')?.replace(/\/+$/, ''),
      guildId: this.checked(
        'DISCORD_GUILD_ID',
        (id) => /^\d{17,20}$/.test(id),
        'a server id of 17 to 20 digits',
      ),
      logLevel: this.logLevel(),
      monitor: this.monitor(),
    };
  }

  private token(): string {
    const token = this.get('DISCORD_TOKEN');
    if (token) return token;
    throw new OperatorError(
      this.fromFile
        ? `DISCORD_TOKEN is not set in the environment or in ${this.file}, which must be saved as UTF-8.`
        : `DISCORD_TOKEN is not set. Put DISCORD_TOKEN=<your bot's token> in a UTF-8 file named ${this.file}.`,
    );
  }

  private monitor(): Settings['monitor'] {
    const isPort = (text: string): boolean => /^\d+$/.test(text) && Number(text) <= 65_535;
    const port = this.checked('HTTP_PORT', isPort, 'a port number');
    return port === undefined
      ? undefined
      : { host: this.get('HTTP_HOST') ?? '127.0.0.1', port: Number(port) };
  }

  private logLevel(): LogLevel {
    const named = (text: string): LogLevel | undefined =>
      LOG_LEVELS.find((level) => level === text.toLowerCase());
    return named(this.checked('LOG_LEVEL', named, `one of ${LOG_LEVELS.join(', ')}`) ?? '') ?? 'info';
  }

  private checked(name: string, isValid: (value: string) => unknown, expected: string): string | undefined {
    const value = this.get(name);
    if (value === undefined || isValid(value)) return value;
    throw new OperatorError(`${name} must be ${expected}, not ${JSON.stringify(value)}.`);
  }

  private get(name: string): string | undefined {
    return this.variables[name]?.trim() || this.fromFile?.[name]?.trim() || undefined;
  }
}

function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}
