import type { RuleSet } from '../rules/rule-set.ts';
import type { Call } from './call.ts';
import { sendIllustrated } from './send-illustrated.ts';
import { rulesIllustration } from './views/pictures/rules.ts';
import { rulesView } from './views/rules.ts';
import { withNote } from './views/view.ts';

/** Answers privately with who beats whom. */
export function showRules(call: Call, rules: RuleSet, note?: string): Promise<void> {
  const view = rulesView(rules, call.say);
  return sendIllustrated(call, note ? withNote(note, view) : view, rulesIllustration(rules, call.say), true);
}
