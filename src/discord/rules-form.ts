import { LabelBuilder, ModalBuilder, TextInputBuilder } from '@discordjs/builders';
import { ButtonStyle, type ModalSubmitFields, TextInputStyle } from 'discord.js';
import { Refusal } from '../app/refusal.ts';
import { createRules, draftOf } from '../app/rule-sets.ts';
import { OWN_LIMITS } from '../rules/own-rules.ts';
import type { Draft } from '../store/rule-sets.ts';
import { makeButtonId } from './button-id.ts';
import type { Call } from './call.ts';
import { requireManager } from './command.ts';
import { isBuiltInName } from './options/rules.ts';
import { showRules } from './show-rules.ts';
import { refusalText } from './views/refusal.ts';
import { ACCENT, button, card } from './views/view.ts';

/** The form and the button that reopens it share an id. */
export const RULES_FORM = { kind: 'rules-form' } as const;

/** Filled in with the given set, or else with the last attempt that was refused. */
export function openRulesForm(call: Call, given?: Draft): Promise<void> {
  requireManager(call);
  const { say } = call;
  const draft = given ?? draftOf(call.app, call.actor);
  const field = (name: 'title' | 'text', style: TextInputStyle): LabelBuilder => {
    const input = new TextInputBuilder()
      .setCustomId(name)
      .setStyle(style)
      .setMaxLength(OWN_LIMITS[name])
      .setPlaceholder(say(`form.${name}.example`));
    if (draft?.[name]) input.setValue([...draft[name]].slice(0, OWN_LIMITS[name]).join(''));
    return new LabelBuilder()
      .setLabel(say(`form.${name}`))
      .setDescription(say(`form.${name}.hint`))
      .setTextInputComponent(input);
  };
  const form = new ModalBuilder()
    .setCustomId(makeButtonId(RULES_FORM))
    .setTitle(say('form.heading'))
    .addLabelComponents(field('title', TextInputStyle.Short), field('text', TextInputStyle.Paragraph));
  return call.reply.openForm(form.toJSON());
}

export async function submitRulesForm(call: Call, fields: ModalSubmitFields): Promise<void> {
  requireManager(call);
  const { say, reply } = call;
  const draft = { title: fields.getTextInputValue('title'), text: fields.getTextInputValue('text') };
  const made = await createRules(call.app, call.actor, draft, isBuiltInName);
  if (made instanceof Refusal) {
    const edit = button(say('button.edit'), RULES_FORM, ButtonStyle.Primary);
    return reply.whisper(
      card({ accent: ACCENT.lost, lines: [refusalText(made, say), say('rules.kept')], buttons: [[edit]] }),
    );
  }
  return showRules(call, made.rules, say(made.isReplacement ? 'rules.replaced' : 'rules.created'));
}
