import { Refusal } from '../src/app/refusal.ts';
import { openLobby } from '../src/app/tournaments/lobby.ts';
import { answerWithSubject } from '../src/discord/delivery/answers.ts';
import { officialOf, requireChannelAccess } from '../src/discord/interactions/access.ts';
import { type Command, described, forServers, slashCommand } from '../src/discord/interactions/command.ts';
import { sayFor } from '../src/discord/interactions/input.ts';
import {
  choiceOption,
  countOption,
  readChoice,
  readCount,
} from '../src/discord/interactions/options/bounded.ts';
import { secondsOption } from '../src/discord/interactions/options/game.ts';
import { readPing, readPrize } from '../src/discord/interactions/options/roles.ts';
import { readRules, rulesOption, suggestRules } from '../src/discord/interactions/options/rules.ts';
import { readNight, suggestStart } from '../src/discord/interactions/options/time.ts';
import { noticeLine } from '../src/discord/views/notices.ts';
import { sentence } from '../src/discord/views/view.ts';
import { LONGEST_BEST_OF } from '../src/match/match.ts';
import { REPEATS } from '../src/schedule/schedule.ts';
import { LONGEST_TIME } from '../src/schedule/typed-time.ts';
import { tournamentSubject } from '../src/store/tables/tournaments.ts';
import { FORMAT_NAMES } from '../src/tournament/formats.ts';

const LONGEST_TITLE = 60;

const bestOfOption = countOption('option.best-of', 1, LONGEST_BEST_OF);

export const tournament: Command = {
  definition: forServers(slashCommand('command.tournament'))
    .addStringOption(choiceOption('option.format', FORMAT_NAMES, (format) => `tournament.${format}`))
    .addStringOption(rulesOption)
    .addIntegerOption(bestOfOption)
    .addIntegerOption(secondsOption)
    .addStringOption((option) => described(option, 'option.title').setMaxLength(LONGEST_TITLE))
    .addStringOption((option) =>
      described(option, 'option.starts').setMaxLength(LONGEST_TIME).setAutocomplete(true),
    )
    .addStringOption(choiceOption('option.repeat', REPEATS, (repeat) => `repeat.${repeat}`))
    .addRoleOption((option) => described(option, 'option.ping'))
    .addRoleOption((option) => described(option, 'option.prize')),
  suggest: { rules: suggestRules, starts: suggestStart },
  async run(input, options) {
    await requireChannelAccess(input);
    const title = options.getString('title')?.trim() || null;
    if (title && [...title].length > LONGEST_TITLE)
      throw new Refusal('title-too-long', { limit: LONGEST_TITLE });
    const [night, ping] = [readNight(input, options), readPing(input, options)];
    const prize = await readPrize(input, options, 'prize');
    // A tournament whose message was deleted has no Cancel button, and would keep its place unseen.
    input.publisher.check(
      input.app.store.tournaments
        .open(input.actor.server)
        .flatMap(({ id, isScheduled }) => (isScheduled && !night ? [] : tournamentSubject(id))),
    );
    const lobby = await openLobby(input.app, officialOf(input), {
      format: readChoice(options, 'format', FORMAT_NAMES, input.say) ?? 'knockout',
      rules: readRules(input, options),
      bestOf: readCount(options, bestOfOption),
      seconds: readCount(options, secondsOption),
      title,
      locale: sayFor(input, false).language,
      night,
      ping,
      prize,
    });
    const warnings = [prize?.trouble, prize?.isUnchecked && ('role-unchecked' as const)].flatMap((kind) =>
      prize && kind ? noticeLine(kind, prize.role, input.say) : [],
    );
    if (warnings.length > 0) input.reply.whisperAfterwards(sentence(warnings.join('\n')));
    return answerWithSubject(input, tournamentSubject(lobby.id));
  },
};
