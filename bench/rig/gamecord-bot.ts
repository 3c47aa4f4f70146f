// Rock-paper-scissors from the npm package discord-gamecord, with its defaults and discord.js's.
import { createRequire } from 'node:module';
import { ApplicationCommandOptionType, Client, Events, GatewayIntentBits } from 'discord.js';
import { logIn } from '../../src/discord/client.ts';

interface Gamecord {
  readonly RockPaperScissors: new (options: object) => { startGame(): Promise<void> };
}

const { DISCORD_API_URL, DISCORD_TOKEN } = process.env;
if (!DISCORD_API_URL || !DISCORD_TOKEN) throw new Error('Only the benchmark starts the Gamecord bot.');

const { RockPaperScissors }: Gamecord = createRequire(import.meta.url)('discord-gamecord');

const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: DISCORD_API_URL } });

// Gamecord listens for clicks only once its edit has returned, and simulated people click sooner than that.
// Two turns of the event loop let an answer that was sent before a click be read before it.
const emit: (event: string, ...details: unknown[]) => boolean = client.emit.bind(client);
client.emit = (event: string, ...details: unknown[]): boolean => {
  if (event !== Events.InteractionCreate) return emit(event, ...details);
  setImmediate(() => setImmediate(() => emit(event, ...details)));
  return true;
};

client.on(Events.InteractionCreate, async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  const opponent = interaction.options.getUser('opponent');
  await new RockPaperScissors({ message: interaction, isSlashGame: true, opponent }).startGame();
});

const { application } = await logIn(client, DISCORD_TOKEN);
await application.commands.set([
  {
    name: 'play',
    description: 'Start a duel',
    options: [
      { type: ApplicationCommandOptionType.User, name: 'opponent', description: 'Whom to challenge' },
    ],
  },
]);
