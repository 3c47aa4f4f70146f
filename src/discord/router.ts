import { type Interaction, MessageFlags } from 'discord.js';
import { Refusal } from '../app/refusal.ts';
import type { Log } from '../log.ts';
import { parseButtonId } from './button-id.ts';
import { press } from './buttons/press.ts';
import { type Call, createCall, type Services } from './call.ts';
import type { Command } from './command.ts';
import { plain } from './plain.ts';
import { sentence } from './views/view.ts';

const MOST_SUGGESTIONS = 25;

/** Hands each interaction to its handler, and turns whatever that throws into a private sentence. */
export class Router {
  constructor(
    private readonly services: Services,
    private readonly commands: readonly Command[],
    private readonly log: Log,
  ) {}

  async handle(interaction: Interaction): Promise<void> {
    const call = createCall(this.services, interaction);
    if (interaction.isAutocomplete()) {
      const { name, value } = interaction.options.getFocused(true);
      const choices = this.command(interaction.commandName)?.suggest?.[name]?.(call, value) ?? [];
      return call.reply.suggest(choices.slice(0, MOST_SUGGESTIONS));
    }
    try {
      if (!call.app.limits.actions.allows(call.actor.userId)) throw new Refusal('too-fast');
      await this.route(call, interaction);
    } catch (error) {
      const text =
        error instanceof Refusal ? refusalText(call, error) : this.report(call, interaction, error);
      if (!call.reply.isGiven) await call.reply.whisper(sentence(text));
    }
  }

  private route(call: Call, interaction: Interaction): Promise<void> {
    if (interaction.isButton()) {
      const { id: message, flags } = interaction.message;
      const sayOnMessage = flags.has(MessageFlags.Ephemeral) ? call.say : call.sayToAll;
      return press({ ...call, message, sayOnMessage }, parseButtonId(interaction.customId));
    }
    if (interaction.isChatInputCommand()) {
      const command = this.command(interaction.commandName);
      if (command) return command.run(call, interaction.options);
    }
    throw new Refusal('unknown-command');
  }

  private command(name: string): Command | undefined {
    return this.commands.find(({ definition }) => definition.name === name);
  }

  private report({ say }: Call, { id: reference }: Interaction, err: unknown): string {
    this.log.error({ err, reference }, 'An interaction failed.');
    return say('error.unexpected', { reference });
  }
}

function refusalText({ say }: Call, { code, details }: Refusal): string {
  const values = Object.entries(details).map(([name, value]) => [
    name,
    typeof value === 'string' ? plain(value) : value,
  ]);
  return say(`refusal.${code}`, Object.fromEntries(values));
}
