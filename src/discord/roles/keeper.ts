import {
  type APIGuildMember,
  type Client,
  RESTJSONErrorCodes as Code,
  DiscordAPIError,
  Routes,
} from 'discord.js';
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
import type { RoleTrouble } from '../../store/tables/notices.ts';
import type { Holder } from '../../store/tables/prize-roles.ts';
import { isUsedUp, noteRefused } from '../delivery/allowance.ts';
import { presenceFrom } from '../memberships.ts';
import { ServerRoles } from './server-roles.ts';

const MOST_IN_HAND = 50;
const FORBIDDEN = 403;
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

  /** For someone who has deleted their data. A retry would mean storing their id, so a failure is left to the managers. */
  async takeFromDeleted(holders: readonly Holder[]): Promise<void> {
    const { store, clock } = this.app;
    for (const holder of holders) {
      if ((await this.change('delete', holder).catch(() => 'failed')) === null) continue;
      const notice = { kind: 'role-not-taken', target: holder.role, at: clock.now() } as const;
      await store.write(() => store.notices.add(holder.server, notice));
    }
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
    if (!role) return this.forgetIfDeleted(server, plan.role);
    const isOwed = toGive.length > 0 || toTake.some(({ isGiven }) => isGiven);
    let trouble = isOnOffer || isOwed ? roles.troubleWith(role) : null;
    for (const holder of toTake) {
      const hindrance =
        holder.isGiven && (roles.hindranceToBot(role) ?? (await this.change('delete', holder)));
      if (hindrance) trouble ??= hindrance;
      else await store.write(() => store.prizeRoles.remove(holder));
    }
    for (const winner of toGive) trouble ??= await this.give(winner);
    await write(app, (app) => {
      noteRoleTrouble(app, server, role.id, trouble);
      // Second, since the call above drops the role's older notices.
      if (isToBePinged && !roles.mayBotMention(role))
        store.notices.add(server, { kind: 'role-not-mentionable', target: role.id, at: app.clock.now() });
    });
    return !(trouble && isOwed);
  }

  /** It is missing from a list, so Discord is asked about this very role. */
  private async forgetIfDeleted(server: string, role: string): Promise<boolean> {
    const isDeleted = await this.client.rest.get(Routes.guildRole(server, role)).then(
      () => false,
      (error: unknown) => error instanceof DiscordAPIError && error.code === Code.UnknownRole,
    );
    if (!isDeleted) return false;
    await write(this.app, (app) => forgetRole(app, server, role));
    this.app.log.info({ server, role }, 'A role has been deleted, and is no longer given or pinged.');
    return true;
  }

  private async give(winner: Holder): Promise<RoleTrouble | null> {
    const { server, userId, role, player } = winner;
    const { store } = this.app;
    const put = (holder: Holder): Promise<void> => store.write(() => store.prizeRoles.put(holder));
    const member = (await this.client.rest
      .get(Routes.guildMember(server, userId))
      .catch(unlessLeft)) as APIGuildMember | null;
    if (!member || member.roles.includes(role)) return put(winner).then(() => null);
    // Stored first, so that a gift whose answer is lost can still be taken back.
    await put({ ...winner, wonIn: '', isGiven: 1 });
    const trouble = await this.change('put', winner);
    if (trouble) await store.write(() => store.prizeRoles.remove(winner));
    else if (store.players.isErased(player)) await this.takeFromDeleted([winner]);
    else await put({ ...winner, isGiven: 1 });
    return trouble;
  }

  /** Gives or takes a role, or says why Discord will not. The roles alone do not show that it wants two-factor authentication. */
  private async change(
    method: 'put' | 'delete',
    { server, userId, role }: Holder,
  ): Promise<RoleTrouble | null> {
    const { app } = this;
    if (isUsedUp(app, 'roles', server))
      return app.store.notices.troubleWith(server, role) ?? 'role-needs-permission';
    try {
      await this.client.rest[method](Routes.guildMemberRole(server, userId, role), { reason: REASON });
      return null;
    } catch (error) {
      if (!(error instanceof DiscordAPIError && error.status === FORBIDDEN)) return unlessLeft(error);
      noteRefused(app, 'roles', server);
      const needsTwoFactor = error.code === Code.TwoFactorAuthenticationIsRequired;
      return needsTwoFactor ? 'role-needs-two-factor' : 'role-needs-permission';
    }
  }
}

function unlessLeft(error: unknown): null {
  if (presenceFrom(error) === 'left') return null;
  throw error;
}
