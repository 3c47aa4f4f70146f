import { LEADERBOARDS, leaderboard } from '../src/app/records/leaderboard.ts';
import { preferencesOf } from '../src/app/settings/preferences.ts';
import { type Command, slashCommand } from '../src/discord/interactions/command.ts';
import { readChoice } from '../src/discord/interactions/options/bounded.ts';
import { leaderboardOption } from '../src/discord/interactions/options/leaderboard.ts';
import { periodOption, readPeriod, suggestPeriods } from '../src/discord/interactions/options/period.ts';
import { sendPublicly } from '../src/discord/interactions/send-publicly.ts';
import { leaderboardView } from '../src/discord/views/leaderboard.ts';
import { ALL_TIME } from '../src/stats/period.ts';

export const leaderboardCommand: Command = {
  definition: slashCommand('command.leaderboard')
    .addStringOption(leaderboardOption('option.board'))
    .addStringOption(periodOption),
  suggest: { period: suggestPeriods },
  async run(call, options) {
    const page = leaderboard(call.app, call.actor, {
      name:
        readChoice(options, 'board', LEADERBOARDS, call.say) ??
        preferencesOf(call.app, call.actor.server).leaderboard,
      period: readPeriod(call, options) ?? ALL_TIME,
      page: 0,
    });
    await sendPublicly(call, (say) => leaderboardView(page, call.actor, say));
    await call.leavers.check(call.actor.server, page.entries);
  },
};
