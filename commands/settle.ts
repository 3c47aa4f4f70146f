import { openSettle } from '../src/app/settles/play.ts';
import { answerWithSubject } from '../src/discord/delivery/answers.ts';
import { type Command, described, slashCommand } from '../src/discord/interactions/command.ts';
import { readRules, rulesOption, suggestRules } from '../src/discord/interactions/options/rules.ts';
import { clip, isBlank } from '../src/match/person.ts';
import { settleSubject } from '../src/store/tables/settles.ts';

const LONGEST_PURPOSE = 100;

export const settle: Command = {
  definition: slashCommand('command.settle')
    .addStringOption((option) => described(option, 'option.for').setMaxLength(LONGEST_PURPOSE))
    .addStringOption(rulesOption),
  suggest: { rules: suggestRules },
  async run(input, options) {
    const purpose = clip(options.getString('for')?.trim() ?? '', LONGEST_PURPOSE);
    const { id } = await openSettle(
      input.app,
      input.actor,
      isBlank(purpose) ? null : purpose,
      readRules(input, options),
    );
    return answerWithSubject(input, settleSubject(id));
  },
};
