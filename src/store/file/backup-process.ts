import { messageOf } from '../../operator-error.ts';
import { backUp } from './backup.ts';

// One daily backup, in a process of its own: copying and checking are single calls that take seconds.

// A Ctrl-C reaches this process too, and the bot would log its death as a failure. The bot ends it.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});

const [database = '', target = ''] = process.argv.slice(2);
try {
  backUp(database, target);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
