import type { SharedNameAndDescription, SlashCommandBuilder } from '@discordjs/builders';
import type {
  APIApplicationCommandOptionChoice,
  ChatInputCommandInteraction,
  RESTPostAPIApplicationCommandsJSONBody,
} from 'discord.js';
import { ApplicationIntegrationType, InteractionContextType, PermissionFlagsBits } from 'discord.js';
import { Refusal } from '../app/refusal.ts';
import { ENGLISH, type MessageKey } from '../i18n/language.ts';
import { NO_SERVER } from '../match/game.ts';
import type { Call } from './call.ts';
import type { Mentioned } from './options/person.ts';

export type Options = ChatInputCommandInteraction['options'];
export type Choice = APIApplicationCommandOptionChoice<string>;

interface Definition {
  readonly name: string;
  toJSON(): RESTPostAPIApplicationCommandsJSONBody;
}

export type AnyCommand = Command | UserCommand;

/** An entry in a person's context menu. */
export interface UserCommand {
  readonly definition: Definition;
  runOn(call: Call, target: Mentioned): Promise<void>;
}

export interface Command {
  readonly definition: Definition;
  run(call: Call, options: Options): Promise<void>;
  /** Autocomplete, by option name. */
  readonly suggest?: Readonly<Record<string, (call: Call, typed: string) => Choice[]>>;
}

type Describable = { [Key in MessageKey]: `${Key}.about` extends MessageKey ? Key : never }[MessageKey];

export function named<Builder extends { setName(name: string): Builder }>(
  builder: Builder,
  key: MessageKey,
): Builder {
  return builder.setName(ENGLISH(key));
}

/** Gives a command or an option its name and description from the catalogue. */
export function described<Builder extends SharedNameAndDescription>(
  builder: Builder,
  key: Describable,
): Builder {
  return named(builder, key).setDescription(ENGLISH(`${key}.about`));
}

export function choice(key: MessageKey, value: string): Choice {
  return { name: ENGLISH(key), value };
}

/** Offered only in servers that have added the bot. */
export function forServers(builder: SlashCommandBuilder): SlashCommandBuilder {
  return builder
    .setContexts(InteractionContextType.Guild)
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall);
}

export function forManagers(builder: SlashCommandBuilder): SlashCommandBuilder {
  return forServers(builder).setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild);
}

/** Discord's own check is a default that a server's admins can open up, so the bot checks too. */
export function requireManager({ actor, permissions }: Call): void {
  if (actor.server === NO_SERVER || !permissions?.has(PermissionFlagsBits.ManageGuild)) {
    throw new Refusal('needs-manage-server');
  }
}
