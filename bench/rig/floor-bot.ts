// The least that a discord.js bot can do: answer everything with the same board, and remember nothing.
import { Events, MessageFlags } from 'discord.js';
import { createClient, logIn } from '../../src/discord/client.ts';

const { BOARD, DISCORD_API_URL, DISCORD_TOKEN } = process.env;
if (!BOARD || !DISCORD_API_URL || !DISCORD_TOKEN) throw new Error('Only the benchmark starts the floor bot.');

const board = {
  components: JSON.parse(BOARD),
  flags: MessageFlags.IsComponentsV2,
  allowedMentions: { parse: [] },
} as const;

const client = createClient(DISCORD_API_URL);
client.on(Events.InteractionCreate, async (interaction) => {
  if (interaction.isButton()) await interaction.update(board);
  else if (interaction.isChatInputCommand()) await interaction.reply(board);
});

const { application } = await logIn(client, DISCORD_TOKEN);
await application.commands.set([{ name: 'play', description: 'Show the board' }]);
