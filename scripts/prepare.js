// `prepare` is the only script that npm runs to build a package from a git URL. It also runs after a
// clone's own `npm ci`, which must stay a plain install: it may be leaving the compiler out on purpose.
const { npm_config_global, npm_config_local_prefix } = process.env;
const isOwnInstall = npm_config_local_prefix === process.cwd() && npm_config_global !== 'true';

if (!isOwnInstall) await import('./set-up.js');
