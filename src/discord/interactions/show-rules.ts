import type { RuleSet } from '../../rules/rule-set.ts';
import { rulesIllustration } from '../views/pictures/rules.ts';
import { rulesView } from '../views/rules.ts';
import { addPicture } from './add-picture.ts';
import type { Call } from './interaction.ts';

/** Answers privately with who beats whom. */
export async function showRules(call: Call, rules: RuleSet): Promise<void> {
  const view = rulesView(rules, call.say);
  await call.reply.whisper(view);
  await addPicture(call, view, rulesIllustration(rules, call.say));
}
