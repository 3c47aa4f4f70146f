import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test, vi } from 'vitest';
import { SECOND } from '../../src/app/clock.ts';
import { LONGEST_QUEUE, PATIENCE, PICTURES_PER_SECOND } from '../../src/discord/illustrator.ts';
import { DEFAULT_BOT_PERMISSIONS, type SeenRequest } from '../../src/sandbox/index.ts';
import { BlankStudio } from '../support/blank-studio.ts';
import { type Club, openClub } from '../support/club.ts';
import { Event } from '../support/event.ts';
import { circle, createRules, PIRATES } from '../support/own-rules.ts';

const NO_FILES = DEFAULT_BOT_PERMISSIONS & ~PermissionFlagsBits.AttachFiles;
const mentions = (text: string) => (request: SeenRequest) =>
  JSON.stringify(request.body ?? '').includes(text);

async function open() {
  const club = await openClub();
  const studio = new BlankStudio();
  club.studio = studio;
  const board = await club.playRounds(club.ada, 'WWLD');
  return { club, studio, board, ada: club.ada };
}

function holdDrawing(studio: BlankStudio) {
  let release = () => {};
  studio.hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  return release;
}

const asked = (studio: BlankStudio, count: number) =>
  vi.waitFor(() => expect(studio.asked).toHaveLength(count), { timeout: 30_000, interval: 5 });

async function result(club: Club, event: Event) {
  while (event.message.buttons.length > 0) await event.playRound();
  return club.channel.messages().at(-1);
}

test('throws and empty stats draw nothing', async () => {
  const { club, studio } = await open();
  await club.ada.run('throw', { choice: 'rock' });
  expect((await club.cleo.run('stats')).attachments).toEqual([]);
  await club.beat(club.ada, club.ben);
  expect(studio.asked).toEqual([]);
});

test('the card has alt text, its rating is in the text too, and only its owner sees the mix', async () => {
  const { club, studio, ada } = await open();
  await club.beat(ada, club.ben);
  await club.beat(club.cleo, ada);
  const own = await ada.run('stats');
  await ada.run('stats', { public: true });
  await club.ben.run('stats', { user: ada.person });

  expect(own.attachments).toMatchObject([
    { filename: 'stats.png', description: expect.stringContaining('Ada') },
  ]);
  const [, last, low, high] =
    /Last 2 rated duels: from 1500 to (\d+) · low (\d+) · high (\d+)/.exec(own.text)?.map(Number) ?? [];
  expect(low).toBe(Math.min(1500, Number(last)));
  expect(studio.asked).toMatchObject([
    {
      rating: { history: [1500, high, last] },
      form: { outcomes: ['won', 'lost'] },
      mix: { shares: [{ percent: '83%' }, { percent: '17%' }, { percent: '0%' }] },
    },
    { mix: null },
    { mix: null },
  ]);
});

test('the history holds the last 50 rated duels and the rating before them', async () => {
  const { club, studio, ada } = await open();
  for (let duel = 0; duel < 52; duel++) await club.beat(ada, club.member(`P${duel}`));
  const { text } = await ada.run('stats');
  const steps = club
    .query<{ rating: number }>(
      "SELECT round(rating) AS rating FROM rating_steps WHERE period = 'all' AND change > 0 ORDER BY rated_order",
    )
    .map(({ rating }) => rating);
  expect(studio.asked).toMatchObject([{ rating: { history: steps.slice(1) } }]);
  expect(text).toContain(`Last 50 rated duels: from ${steps[1]} to ${steps[51]}`);
});

test('a diagram is drawn once for the command and the button, and afresh for a replaced set', async () => {
  const { club, studio, ada, board } = await open();
  for (const message of [await ada.run('rules show'), await ada.press(board, 'Rules')])
    expect(message.attachments).toMatchObject([{ filename: 'rules.png' }]);
  await createRules(club, club.manager(), 'Ours', PIRATES);
  await createRules(
    club,
    club.manager(),
    'Ours',
    circle([...'ABCDEFGHIJKLMNO'].map((letter) => `${letter}x`)),
  );
  expect(studio.asked).toMatchObject([
    { layout: 'arrows', wins: expect.arrayContaining([[1, 0]]) },
    { layout: 'arrows', title: { text: 'Ours' } },
    { layout: 'grid', title: { text: 'Ours' } },
  ]);
});

test.each<[string, (club: Club) => void]>([
  ['without Attach Files', (club) => Object.assign(club.channel, { botPermissions: NO_FILES })],
  [
    'when drawing fails',
    (club) =>
      Object.assign(club, {
        expectsErrors: true,
        studio: { draw: () => Promise.reject(new Error('No ink.')) },
      }),
  ],
  [
    'when Discord rejects the file',
    (club) => {
      club.expectsErrors = true;
      club.discord.inject({ when: mentions('stats.png'), fail: { status: 413, code: 40005 } });
    },
  ],
])('the text alone is the answer %s', async (_, spoil) => {
  const { club, ada } = await open();
  const whole = await ada.run('stats');
  spoil(club);
  expect(await ada.run('stats')).toMatchObject({ text: whole.text, attachments: [] });
});

test('a slow drawing holds up no click, and the text goes without it and without those behind it', async () => {
  const { club, studio, ada, board } = await open();
  const release = holdDrawing(studio);
  const slow = ada.run('stats');
  await asked(studio, 1);
  expect((await club.discord.press(ada.person, board, 'Rock')).message?.text).toContain('5 played');
  await club.pass(PATIENCE);
  for (const message of [await slow, await ada.run('stats')])
    expect(message).toMatchObject({ text: expect.stringContaining('Rounds:'), attachments: [] });
  expect(studio.asked).toHaveLength(1);
  release();
  expect((await ada.run('stats')).attachments).toHaveLength(1);
});

test('beyond the rate there is text alone, until time has passed', async () => {
  const { club, ada } = await open();
  const pictures: number[] = [];
  while (pictures.length <= PICTURES_PER_SECOND) pictures.push((await ada.run('stats')).attachments.length);
  expect(pictures).toEqual([...Array(PICTURES_PER_SECOND).fill(1), 0]);
  await club.pass(SECOND / PICTURES_PER_SECOND);
  expect((await ada.run('stats')).attachments).toHaveLength(1);
});

test('a full queue takes no more', async () => {
  const { club, studio, ada } = await open();
  const release = holdDrawing(studio);
  const queued = Array.from({ length: LONGEST_QUEUE }, () => ada.run('stats'));
  await asked(studio, LONGEST_QUEUE);
  club.clock.time += SECOND;
  expect((await club.discord.run(ada.person, club.channel, 'stats')).message?.attachments).toEqual([]);
  release();
  expect((await Promise.all(queued)).flatMap(({ attachments }) => attachments)).toHaveLength(LONGEST_QUEUE);
});

test('a knockout’s result has its bracket, and the same facts as text', async () => {
  const { club, studio } = await open();
  const message = await result(club, await Event.start(club, 3));
  expect(message?.attachments).toMatchObject([{ filename: 'bracket.png' }]);
  expect(message?.text).toMatch(/Final\n\S+ beat P\d 2–0\n.*Semi-finals\n\S+ beat P\d 2–0\nByes: P\d/);
  const played = [
    { isThrough: true, score: 2 },
    { isOut: true, score: 0 },
  ];
  const bye = [
    { isThrough: true, score: null },
    { isOut: false, name: { text: '(bye)' } },
  ];
  expect(studio.asked).toMatchObject([{ rounds: [{ matches: [bye, played] }, { matches: [played] }] }]);
});

test('a bracket that may not be attached leaves the result as text', async () => {
  const { club } = await open();
  club.channel.botPermissions = NO_FILES;
  club.expectedRefusals = [50013];
  expect(await result(club, await Event.start(club, 2))).toMatchObject({
    text: expect.stringContaining('is the champion'),
    attachments: [],
  });
});

test('a result that AutoMod blocks is posted without people’s names', async () => {
  const { club } = await open();
  club.expectsErrors = true;
  const event = await Event.start(club, 2, { title: 'Rude' });
  club.discord.inject({ when: mentions('Rude'), times: Infinity, fail: { status: 400, code: 200000 } });
  expect((await result(club, event))?.text).toMatch(/#\d is the champion[\s\S]*2 players/);
});
