import type { REST } from 'discord.js';
import type { App } from '../app/app.ts';
import { MINUTE } from '../app/process/clock.ts';
import { messageOf } from '../operator-error.ts';
import type { AnyCommand } from './interactions/command.ts';
import { isOutOfReach, registerCommands } from './register.ts';

/** A refusal does not stop the bot, whose earlier commands and buttons still work. Resolves after the first try. */
export function keepRegistered(
  rest: REST,
  app: App,
  commands: readonly AnyCommand[],
  server: string | undefined,
): Promise<void> {
  let lastProblem: string | null | undefined;
  return app.chores.repeat(server ? MINUTE : 10 * MINUTE, async () => {
    // A kick deletes a server's own commands, and a bot without intents hears neither of it nor of a new invite.
    if (!server && lastProblem === null) return;
    const problem = await registerCommands(rest, app, commands, server).then(
      () => null,
      (error: unknown) => explain(error, server),
    );
    if (problem && problem !== lastProblem) app.log.error(problem);
    lastProblem = problem;
  });
}

function explain(error: unknown, server: string | undefined): string {
  return server && isOutOfReach(error)
    ? `The bot is not in server ${server}. Invite it, and its commands appear within a minute, or correct DISCORD_GUILD_ID.`
    : `Discord did not take the commands, so the registered ones stay until a later try: ${messageOf(error)}`;
}
