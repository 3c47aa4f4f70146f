import { existsSync } from 'node:fs';
import { isIP } from 'node:net';
import { dirname, join, resolve, sep } from 'node:path';
import { LOG_LEVELS, type LogLevel } from './log.ts';
import { OperatorError } from './operator-error.ts';
import { type Found, SettingSources, TOKEN, unwrap } from './setting-sources.ts';

export const SETTING_NAMES = [
  'DISCORD_TOKEN',
  'DATABASE_PATH',
  'BACKUP_DIR',
  'BACKUPS_KEPT',
  'DISCORD_GUILD_ID',
  'DISCORD_API_URL',
  'LOG_LEVEL',
  'HTTP_PORT',
  'HTTP_HOST',
] as const;
type Name = (typeof SETTING_NAMES)[number];

export interface BackupSettings {
  readonly folder: string;
  /** With 0, none is taken and the old ones still expire. */
  readonly kept: number;
}

export interface Settings {
  readonly token: string;
  readonly databasePath: string;
  readonly apiUrl?: string;
  readonly guildId?: string;
  readonly logLevel: LogLevel;
  readonly monitor?: { readonly host: string; readonly port: number };
  readonly backups?: BackupSettings;
}

/** A faulty path is refused and never corrected, since a wrong guess would start an empty database beside the real one. */
const PATH_FAULTS: readonly [isFaulty: (path: string) => boolean, advice: string][] = [
  [
    (path) => /\p{Cc}/u.test(path),
    'has a control character: in double quotes, \\n and \\r are line breaks. Leave the quotes out, or use /',
  ],
  [(path) => path.includes('\ufffd'), 'has a letter that cannot be read. Save the setting as UTF-8'],
  [
    (path) => unwrap(path) !== path || path.startsWith('='),
    'has quotes, punctuation or a comment around the path. Remove them',
  ],
  [
    (path) => /^~|\$[\w{]|%\w+%/.test(path),
    'has a ~ or a variable, which only a shell fills in. Write the whole path',
  ],
  [(path) => /^(\w{2,}:|:memory:|[A-Z_]+=)/.test(path), 'must be a plain path, with nothing before it'],
  [
    (path) => sep === '/' && /\\|^[a-z]:/i.test(path),
    'is a Windows path, and this is not Windows. Write a path of this system, with /',
  ],
];

/** Reads and checks the settings. Each refusal says where the value came from, and none holds the token. */
export class Environment {
  private readonly sources: SettingSources;

  constructor(
    variables: NodeJS.ProcessEnv,
    private readonly folder: string,
  ) {
    this.sources = new SettingSources(variables, folder);
  }

  get databasePath(): string {
    const found = this.path('DATABASE_PATH');
    if (found && /[\\/]$/.test(found.value))
      throw refusal('DATABASE_PATH', found, 'names a folder. Add the name of the file, such as throwdown.db');
    return resolve(this.folder, found?.value ?? 'data/throwdown.db');
  }

  settings(): Settings {
    // The token is last, since it may be missing only because it was pasted into another setting.
    return {
      databasePath: this.databasePath,
      apiUrl: this.apiUrl(),
      guildId: this.guildId(),
      logLevel: this.logLevel(),
      monitor: this.monitor(),
      backups: this.backups(),
      token: this.token(),
    };
  }

  /** What was written down and has no effect. */
  warnings(): string[] {
    const misnamed = this.sources.misnamedFile();
    return [
      ...SETTING_NAMES.flatMap((name) => {
        const line = this.sources.overridden(name);
        return line ? `${name} from the environment overrides ${line}.` : [];
      }),
      ...(misnamed ? [`${misnamed} is not read. Only ${this.sources.file} is.`] : []),
    ];
  }

  /** Adds to a later failure where the settings that it names came from. */
  explain(failure: string): string {
    const line = this.sources.overridden('DISCORD_TOKEN');
    if (line && failure.includes('rejected DISCORD_TOKEN'))
      return `Discord rejected DISCORD_TOKEN from the environment, which overrides ${line}. Remove the variable, so that the file's token is used.`;
    return SETTING_NAMES.reduce((text, name) => {
      const found = text.includes(name) && this.sources.find(name);
      return found ? text.replace(name, () => `${name} (from ${found.origin})`) : text;
    }, failure);
  }

  apiUrl(): string | undefined {
    return this.checked('DISCORD_API_URL', isWebAddress, 'an http or https address')?.replace(/\/+$/, '');
  }

  guildId(): string | undefined {
    return this.checked('DISCORD_GUILD_ID', (id) => /^\d{17,20}$/.test(id), 'a server id of 17 to 20 digits');
  }

  token(): string {
    const found = this.sources.find('DISCORD_TOKEN');
    if (!found) throw new OperatorError(`DISCORD_TOKEN is not set. ${this.whyNoToken()}`);
    const token = unwrap(unwrap(found.value).replace(/^(DISCORD_TOKEN\s*)?=|^Bot\s/i, ''));
    if (/^[\w-]+\.[\w-]+\.[\w-]+$/.test(token)) return token;
    const line = this.sources.overridden('DISCORD_TOKEN');
    throw refusal(
      'DISCORD_TOKEN',
      found,
      `is not a bot's token, which is three parts joined by dots, with no spaces. ${
        line
          ? `It overrides ${line}: remove the variable`
          : 'Paste all of it from the Bot page of the developer portal. The application id, public key and client secret are other things'
      }`,
    );
  }

  private whyNoToken(): string {
    const { file } = this.sources;
    const [stray, misnamed] = [this.sources.strayToken(), this.sources.misnamedFile()];
    const cure = `Paste the token straight after DISCORD_TOKEN= in ${file}`;
    if (stray) return `There is a token in ${stray}, where it is not read. ${cure}.`;
    if (misnamed) return `${misnamed} is not read. Rename it to ${file}.`;
    return `${cure}${existsSync(file) ? '' : ', which does not exist yet'}, or set it in the environment.`;
  }

  backups(): BackupSettings {
    const folder = this.path('BACKUP_DIR')?.value ?? join(dirname(this.databasePath), 'backups');
    const kept = this.checked('BACKUPS_KEPT', (text) => /^\d+$/.test(text), 'a whole number (0 for none)');
    return { folder: resolve(this.folder, folder), kept: Number(kept ?? 7) };
  }

  private monitor(): Settings['monitor'] {
    const isPort = (text: string): boolean => /^\d+$/.test(text) && Number(text) <= 65_535;
    const isHost = (text: string): boolean => isIP(text) > 0 || /^[\w.-]+$/.test(text);
    const port = this.checked('HTTP_PORT', isPort, 'a port number');
    if (port === undefined) return undefined;
    const host = this.checked('HTTP_HOST', isHost, 'an address alone, such as 0.0.0.0');
    return { host: host ?? '127.0.0.1', port: Number(port) };
  }

  private logLevel(): LogLevel {
    const named = (text: string): LogLevel | undefined =>
      LOG_LEVELS.find((level) => level === text.toLowerCase());
    return named(this.checked('LOG_LEVEL', named, `one of ${LOG_LEVELS.join(', ')}`) ?? '') ?? 'info';
  }

  private path(name: Name): Found | undefined {
    const found = this.public(name);
    if (!found) return undefined;
    const [, advice] = PATH_FAULTS.find(([isFaulty]) => isFaulty(found.value)) ?? [];
    if (advice) throw refusal(name, found, advice);
    if (found.line?.includes(`${found.value}#`))
      throw refusal(name, found, 'is cut short by a #, which begins a comment. Put it in single quotes');
    return found;
  }

  private checked(name: Name, isValid: (value: string) => unknown, expected: string): string | undefined {
    const found = this.public(name);
    if (!found) return undefined;
    const value = unwrap(found.value);
    if (isValid(value)) return value;
    // A long word may be a piece of the token, or another secret.
    const given = /[\w-]{22}/.test(value) ? '' : `, not ${JSON.stringify(value)}`;
    throw refusal(name, found, `must be ${expected}${given}`);
  }

  /** A setting whose value may be logged. */
  private public(name: Name): Found | undefined {
    const found = this.sources.find(name);
    if (found && TOKEN.test(found.value))
      throw refusal(name, found, 'holds a token, which belongs in DISCORD_TOKEN');
    return found;
  }
}

function refusal(name: Name, { origin }: Found, fault: string): OperatorError {
  return new OperatorError(`${name} (from ${origin}) ${fault}.`);
}

function isWebAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
}
