import { type ChannelType, type Interaction, MessageFlags } from 'discord.js';
import { SECOND } from '../../app/process/clock.ts';
import { Refusal } from '../../app/refusal.ts';
import type { Log } from '../../log.ts';
import { StorageFailure } from '../../store/writer.ts';
import { parseButtonId } from '../button-id.ts';
import { refusalView } from '../views/refusal.ts';
import { sentence } from '../views/view.ts';
import { press } from './buttons/press.ts';
import type { AnyCommand, Command, UserCommand } from './command.ts';
import { type Call, createCall, type Services } from './interaction.ts';
import { mentioned } from './options/person.ts';
import { RULES_FORM_ID, submitRulesForm } from './rules-form.ts';

/** Well past the 3 seconds for an answer, since the bot's clock may be a little out. */
const TOO_OLD = 10 * SECOND;
const MOST_SUGGESTIONS = 25;

/** Hands each interaction to its handler, and turns whatever that throws into a private sentence. */
export class Router {
  interactions = 0;
  errors = 0;

  constructor(
    private readonly services: Services,
    private readonly commands: readonly AnyCommand[],
    private readonly log: Log,
  ) {}

  async handle(interaction: Interaction, channelType: ChannelType | undefined): Promise<void> {
    this.interactions++;
    // Its user has been told that it failed. A press that was held up still counts, since it was made in time.
    if (interaction.isCommand() && this.services.app.clock.now() - interaction.createdTimestamp > TOO_OLD)
      return;
    const call = createCall(this.services, interaction, channelType);
    call.memberships.see(call.actor.server);
    if (interaction.isAutocomplete()) {
      const { name, value } = interaction.options.getFocused(true);
      const suggest = this.command(interaction.commandName)?.suggest?.[name];
      const choices = suggest?.(call, value, interaction.options.getSubcommand(false)) ?? [];
      return call.reply.suggest(choices.slice(0, MOST_SUGGESTIONS));
    }
    try {
      if (!call.app.limits.actions.allows(call.actor.userId)) throw new Refusal('too-fast');
      if (interaction.isCommand()) await call.leavers.see(call.actor);
      await this.route(call, interaction);
    } catch (error) {
      const { reply, sender } = call;
      const view =
        error instanceof Refusal
          ? refusalView(error, sender.application, call.say)
          : sentence(this.report(call, interaction, error));
      await (reply.isGiven ? sender.whisperByToken(reply.token, view) : reply.whisper(view));
    }
  }

  private route(call: Call, interaction: Interaction): Promise<void> {
    if (interaction.isButton()) {
      const { id: message, flags } = interaction.message;
      const isPrivate = flags.has(MessageFlags.Ephemeral);
      return press({ message, isPrivate, ...call }, parseButtonId(interaction.customId));
    }
    if (interaction.isModalSubmit() && interaction.customId.startsWith(RULES_FORM_ID)) {
      return submitRulesForm(call, interaction.fields);
    }
    const command = interaction.isCommand() ? this.command(interaction.commandName) : undefined;
    if (interaction.isChatInputCommand() && command?.run) return command.run(call, interaction.options);
    if (interaction.isUserContextMenuCommand() && command?.runOn)
      return command.runOn(call, mentioned(interaction.targetUser, interaction.targetMember));
    throw new Refusal('unknown-command');
  }

  private command(name: string): Partial<Command & UserCommand> | undefined {
    return this.commands.find(({ definition }) => definition.name === name);
  }

  private report({ say }: Call, { id: reference }: Interaction, err: unknown): string {
    this.errors++;
    this.log.error({ err, reference }, 'An interaction failed.');
    return say(err instanceof StorageFailure ? 'error.storage' : 'error.unexpected', { reference });
  }
}
