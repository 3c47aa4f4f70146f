import { LEADERBOARDS, leaderboard } from '../src/app/leaderboard.ts';
import { sayFor } from '../src/discord/interactions/call.ts';
import { type Command, choice, described, slashCommand } from '../src/discord/interactions/command.ts';
import { readChoice } from '../src/discord/interactions/options/bounded.ts';
import { periodOption, readPeriod, suggestPeriods } from '../src/discord/interactions/options/period.ts';
import { leaderboardView } from '../src/discord/views/leaderboard.ts';
import { hushedNote } from '../src/discord/views/phrases.ts';
import { withNote } from '../src/discord/views/view.ts';
import { ALL_TIME } from '../src/stats/period.ts';

export const leaderboardCommand: Command = {
  definition: slashCommand('command.leaderboard')
    .addStringOption((option) =>
      described(option, 'option.board').addChoices(
        LEADERBOARDS.map((name) => choice(`leaderboard.${name}`, name)),
      ),
    )
    .addStringOption(periodOption),
  suggest: { period: suggestPeriods },
  run(call, options) {
    const page = leaderboard(call.app, call.actor, {
      name: readChoice(options, 'board', LEADERBOARDS, call.say) ?? 'wins',
      period: readPeriod(call, options) ?? ALL_TIME,
      page: 0,
    });
    return call.app.publicPosts.allows(call.actor)
      ? call.reply.send(leaderboardView(page, call.actor, sayFor(call, false)), false)
      : call.reply.whisper(withNote(hushedNote(call.say), leaderboardView(page, call.actor, call.say)));
  },
};
