import Database from 'better-sqlite3';
import { messageOf } from '../../operator-error.ts';
import { packagePath } from '../../package-path.ts';

/** Why SQLite's native part does not load, with the cure, in one line. Null if it loads. */
export function bindingProblem(): string | null {
  try {
    new Database(':memory:').close();
    return null;
  } catch (error) {
    // In that folder npm reads our `allowScripts`, so one command serves a clone and a global install.
    const cure = `Run "npm rebuild better-sqlite3 --ignore-scripts=false" in ${packagePath()}`;
    return `SQLite's binding ${causeIn(messageOf(error))}. ${cure} (on Node.js 20, that needs Python, make and a C++ compiler).`;
  }
}

function causeIn(message: string): string {
  if (message.includes('Could not locate the bindings file'))
    return "is missing, because better-sqlite3's install script did not run";
  if (/NODE_MODULE_VERSION|did not self-register/.test(message))
    return `was made for another version of Node.js than ${process.version}`;
  return `does not load (${message.split(/\r?\n/)[0]})`;
}
