import type { RuleSet } from '../../rules/rule-set.ts';
import { rulesIllustration } from '../views/pictures/rules.ts';
import { rulesView } from '../views/rules.ts';
import { addPicture } from './add-picture.ts';
import type { Input } from './input.ts';

/** Answers privately with who beats whom. */
export async function showRules(input: Input, rules: RuleSet): Promise<void> {
  const view = rulesView(rules, input.say);
  await input.reply.whisper(view);
  await addPicture(input, view, rulesIllustration(rules, input.say));
}
