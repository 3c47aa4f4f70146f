import { messageOf } from '../operator-error.ts';
import { Environment } from '../settings.ts';
import { bindingProblem } from '../store/file/binding.ts';
import { checkApplication, checkClock } from './doctor-discord.ts';
import { checkBackups, checkDatabase, checkSpace } from './doctor-storage.ts';
import { Examination, note, ok, problem } from './examination.ts';

/** Checks the installation and changes nothing. Throws if it has found a problem. */
export async function runDoctor(variables: NodeJS.ProcessEnv, folder: string): Promise<void> {
  const examination = new Examination();
  const open = (): Environment => new Environment(variables, folder);
  /** A bad setting holds back only the checks that need it. */
  const setting = <T>(read: (environment: Environment) => T): T | null => {
    try {
      return read(open());
    } catch {
      return null;
    }
  };
  const api = setting((environment) => ({ apiUrl: environment.apiUrl() }));
  const token = setting((environment) => environment.token());
  const scope = setting((environment) => ({ guildId: environment.guildId() }));
  const path = setting((environment) => environment.databasePath);
  const backups = setting((environment) => environment.backups());

  await examination.check('Settings', () => {
    const environment = open();
    environment.settings();
    const warnings = environment.warnings();
    return warnings.length > 0 ? note(warnings.join(' ')) : ok('Each has the right form.');
  });
  const hasBinding = await examination.check('SQLite', () => {
    const text = bindingProblem();
    return text ? problem(text) : ok('Its binding loads.');
  });
  const canRead = await examination.check(
    'Database',
    hasBinding && path !== null && (() => checkDatabase(path)),
  );
  const database = canRead ? path : null;
  await examination.check('Free space', path !== null && (() => checkSpace(path, backups)));
  let now = Date.now();
  await examination.check(
    'Clock',
    api !== null &&
      (() =>
        checkClock(api.apiUrl, (discordTime) => {
          now = discordTime;
        })),
  );
  await examination.check(
    'Backup',
    database !== null && backups !== null && (() => checkBackups(database, backups, now)),
  );
  await checkApplication(examination, {
    login: api && token !== null ? { ...api, token } : null,
    scope,
    database,
    explain: (error) => open().explain(messageOf(error)),
  });
  examination.conclude();
}
