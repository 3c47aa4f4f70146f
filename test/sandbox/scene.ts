import { once } from 'node:events';
import { Client, Events, GatewayIntentBits } from 'discord.js';
import { onTestFinished } from 'vitest';
import { startStandIn } from '../../src/sandbox/index.ts';

const EVERYWHERE = { contexts: [0, 1, 2], integration_types: [0, 1] };
const COMMANDS = [
  {
    ...EVERYWHERE,
    name: 'greet',
    description: 'Greets',
    options: [
      { type: 6, name: 'user', description: 'Whom' },
      { type: 3, name: 'word', description: 'How', autocomplete: true },
    ],
  },
  {
    name: 'notes',
    description: 'Notes',
    default_member_permissions: '32',
    options: [{ type: 1, name: 'add', description: 'Adds' }],
  },
  { ...EVERYWHERE, type: 2, name: 'Wave At' },
];

/** A stand-in with one server, and a discord.js client that has yet to log in. */
export async function scene(options = {}, clientOptions = {}) {
  const discord = await startStandIn({ now: () => Date.UTC(2026, 0, 1), ...options });
  const server = discord.addServer({ name: 'Home', locale: 'de' });
  const channel = server.addChannel({ name: 'general' });
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    rest: { api: discord.apiUrl },
    ...clientOptions,
  });
  onTestFinished(async () => {
    await client.destroy();
    await discord.close();
  });
  const login = async () => {
    await Promise.all([once(client, Events.ClientReady), client.login(discord.token)]);
    await client.rest.put(`/applications/${discord.applicationId}/commands`, { body: COMMANDS });
  };
  /** Answers the next interaction, and resolves with whatever the answer returned. */
  const next = async (answer) => answer((await once(client, Events.InteractionCreate))[0]);
  return {
    discord,
    server,
    channel,
    client,
    login,
    next,
    ada: discord.addPerson({ name: 'Ada', locale: 'fr' }),
  };
}
