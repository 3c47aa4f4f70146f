import type { SlashCommandOptionsOnlyBuilder } from '@discordjs/builders';
import { startSolo } from '../../app/start.ts';
import type { Format } from '../../match/match.ts';
import { CLASSIC } from '../../rules/built-in.ts';
import type { Call } from '../call.ts';
import { described, type Options } from '../command.ts';
import { readRules } from './rules.ts';

/** The options that `/play` and `/best-of` end with. */
export function withGameOptions(builder: SlashCommandOptionsOnlyBuilder): SlashCommandOptionsOnlyBuilder {
  return builder.addBooleanOption((option) => described(option, 'option.private'));
}

export async function startFromOptions(call: Call, options: Options, format: Format | null): Promise<void> {
  const game = await startSolo(call.app, call.actor, {
    rules: readRules(call, options) ?? CLASSIC,
    format: format ?? { kind: 'open' },
    isPrivate: options.getBoolean('private') ?? false,
  });
  await call.boards.post(call, game);
}
