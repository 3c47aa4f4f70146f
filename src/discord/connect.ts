import { Events, type Interaction, Status as ShardStatus } from 'discord.js';
import type { App } from '../app/app.ts';
import { SECOND, within } from '../app/clock.ts';
import type { OperatorError } from '../operator-error.ts';
import type { Painter } from '../pictures/painter.ts';
import type { Settings } from '../settings.ts';
import { Announcer } from './announcer.ts';
import { Boards } from './boards.ts';
import { createClient, fatalClose, inviteLink, logIn } from './client.ts';
import { Illustrator } from './delivery/illustrator.ts';
import { Lanes } from './delivery/lanes.ts';
import { Link } from './delivery/link.ts';
import { Retries } from './delivery/retries.ts';
import { Sender } from './delivery/sender.ts';
import { EventMessages } from './event-messages.ts';
import type { Services } from './interactions/call.ts';
import type { AnyCommand } from './interactions/command.ts';
import { Router } from './interactions/router.ts';
import { Memberships } from './memberships.ts';
import { claimDatabase } from './ownership.ts';
import { registerCommands } from './register.ts';
import { Sweep } from './sweep.ts';

/** Under the 10 seconds after which Docker kills a container. */
const SHUTDOWN_GRACE = 8 * SECOND;

export interface Status {
  /** Whether each is connected. */
  readonly shards: readonly boolean[];
  readonly isDatabaseUp: boolean;
  readonly servers: number;
  readonly interactions: number;
  readonly errors: number;
  readonly failedRequests: number;
  readonly commits: number;
}

export interface Connection {
  /** Logs in, registers the commands and starts answering. */
  open(): Promise<void>;
  status(): Status;
  /** Resolves if the bot cannot go on. */
  readonly lost: Promise<OperatorError>;
  /** Resolves once everything in hand is done. */
  idle(): Promise<void>;
  /** Finishes what is in hand, then disconnects. */
  close(): Promise<void>;
}

export function connect(
  app: App,
  commands: readonly AnyCommand[],
  settings: Settings,
  painter: Painter,
): Connection {
  const { log, tasks } = app;
  const client = createClient(settings.apiUrl, app.clock);
  const link = new Link(client, app.clock, log);
  const sender = new Sender(client, link, log);
  const gameRetries = new Retries(app.clock, link, tasks);
  const eventRetries = new Retries(app.clock, link, tasks);
  const boards = new Boards(app, sender, new Lanes(app.clock, tasks), gameRetries);
  const illustrator = new Illustrator(painter, app.clock, log);
  const announcer = new Announcer(
    app,
    new EventMessages(app, sender, illustrator),
    boards,
    eventRetries,
    tasks,
  );
  const services: Services = {
    app,
    sender,
    boards,
    announcer,
    illustrator,
    link,
    memberships: new Memberships(client, app),
  };
  const router = new Router(services, commands, log);
  const sweep = new Sweep(services, log);
  const lost = fatalClose(client);

  const answer = (interaction: Interaction): void => tasks.start(() => router.handle(interaction));
  client.on(Events.InteractionCreate, answer);
  // Clicks that cannot be saved are downtime too.
  app.store.writer.on('failure', () => link.reportOutage());
  client.on(Events.Error, (err) => log.error({ err }, 'discord.js reported an error.'));
  client.on(Events.ShardError, (err, shard) => log.warn({ err, shard }, 'The gateway connection failed.'));

  async function close(): Promise<void> {
    log.info('Stopping.');
    client.off(Events.InteractionCreate, answer);
    for (const timed of [sweep, sender, announcer, app.jobs, gameRetries, eventRetries]) timed.stop();
    await within(app.clock, SHUTDOWN_GRACE, tasks.finished());
    await client.destroy();
  }

  async function open(): Promise<void> {
    await link.isAnswering();
    await claimDatabase(client, settings.token, app);
    const ready = await logIn(client, settings.token);
    log.info(`Invite link: ${inviteLink(ready.application.id)}`);
    await registerCommands(ready, app.store, commands, settings.guildId, log);
    await sweep.start();
    log.info({ servers: ready.guilds.cache.size }, `Ready as ${ready.user.username}.`);
  }

  const status = (): Status => ({
    shards: client.ws.shards.map((shard) => shard.status === ShardStatus.Ready),
    isDatabaseUp: app.store.writer.isHealthy,
    servers: client.guilds.cache.size,
    interactions: router.interactions,
    errors: router.errors,
    failedRequests: sender.failedRequests,
    commits: app.store.writer.commits,
  });

  return { open, status, lost, idle: () => tasks.finished(), close };
}
