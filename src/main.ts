#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { messageOf, OperatorError } from './operator-error.ts';
import { packagePath } from './package-path.ts';
import { Environment } from './settings.ts';

const USAGE = `Usage: throwdown [command]

  (none)      Run the bot
  demo        Try it in a browser, with no Discord account

  --help      Show this
  --version   Show the version

Settings come from the environment, or from .env in the current folder:
DISCORD_TOKEN (required), DATABASE_PATH, DISCORD_GUILD_ID, DISCORD_API_URL, LOG_LEVEL.`;

/** Later signals are absorbed too: npm passes on a Ctrl-C that the terminal has already sent. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}

async function runBot(): Promise<void> {
  const settings = new Environment(process.env, process.cwd()).settings();
  const { startBot } = await import('./bot.ts');
  const stopped = stopSignal();
  const bot = await Promise.race([startBot(settings), stopped]);
  if (!bot) return;
  const reason = await Promise.race([bot.lost, stopped]);
  await bot.close();
  if (reason) throw reason;
}

async function runDemo(): Promise<void> {
  const { startDemo } = await import('./demo/start-demo.ts');
  const demo = await startDemo();
  const stopped = stopSignal();
  console.log(`The demo is at ${demo.url}\nPress Ctrl-C to stop it. Nothing is kept.`);
  await stopped;
  await demo.stop();
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { help: { type: 'boolean', short: 'h' }, version: { type: 'boolean', short: 'v' } },
  });
  if (values.help) return console.log(USAGE);
  if (values.version)
    return console.log(JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version);
  const command = positionals.join(' ');
  if (command === '') return runBot();
  if (command === 'demo') return runDemo();
  throw new OperatorError(`There is no command "${command}". See throwdown --help.`);
}

// A request that Discord leaves hanging must not keep a stopped bot alive, hence the explicit exits.
main().then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(`throwdown: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`);
    process.exit(1);
  },
);
