import { type APIEmbed, type APIMessageTopLevelComponent, MessageFlags as Flag } from 'discord-api-types/v10';
import { type FieldPath, invalidField, Refusal } from '../refusal.ts';
import { filenamesOf } from '../world/components.ts';
import type { Attachment, Draft } from '../world/message.ts';
import type { AllowedMentions } from '../world/pings.ts';
import { checkComponents } from './components.ts';
import { checkEmbeds, EMBEDS } from './embeds.ts';
import { BOOLEAN, DECIMAL, INT32, list, record, shape, text } from './shape.ts';

const MAX_FILES = 10;
const SETTABLE_FLAGS = Flag.SuppressEmbeds | Flag.SuppressNotifications | Flag.IsComponentsV2;
const BLANK: Draft = { content: '', embeds: [], components: [], flags: 0, files: [] };

export interface MessageBody {
  content?: string | null;
  components?: APIMessageTopLevelComponent[] | null;
  flags?: number | null;
  allowed_mentions?: AllowedMentions | null;
  attachments?: { id: string | number; filename?: string | null; description?: string | null }[] | null;
  embeds?: APIEmbed[] | null;
  nonce?: string | number | null;
  enforce_nonce?: boolean | null;
}

/** An uploaded file, and the `n` of the `files[n]` field that carried it. */
export interface Upload extends Attachment {
  readonly slot: string;
}

export interface Write {
  readonly body: MessageBody;
  readonly uploads: readonly Upload[];
  readonly path: FieldPath;
}

const readBody = shape<MessageBody>(
  record(
    {},
    {
      content: text(0, 2000),
      components: { type: 'array', items: { type: 'object' } },
      flags: INT32,
      allowed_mentions: record(
        {},
        {
          parse: list(0, 3, { enum: ['users', 'roles', 'everyone'] }),
          users: list(0, 100, DECIMAL),
          roles: list(0, 100, DECIMAL),
          replied_user: BOOLEAN,
        },
      ),
      attachments: list(
        0,
        MAX_FILES,
        record(
          { id: { type: ['string', 'integer'] } },
          { filename: text(1, 1024), description: text(0, 1024) },
        ),
      ),
      embeds: EMBEDS,
      tts: BOOLEAN,
      nonce: { type: ['string', 'integer'], maxLength: 25 },
      enforce_nonce: BOOLEAN,
    },
  ),
);

/** The rules that a body must meet whichever message it is applied to. */
export function readWrite(value: unknown, uploads: readonly Upload[], path: FieldPath = []): Write {
  const body = readBody(value ?? {}, path);
  checkEmbeds(body.embeds ?? [], [...path, 'embeds']);
  if ((body.flags ?? 0) & ~(SETTABLE_FLAGS | Flag.Ephemeral)) {
    throw invalidField([...path, 'flags'], 'MESSAGE_FLAGS_INVALID', 'A bot cannot set these flags');
  }
  for (const kind of ['users', 'roles'] as const) {
    if (body.allowed_mentions?.parse?.includes(kind) && body.allowed_mentions[kind]?.length) {
      const complaint = `parse:["${kind}"] and ${kind}: [ids...] are mutually exclusive`;
      throw invalidField(
        [...path, 'allowed_mentions'],
        'MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE',
        complaint,
      );
    }
  }
  return { body, uploads, path };
}

export function asksEphemeral({ body }: Write): boolean {
  return ((body.flags ?? 0) & Flag.Ephemeral) !== 0;
}

/** The message as it would stand after the write. Fields that an edit leaves out keep their value. */
export function draftAfter(write: Write, before: Draft = BLANK): Draft {
  const { body, path } = write;
  const draft: Draft = {
    content: body.content === undefined ? before.content : (body.content ?? ''),
    embeds: body.embeds === undefined ? before.embeds : (body.embeds ?? []),
    components: body.components === undefined ? before.components : (body.components ?? []),
    flags: (body.flags ?? before.flags) & SETTABLE_FLAGS,
    files: filesAfter(write, before.files),
  };
  const isV2 = (draft.flags & Flag.IsComponentsV2) !== 0;
  if (before.flags & Flag.IsComponentsV2 && !isV2) {
    throw invalidField([...path, 'flags'], 'MESSAGE_FLAGS_INVALID', 'IS_COMPONENTS_V2 cannot be removed');
  }
  for (const [field, name] of [
    ['content', 'Content'],
    ['embeds', 'Embeds'],
  ] as const) {
    if (!isV2 || draft[field].length === 0) continue;
    const code = 'MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2';
    throw invalidField([...path, field], code, `${name} cannot be used with IS_COMPONENTS_V2`);
  }
  checkComponents(draft.components, isV2, [...path, 'components']);
  for (const name of filenamesOf(draft.components)) {
    if (!draft.files.some(({ filename }) => filename === name)) {
      const code = 'UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND';
      throw invalidField([...path, 'components'], code, `The attachment "${name}" was not found`);
    }
  }
  const showsFiles = !isV2 && draft.files.length > 0;
  if (!draft.content.trim() && draft.embeds.length + draft.components.length === 0 && !showsFiles)
    throw new Refusal('emptyMessage');
  return draft;
}

function filesAfter({ body, uploads, path }: Write, before: readonly Attachment[]): Attachment[] {
  const field = [...path, 'attachments'];
  const listed = new Map(body.attachments?.map((entry) => [String(entry.id), entry]));
  for (const id of listed.keys()) {
    if (!uploads.some(({ slot }) => slot === id) && !before.some((file) => file.id === id)) {
      throw invalidField(field, 'ATTACHMENT_NOT_FOUND', `Attachment ${id} is neither uploaded nor present`);
    }
  }
  const kept = body.attachments === undefined ? before : before.filter(({ id }) => listed.has(id));
  const added = uploads.map(({ slot, ...file }) => ({
    ...file,
    filename: listed.get(slot)?.filename ?? file.filename,
    description: listed.get(slot)?.description ?? null,
  }));
  if (kept.length + added.length > MAX_FILES) {
    throw invalidField(field, 'BASE_TYPE_MAX_LENGTH', `At most ${MAX_FILES} files`);
  }
  return [...kept, ...added];
}
