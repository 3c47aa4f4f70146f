import { previewOf, saveDraft } from '../../../app/settings/rule-drafts.ts';
import type { ButtonId } from '../../button-id.ts';
import { rulesIllustration } from '../../views/pictures/rules.ts';
import { previewView } from '../../views/rule-draft.ts';
import { rulesView } from '../../views/rules.ts';
import { withNote } from '../../views/view.ts';
import { addPicture } from '../add-picture.ts';
import { requireManager } from '../command.ts';
import type { ButtonCall } from '../interaction.ts';
import { VOCABULARY } from '../rules-form.ts';

export async function pressSwap(call: ButtonCall, id: ButtonId<'show-draft'>): Promise<void> {
  requireManager(call);
  await call.reply.update(previewView(previewOf(call.app, call.actor, id, VOCABULARY), call.say));
}

export async function pressSave(call: ButtonCall, id: ButtonId<'save-rules'>): Promise<void> {
  requireManager(call);
  const { rules, isReplacement } = await saveDraft(call.app, call.actor, id, VOCABULARY);
  const note = call.say(isReplacement ? 'rules.replaced' : 'rules.created');
  const view = withNote(note, rulesView(rules, call.say));
  await call.reply.update(view);
  await addPicture(call, view, rulesIllustration(rules, call.say));
}
