import { type APIGuildMember, type Client, DiscordAPIError, Routes } from 'discord.js';
import PQueue from 'p-queue';
import type { App } from '../../app/app.ts';
import { write } from '../../app/app.ts';
import {
  finishChecks,
  forgetRole,
  noteRoleTrouble,
  type RolePlan,
  rolePlans,
} from '../../app/prizes/roles.ts';
import { SECOND } from '../../app/process/clock.ts';
import type { Holder } from '../../store/tables/prize-roles.ts';
import { presenceFrom } from '../memberships.ts';
import { ServerRoles } from './server-roles.ts';

const MOST_IN_HAND = 50;
/** Shown in the server's audit log. */
const REASON = 'Throwdown prize';

/** Puts prize roles with those who have won them, and finds out about roles that have been deleted. */
export class RoleKeeper {
  /** Two servers at a time, which leaves most of Discord's 50 requests a second to play. */
  private readonly queue = new PQueue({ concurrency: 2 });
  /** The checks that are queued or running, by server. */
  private readonly inHand = new Map<string, Promise<void>>();
  private isStopped = false;

  constructor(
    private readonly client: Client,
    private readonly app: App,
  ) {}

  stop(): void {
    this.isStopped = true;
  }

  read(server: string): Promise<ServerRoles> {
    return ServerRoles.read(this.client, server);
  }

  /** Roles need only the REST API, so they do not wait for a shard that is down. */
  start(): void {
    const { store, clock, outages, tasks, chores } = this.app;
    void chores.repeat(SECOND, () => {
      if (outages.isTotal) return;
      for (const server of store.prizeRoles.dueServers(clock.now(), MOST_IN_HAND))
        if (!this.inHand.has(server)) tasks.start(() => this.check(server));
    });
  }

  /** For a manager who is waiting, so it goes first. */
  checkNow(server: string): Promise<void> {
    return this.check(server, 1);
  }

  /** For someone who has deleted their data. There is no retry, since that would mean storing their id. */
  async takeFromDeleted(holders: readonly Holder[]): Promise<void> {
    for (const holder of holders)
      await this.take(holder).catch((err) =>
        this.app.log.warn({ err }, 'A prize role could not be taken back.'),
      );
  }

  private check(server: string, priority = 0): Promise<void> {
    const done =
      this.inHand.get(server) ??
      this.queue.add(() => this.run(server), { priority }).finally(() => this.inHand.delete(server));
    this.inHand.set(server, done);
    return done;
  }

  private async run(server: string): Promise<void> {
    const { app } = this;
    const checks = this.isStopped
      ? undefined
      : app.store.prizeRoles.dueChecks({ server, by: app.clock.now() });
    if (!checks) return;
    const isDone = await this.followPlans(server).catch((err: unknown) => {
      app.log.warn({ err, server }, 'The prize roles of a server could not be brought up to date.');
      return false;
    });
    await write(app, (app) => finishChecks(app, checks, isDone));
  }

  private async followPlans(server: string): Promise<boolean> {
    // Before the roles are read, or one that is made and named meanwhile would seem to be deleted.
    const plans = rolePlans(this.app, server);
    if (plans.length === 0) return true;
    const roles = await this.read(server);
    const results: boolean[] = [];
    for (const plan of plans) results.push(await this.follow(server, plan, roles));
    return results.every(Boolean);
  }

  /** False if something is left to do. */
  private async follow(server: string, plan: RolePlan, roles: ServerRoles): Promise<boolean> {
    const { app } = this;
    const { store } = app;
    const { isOnOffer, isToBePinged, toGive, toTake } = plan;
    const role = roles.find(plan.role);
    if (!role) {
      await write(app, (app) => forgetRole(app, server, plan.role));
      return true;
    }
    const isOwed = toGive.length > 0 || toTake.some(({ isGiven }) => isGiven);
    const trouble = isOnOffer || isOwed ? roles.troubleWith(role) : null;
    await write(app, (app) => {
      noteRoleTrouble(app, server, role.id, trouble);
      // Second, since the call above drops the role's older notices.
      if (isToBePinged && !roles.mayBotMention(role))
        store.notices.add(server, { kind: 'role-not-mentionable', target: role.id, at: app.clock.now() });
    });
    for (const holder of toTake) {
      if (holder.isGiven && roles.hindranceToBot(role)) continue;
      if (holder.isGiven) await this.take(holder);
      await store.write(() => store.prizeRoles.remove(holder));
    }
    for (const winner of trouble ? [] : toGive) await this.give(winner);
    return !(trouble && isOwed);
  }

  private async give(winner: Holder): Promise<void> {
    const { server, userId, role } = winner;
    const { store } = this.app;
    const { rest } = this.client;
    const put = (holder: Holder): Promise<void> => store.write(() => store.prizeRoles.put(holder));
    const member = (await rest
      .get(Routes.guildMember(server, userId))
      .catch(unlessLeft)) as APIGuildMember | null;
    if (!member || member.roles.includes(role)) return put(winner);
    // Stored first, so that a gift whose answer is lost can still be taken back.
    await put({ ...winner, wonIn: '', isGiven: 1 });
    try {
      await rest.put(Routes.guildMemberRole(server, userId, role), { reason: REASON });
    } catch (error) {
      if (error instanceof DiscordAPIError) await store.write(() => store.prizeRoles.remove(winner));
      throw error;
    }
    await put({ ...winner, isGiven: 1 });
  }

  private async take({ server, userId, role }: Holder): Promise<void> {
    await this.client.rest
      .delete(Routes.guildMemberRole(server, userId, role), { reason: REASON })
      .catch(unlessLeft);
  }
}

function unlessLeft(error: unknown): null {
  if (presenceFrom(error) === 'left') return null;
  throw error;
}
