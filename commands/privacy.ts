import { type APIMessage, PermissionFlagsBits } from 'discord.js';
import { acceptsChallenges } from '../src/app/games/challenges.ts';
import { allowChallenges } from '../src/app/privacy/delete.ts';
import { exportData } from '../src/app/privacy/export.ts';
import { Refusal } from '../src/app/refusal.ts';
import { type Command, described, slashCommand } from '../src/discord/interactions/command.ts';
import type { Input } from '../src/discord/interactions/input.ts';
import { question, sentence } from '../src/discord/views/view.ts';
import { RETURN_DAYS } from '../src/rating/ladder.ts';

/** Discord's default limit for a file. */
const PART_SIZE = 10 * 2 ** 20;
/** A message takes ten files, though not in one request, and a user install allows only five follow-ups. */
const PARTS_PER_MESSAGE = 10;

export const privacy: Command = {
  definition: slashCommand('command.privacy')
    .addSubcommand((sub) => described(sub, 'command.export'))
    .addSubcommand((sub) => described(sub, 'command.delete-me'))
    .addSubcommand((sub) =>
      described(sub, 'command.challenges').addBooleanOption((option) => described(option, 'option.allow')),
    ),
  run(input, options) {
    const action = options.getSubcommand();
    if (action === 'export') return sendExport(input);
    if (action === 'delete') return askToConfirm(input);
    return setChallenges(
      input,
      options.getBoolean('allow') ?? !acceptsChallenges(input.app, input.actor.userId),
    );
  },
};

async function sendExport({ app, actor, botPermissions, reply, sender, say }: Input): Promise<void> {
  if (!botPermissions.has(PermissionFlagsBits.AttachFiles)) throw new Refusal('export-needs-files');
  if (!app.limits.exports.allows(actor.userId)) throw new Refusal('exporting-too-often');
  await reply.whisper(sentence(say('privacy.exporting')));
  let part = 0;
  let message: APIMessage | undefined;
  for await (const data of exportData(app, actor.userId, PART_SIZE)) {
    const withRoom = part % PARTS_PER_MESSAGE === 0 ? undefined : message;
    message = (await sender.whisperFile(reply.token, { name: `throwdown-${++part}.json`, data }, withRoom))
      .value;
    if (!message) return void (await sender.editByToken(reply.token, sentence(say('privacy.export-failed'))));
  }
}

function askToConfirm({ actor, reply, say }: Input): Promise<void> {
  const text = `${say('privacy.confirm')}\n\n${say('privacy.confirm-return', { days: RETURN_DAYS })}`;
  const confirm = { label: say('button.delete-me'), id: { kind: 'delete-me', user: actor.userId } } as const;
  return reply.whisper(question(text, confirm, say));
}

async function setChallenges({ app, actor, reply, say }: Input, isAllowed: boolean): Promise<void> {
  await allowChallenges(app, actor.userId, isAllowed);
  await reply.whisper(sentence(say(isAllowed ? 'privacy.challenges-on' : 'privacy.challenges-off')));
}
