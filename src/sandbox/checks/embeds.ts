import type { SchemaObject } from 'ajv';
import type { APIEmbed } from 'discord-api-types/v10';
import { type FieldPath, invalidField } from '../refusal.ts';
import { BOOLEAN, integer, lengthOf, list, record, text } from './shape.ts';

const MAX_TEXT = 6000;

/** Text and colour only. An embed's other fields are refused as not modelled. */
export const EMBEDS: SchemaObject = list(
  0,
  10,
  record(
    {},
    {
      title: text(0, 256),
      description: text(0, 4096),
      color: integer(0, 0xffffff),
      footer: record({ text: text(1, 2048) }),
      fields: list(0, 25, record({ name: text(1, 256), value: text(1, 1024) }, { inline: BOOLEAN })),
    },
  ),
);

export function checkEmbeds(embeds: readonly APIEmbed[], path: FieldPath): void {
  const texts = embeds.map(textOf);
  const blank = texts.findIndex((each) => each.trim() === '');
  if (blank >= 0) throw invalidField([...path, blank], 'BASE_TYPE_REQUIRED', 'An embed needs some text');
  if (lengthOf(texts.join('')) > MAX_TEXT) {
    throw invalidField(path, 'MAX_EMBED_SIZE_EXCEEDED', `Embeds hold at most ${MAX_TEXT} characters in all`);
  }
}

function textOf({ title, description, footer, fields }: APIEmbed): string {
  return [title, description, footer?.text, ...(fields ?? []).map(({ name, value }) => name + value)].join(
    '',
  );
}
