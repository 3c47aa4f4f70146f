import type { REST } from 'discord.js';
import type { App } from '../app/app.ts';
import { MINUTE } from '../app/process/clock.ts';
import { messageOf } from '../operator-error.ts';
import type { AnyCommand } from './interactions/command.ts';
import { isOutOfReach, registerCommands } from './register.ts';

/** Keeps the commands registered. A refusal does not stop the bot, whose earlier commands and buttons still work. */
export class Registrar {
  private cancel = (): void => {};
  private isStopped = false;
  private lastProblem: string | null = null;

  constructor(
    private readonly rest: REST,
    private readonly app: App,
    private readonly commands: readonly AnyCommand[],
    private readonly server: string | undefined,
  ) {}

  async start(): Promise<void> {
    const { rest, app, commands, server } = this;
    const problem = await registerCommands(rest, app, commands, server).then(
      () => null,
      (error: unknown) => this.explain(error),
    );
    if (problem && problem !== this.lastProblem) app.log.error(problem);
    this.lastProblem = problem;
    // A kick deletes a server's own commands, and a bot without intents hears neither of it nor of a new invite.
    if (!this.isStopped && (server || problem))
      this.cancel = app.clock.after(server ? MINUTE : 10 * MINUTE, () => app.tasks.start(() => this.start()));
  }

  stop(): void {
    this.isStopped = true;
    this.cancel();
  }

  private explain(error: unknown): string {
    return this.server && isOutOfReach(error)
      ? `The bot is not in server ${this.server}. Invite it, and its commands appear within a minute, or correct DISCORD_GUILD_ID.`
      : `Discord did not take the commands, so the registered ones stay until a later try: ${messageOf(error)}`;
  }
}
