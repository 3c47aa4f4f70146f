import { previewOf, saveDraft } from '../../../app/settings/rule-drafts.ts';
import { deleteRules } from '../../../app/settings/rule-sets.ts';
import type { ButtonId } from '../../button-id.ts';
import { plain } from '../../views/markdown.ts';
import { rulesIllustration } from '../../views/pictures/rules.ts';
import { previewView } from '../../views/rule-draft.ts';
import { rulesView } from '../../views/rules.ts';
import { sentence, withNote } from '../../views/view.ts';
import { requireManager } from '../access.ts';
import type { Press } from '../input.ts';
import { VOCABULARY } from '../rules-form.ts';
import { addPicture } from '../screens.ts';

export async function pressSwap(press: Press, id: ButtonId<'show-draft'>): Promise<void> {
  requireManager(press);
  await press.reply.update(previewView(previewOf(press.app, press.actor, id, VOCABULARY), press.say));
}

export async function pressSave(press: Press, id: ButtonId<'save-rules'>): Promise<void> {
  requireManager(press);
  const { rules, isReplacement } = await saveDraft(press.app, press.actor, id, VOCABULARY);
  const note = press.say(isReplacement ? 'rules.replaced' : 'rules.created');
  const view = withNote(note, rulesView(rules, press.say));
  await press.reply.update(view);
  await addPicture(press, view, rulesIllustration(rules, press.say));
}

export async function confirmDeleteRules(press: Press, id: ButtonId<'delete-rules'>): Promise<void> {
  requireManager(press);
  const { wording } = await deleteRules(press.app, press.actor.server, id.rules);
  await press.reply.update(sentence(press.say('rules.deleted', { title: plain(wording?.title ?? '') })));
}
