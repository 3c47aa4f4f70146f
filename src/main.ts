#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { createLog } from './log.ts';
import { messageOf, OperatorError } from './operator-error.ts';
import { Environment, SETTING_NAMES } from './settings.ts';
import { VERSION } from './version.ts';

/** How each is typed, and what it does. */
const SUBCOMMANDS = {
  demo: 'Try it in a browser, with no Discord account',
  'backup FILE': 'Copy the database to FILE, or into a folder, also during play',
  'restore FILE': 'Replace the database with FILE, keeping the old one',
  check: 'Check the database, and recount its tallies and ratings',
  doctor: 'Check the settings, the machine and the application, changing nothing',
  'adopt ID': 'Give the database to the application with this id',
};
const SUBCOMMAND_LINES = Object.entries(SUBCOMMANDS).map(([form, about]) => form.padEnd(15) + about);

const USAGE = `Usage: throwdown [command]

  (none)         Run the bot
  ${SUBCOMMAND_LINES.join('\n  ')}

  --help         Show this
  --version      Show the version

Settings come from the environment, or from .env in the current folder:
  ${SETTING_NAMES.join('\n  ')}`;

/** Later signals are absorbed too: npm passes on a Ctrl-C that the terminal has already sent. */
function stopSignal(): Promise<void> {
  return new Promise((stop) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop());
  });
}

async function runBot(): Promise<void> {
  const environment = new Environment(process.env, process.cwd());
  const settings = environment.settings();
  // A log on a full disk, or down a closed pipe, loses lines and must not end the bot.
  process.stdout.on('error', () => {});
  const { startBot } = await import('./bot.ts');
  const stopped = stopSignal();
  const log = createLog(settings.logLevel);
  for (const warning of environment.warnings()) log.warn(warning);
  const explain = (error: unknown): never => {
    throw new OperatorError(environment.explain(messageOf(error)));
  };
  const bot = await Promise.race([startBot(settings, { log }).catch(explain), stopped]);
  if (!bot) return;
  const reason = await Promise.race([bot.lost, stopped]);
  await bot.close();
  if (reason) explain(reason);
}

async function runDemo(): Promise<void> {
  const { startDemo } = await import('./demo/start-demo.ts');
  const demo = await startDemo();
  const stopped = stopSignal();
  console.log(`The demo is at ${demo.url}\nPress Ctrl-C to stop it. Nothing is kept.`);
  await stopped;
  await demo.stop();
}

async function maintain(command: string, argument: string): Promise<void> {
  const { runAdopt, runBackup, runRestore, runCheck } = await import('./cli/maintenance.ts');
  const { databasePath } = new Environment(process.env, process.cwd());
  if (command === 'check') return runCheck(databasePath);
  // A copy that is stopped halfway would stay behind, so these run to their end.
  void stopSignal();
  if (command === 'adopt') return runAdopt(databasePath, argument.trim());
  return (command === 'backup' ? runBackup : runRestore)(databasePath, argument);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { help: { type: 'boolean', short: 'h' }, version: { type: 'boolean', short: 'v' } },
  });
  if (values.help) return console.log(USAGE);
  if (values.version) return console.log(VERSION);
  const [command, argument = ''] = positionals;
  if (command === undefined) return runBot();
  const form = Object.keys(SUBCOMMANDS).find((each) => each.split(' ')[0] === command);
  if (!form) throw new OperatorError(`There is no command "${command}". See throwdown --help.`);
  if (positionals.length !== form.split(' ').length) throw new OperatorError(`Usage: throwdown ${form}`);
  if (command === 'doctor') return (await import('./cli/doctor.ts')).runDoctor(process.env, process.cwd());
  return command === 'demo' ? runDemo() : maintain(command, argument);
}

// A request that Discord leaves hanging must not keep a stopped bot alive, hence the explicit exits.
main().then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(`throwdown: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`);
    process.exit(1);
  },
);
