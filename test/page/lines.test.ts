import { expect } from 'vitest';
import { LANGUAGES, type Say } from '../../src/i18n/language.ts';
import { ruleWords } from '../../src/i18n/rule-words.ts';
import { builtInRules } from '../../src/rules/built-in.ts';
import type { Message } from '../../src/sandbox/index.ts';
import { type Member, startHarness } from '../support/harness.ts';
import { itInBrowser as it } from './browser.ts';
import { openGallery } from './gallery.ts';

const MOST_LINES = { 'mid-game': 8, ended: 10 };
const NAMES = ['Bartholomews', 'Christophers'];

/** Boards at their fullest, with the longest sayings and two-digit figures, each copied as it stood. */
async function playBoards(say: Say) {
  const harness = await startHarness();
  harness.server.locale = say.language;
  const gallery = harness.server.addChannel({ name: 'gallery' });
  const [one, other] = NAMES.map((name) => harness.member(name, say.language));
  const { label } = ruleWords(builtInRules('lizard-spock'), say);
  const kinds: string[] = [];
  const keep = (kind: string, { components }: Message) => {
    kinds.push(kind);
    harness.discord.addMessage(gallery, components, null);
  };
  const press = (member: Member, board: Message, id: string) => {
    harness.clock.time += 100;
    return member.press(board, label(id));
  };
  const rules = 'lizard-spock';

  for (const last of ['lizard', 'spock']) {
    const opening = Array(10).fill('lizard spock scissors').join(' ');
    harness.computerThrows(`${opening} ${last}`, rules);
    const solo = await one.run('best-of', { n: 21, rules });
    for (let round = 0; round < 30; round++) await press(one, solo, 'scissors');
    if (last === 'lizard') keep('mid-game solo', solo);
    keep('ended solo', await press(one, solo, 'scissors'));
  }
  const run = await one.run('play', { computer: 'reader' });
  keep('mid-game reader', await press(one, run, 'rock'));

  const duel = await harness.duel(one, other, { n: 11, rules });
  for (let round = 0; round < 10; round++) {
    await press(other, duel, round % 2 ? 'lizard' : 'scissors');
    await press(one, duel, round % 2 ? 'scissors' : 'lizard');
  }
  keep('mid-game duel', await press(other, duel, 'lizard'));
  keep('ended duel', await press(one, duel, 'scissors'));
  keep('ended duel, with a rematch asked for', await other.press(duel, say('button.rematch')));
  const rematch = await one.press(duel, say('button.rematch'));
  await press(other, rematch, 'lizard');
  await press(one, rematch, 'scissors');
  await press(one, rematch, 'scissors');
  await harness.pass(60_000);
  keep('ended duel, by forfeit', rematch);
  const waiting = await harness.duel(one, other, { n: 3, rules });
  await press(one, waiting, 'scissors');
  await press(other, waiting, 'lizard');
  await press(other, waiting, 'lizard');
  await harness.pass(60_000);
  const pinged = harness.channel.messages().at(-1);
  // Its first edit makes it a card, which is narrower than the plain text of the ping.
  keep('mid-game duel, with a ping', await one.press(pinged, say('button.resign')));
  return { harness, gallery, kinds, people: [one.person, other.person] };
}

it.each(LANGUAGES.map((say) => [say.language, say] as const))(
  'boards in %s keep to their lines on a phone',
  async (_, say) => {
    const { harness, gallery, kinds, people } = await playBoards(say);
    const tab = await openGallery(harness, { channel: gallery, people }, kinds.length);
    const counts = await tab.lineCounts();
    if (process.env.SHOW_LINES) console.log(say.language, counts.join(' '));
    expect(Math.min(...counts)).toBeGreaterThan(4);
    expect(
      kinds.flatMap((kind, index) =>
        counts[index] > MOST_LINES[kind.split(' ')[0]] ? `${kind}: ${counts[index]}` : [],
      ),
    ).toEqual([]);
  },
);
