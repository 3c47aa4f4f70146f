// Makes a clone ready to run. It is plain JavaScript because it runs before anything is installed.
import { build } from './build.js';
import { install } from './install.js';

try {
  install();
  build(process.argv[2]);
} catch (error) {
  console.error(`Set-up failed. ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
