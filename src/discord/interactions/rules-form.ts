import { LabelBuilder, ModalBuilder, TextInputBuilder } from '@discordjs/builders';
import { ComponentType, type ModalSubmitFields, TextInputStyle } from 'discord.js';
import { draftOf, submitDraft, type Vocabulary } from '../../app/settings/rule-drafts.ts';
import { SAYING_PHRASES } from '../../i18n/saying-phrases.ts';
import { type Draft, OWN_LIMITS } from '../../rules/own-rules.ts';
import { makeButtonId } from '../button-id.ts';
import { previewView, RULES_FORM, rejectionView } from '../views/rule-draft.ts';
import { requireManager } from './command.ts';
import type { Call } from './interaction.ts';
import { isBuiltInName } from './options/rules.ts';

/** The id of each form begins with this. */
export const RULES_FORM_ID = makeButtonId(RULES_FORM);

export const VOCABULARY: Vocabulary = { phrases: SAYING_PHRASES, isBuiltInName };

/** Filled in with the given set, or else with what was last typed and not saved. */
export function openRulesForm(call: Call, given?: Draft): Promise<void> {
  requireManager(call);
  const { say } = call;
  const draft = given ?? draftOf(call.app, call.actor);
  const field = (name: keyof Draft, style: TextInputStyle): LabelBuilder => {
    const input = new TextInputBuilder()
      .setCustomId(name)
      .setStyle(style)
      .setRequired(name !== 'sayings')
      .setMaxLength(OWN_LIMITS[name])
      .setPlaceholder(say(`form.${name}.example`));
    if (draft?.[name]) input.setValue([...draft[name]].slice(0, OWN_LIMITS[name]).join(''));
    return new LabelBuilder()
      .setLabel(say(`form.${name}`))
      .setDescription(say(`form.${name}.hint`))
      .setTextInputComponent(input);
  };
  const form = new ModalBuilder()
    // A phone would show what the form first held, for as long as its id stayed the same.
    .setCustomId(`${RULES_FORM_ID}:${call.app.random.nonce()}`)
    .setTitle(say('form.heading'))
    .addLabelComponents(
      field('title', TextInputStyle.Short),
      field('throws', TextInputStyle.Paragraph),
      field('sayings', TextInputStyle.Paragraph),
    );
  return call.reply.openForm(form.toJSON());
}

export async function submitRulesForm(call: Call, { fields }: ModalSubmitFields): Promise<void> {
  requireManager(call);
  const typed = (name: keyof Draft): string => {
    const field = fields.get(name);
    return field?.type === ComponentType.TextInput ? field.value : '';
  };
  const draft = { title: typed('title'), throws: typed('throws'), sayings: typed('sayings') };
  const read = await submitDraft(call.app, call.actor, draft, VOCABULARY);
  return call.reply.whisper('refusal' in read ? rejectionView(read, call.say) : previewView(read, call.say));
}
