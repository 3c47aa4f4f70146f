import assert from 'node:assert/strict';
import type { Message, Person } from '../../../src/sandbox/index.ts';
import type { Scene } from '../scene.ts';
import { PLAYERS_OF } from './check.ts';

const HALF_THROWN = `
  SELECT games.id, message, locked_0 IS NULL AS seat, coalesce(locked_0, locked_1) AS hidden,
    iif(locked_0 IS NULL, player_1, player_0) AS thrower, iif(locked_0 IS NULL, player_0, player_1) AS other
  FROM games JOIN messages ON subject = 'game:' || games.id AND slot = 'board' AND pings = '[]'
  WHERE contest != 'solo' AND ending IS NULL AND (locked_0 IS NULL) != (locked_1 IS NULL) ORDER BY games.id DESC`;

interface HalfThrown {
  readonly id: number;
  readonly message: string | null;
  readonly seat: number;
  readonly hidden: string;
  readonly thrower: number;
  readonly other: number | null;
}

/** Changes a hidden throw behind the bot's back. Nothing that the opponent can see may change with it. */
export async function peek(scene: Scene): Promise<void> {
  const { host, town, publicPosts } = scene;
  const [duel] = host.query<HalfThrown>(HALF_THROWN);
  const board = publicPosts.find(({ id, deleted }) => id === duel?.message && !deleted);
  if (!duel || !board || !scene.isAtRest || !scene.wasReachable(board.channel, scene.now)) return;
  const present = town.people.filter((person) => board.channel.admits(person));
  const isPlayer = (person: Person, player: number | null): boolean =>
    host.query<{ player: number }>(PLAYERS_OF, person.id).some((row) => row.player === player);
  const thrower = present.find((person) => isPlayer(person, duel.thrower));
  // An open challenge is kept from everybody.
  const other = present.find((person) => (duel.other ? isPlayer(person, duel.other) : person !== thrower));
  const instead = board.buttons
    .map(({ customId }) => /:throw:\d+:\d+:(.+)/.exec(customId)?.[1])
    .find((choice) => choice && choice !== duel.hidden);
  if (!thrower || !other || !instead) return;
  const lookWith = async (choice: string): Promise<string[]> => {
    host.query(`UPDATE games SET locked_${duel.seat} = ? WHERE id = ?`, choice, duel.id);
    return look(scene, board, thrower, other, `1:throw:${duel.id}:0:${duel.hidden}`);
  };
  assert.deepEqual(
    await lookWith(instead),
    await lookWith(duel.hidden),
    'What the opponent sees depends on a hidden throw.',
  );
  scene.reached.add('peek');
}

/** A stale press has the board drawn anew. */
async function look(
  scene: Scene,
  board: Message,
  thrower: Person,
  other: Person,
  staleId: string,
): Promise<string[]> {
  const { discord } = scene;
  const { channel } = board;
  const acts: [Person, Parameters<Scene['perform']>[2]][] = [
    [thrower, () => discord.press(thrower, board, staleId, { unchecked: true })],
    [other, () => discord.run(other, channel, 'resume')],
    [other, () => discord.run(other, channel, 'stats', { user: thrower })],
  ];
  const seen: string[] = [];
  for (const [person, send] of acts) {
    const { message } = await scene.perform({ person, channel, name: 'look' }, 'looks', send);
    seen.push(JSON.stringify(message?.components));
  }
  return seen;
}
