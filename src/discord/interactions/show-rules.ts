import type { RuleSet } from '../../rules/rule-set.ts';
import { rulesIllustration } from '../views/pictures/rules.ts';
import { rulesView } from '../views/rules.ts';
import type { View } from '../views/view.ts';
import type { Call } from './call.ts';
import { illustrated } from './illustrated.ts';

/** Answers privately with who beats whom. */
export async function showRules(call: Call, rules: RuleSet): Promise<void> {
  await call.reply.whisper(await illustratedRules(call, rules));
}

export function illustratedRules(call: Call, rules: RuleSet): Promise<View> {
  return illustrated(call, rulesView(rules, call.say), rulesIllustration(rules, call.say));
}
