import { once } from 'node:events';
import { createServer } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { SECOND } from './app/process/clock.ts';
import type { Status } from './discord/connect.ts';
import { messageOf, OperatorError } from './operator-error.ts';

const COUNTERS = {
  interactions: ['throwdown_interactions_total', 'Commands and clicks received'],
  errors: ['throwdown_errors_total', 'Interactions that failed unexpectedly'],
  failedRequests: ['throwdown_failed_requests_total', 'Requests to Discord that failed'],
  commits: ['throwdown_commits_total', 'Commits to the database'],
} as const;

/** Serves `/healthz` and `/metrics`. Returns the port, and the function that stops it. */
export async function serveMonitor(
  address: { host: string; port: number },
  status: () => Status,
  backupAge?: () => number,
): Promise<{ port: number; close(): void }> {
  const registry = createRegistry(status, backupAge);
  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0];
    if (path === '/metrics') {
      registry.metrics().then(
        (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
        () => response.writeHead(500).end(),
      );
    } else if (path === '/healthz') {
      const { shards, isDatabaseUp, outage } = status();
      const isHealthy = !outage && isDatabaseUp && shards.length > 0 && shards.every(Boolean);
      response.writeHead(isHealthy ? 200 : 503, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ healthy: isHealthy, shards, database: isDatabaseUp, outage }));
    } else response.writeHead(404).end();
  }).listen(address);
  await once(server, 'listening').catch((error: unknown) => {
    throw new OperatorError(`Cannot serve on HTTP_PORT ${address.port}: ${messageOf(error)}.`);
  });
  const bound = server.address();
  return {
    port: typeof bound === 'object' && bound ? bound.port : address.port,
    close: () => server.close().closeAllConnections(),
  };
}

function createRegistry(status: () => Status, backupAge?: () => number): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  for (const [field, [name, help]] of Object.entries(COUNTERS)) {
    new Counter({
      name,
      help,
      registers,
      collect() {
        this.reset();
        this.inc(status()[field as keyof typeof COUNTERS]);
      },
    });
  }
  const gauge = (name: string, help: string, read: (now: Status) => number): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read(status()));
      },
    });
  gauge('throwdown_shards', 'Shards in all', ({ shards }) => shards.length);
  gauge('throwdown_shards_up', 'Shards that are connected', ({ shards }) => shards.filter(Boolean).length);
  gauge(
    'throwdown_shards_in_outage',
    'Shards whose clocks stand still',
    ({ outage }) => outage?.shards.length ?? 0,
  );
  gauge(
    'throwdown_outage_seconds',
    'Age of the oldest open outage, or 0',
    ({ outage }) => outage?.seconds ?? 0,
  );
  gauge('throwdown_database_up', '1 unless the last write failed', ({ isDatabaseUp }) =>
    Number(isDatabaseUp),
  );
  gauge('throwdown_servers', 'Servers that the bot is in', ({ servers }) => servers);
  if (backupAge)
    gauge(
      'throwdown_backup_age_seconds',
      'Age of the newest daily backup, or +Inf',
      () => backupAge() / SECOND,
    );
  return registry;
}
