import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import type { Fault } from '../../src/sandbox/index.ts';
import { buttonKeys } from '../support/catalogue.ts';
import { duelAwaitingLeader, endings, idsOf, onlyBoard, passSeconds } from '../support/duels.ts';
import { type Harness, idOf, startHarness, UNCHECKED } from '../support/harness.ts';
import { holdNextRequest, holdRequests } from '../support/hold.ts';
import { turnOn } from '../support/reading.ts';
import { Hosted } from '../support/tournament.ts';

const WAIT = { timeout: 20_000 };
const isEdit: Fault['when'] = ({ method }) => method === 'PATCH';

/** Every edit of the public board gets 500, by whichever route. */
function breakBoard(harness: Harness, board: { id: string }) {
  const [{ token }] = harness.query<{ token: string }>(
    'SELECT token FROM messages WHERE message = ?',
    board.id,
  );
  return harness.discord.inject({
    when: (request) => isEdit(request) && [token, board.id].some((part) => request.path.includes(part)),
    times: Infinity,
    fail: { status: 500 },
  });
}

describe('a public board whose edits get 500', () => {
  test('is tried a few times, and is then replaced, so that Discord’s failure costs nobody the duel', async () => {
    const harness = await startHarness();
    const board = await duelAwaitingLeader(harness);
    breakBoard(harness, board);
    const requests = harness.discord.requestCount;
    await passSeconds(harness, 20 * 60);
    expect([endings(harness), harness.ada.newest.pinged]).toEqual([[null], idsOf(harness.ada)]);
    expect(harness.discord.requestCount - requests).toBeLessThan(80);
  });

  test('holds up no other duel', async () => {
    const harness = await startHarness();
    breakBoard(harness, await duelAwaitingLeader(harness));
    await duelAwaitingLeader(harness, harness.server.addChannel({ name: 'other' }));
    await passSeconds(harness, 60);
    expect(endings(harness)).toEqual([null, 'forfeit']);
  });

  test('gives a full clock once it shows the new round', async () => {
    const harness = await startHarness();
    const board = await duelAwaitingLeader(harness);
    const copy = await harness.ada.run('resume');
    const heal = breakBoard(harness, board);
    await harness.ada.press(copy, 'throw.rock');
    await passSeconds(harness, 59);
    heal();
    await harness.pass(SECOND);
    expect(turnOn(board)).toMatchObject({ round: 4, deadline: harness.clock.time + MINUTE });
  });

  test('calls its players back if it shows a round only minutes late', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await harness.round(await harness.duel(ada, ben, { n: 5, seconds: 300 }), ada, ben);
    await ada.press(board, 'throw.paper');
    const copy = await ben.run('resume');
    const heal = breakBoard(harness, board);
    await ben.press(await ben.press(copy, 'throw.rock'), 'throw.rock');
    await passSeconds(harness, 150);
    heal();
    await passSeconds(harness, 160);
    expect([endings(harness), onlyBoard(harness.channel).pinged]).toEqual([[null], idsOf(ada)]);
  });

  test('is put right within the hour', async () => {
    const harness = await startHarness();
    const board = await duelAwaitingLeader(harness);
    const copy = await harness.ada.run('resume');
    const heal = breakBoard(harness, board);
    await harness.ada.press(copy, 'throw.paper');
    await passSeconds(harness, 400);
    heal();
    await harness.pass(HOUR);
    expect(board).toSay('ending.won');
  });

  test('is given up in the end', async () => {
    const harness = await startHarness();
    breakBoard(harness, await duelAwaitingLeader(harness));
    for (let hour = 0; hour < 75; hour++) await harness.pass(HOUR);
    const requests = harness.discord.requests.filter(isEdit).length;
    await harness.restart(HOUR);
    expect(harness.discord.requests.filter(isEdit)).toHaveLength(requests);
  });

  test('is drawn after a restart', async () => {
    const harness = await startHarness();
    const board = await duelAwaitingLeader(harness);
    const copy = await harness.ada.run('resume');
    const heal = breakBoard(harness, board);
    await harness.ada.press(copy, 'throw.paper');
    await harness.stop();
    heal();
    await harness.restart(HOUR);
    expect(board).toSay('ending.won', { winner: 'Ada' });
  });
});

test.each(['knockout', 'last-standing'])(
  'a %s whose messages fail for five minutes is held, and then goes on',
  async (format) => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, 4, { format });
    const heal = harness.discord.inject({
      when: ({ path }) => !path.endsWith('/@me'),
      times: Infinity,
      fail: { status: 500 },
    });
    await passSeconds(harness, 300);
    heal();
    await passSeconds(harness, 240);
    expect(harness.query('SELECT ending FROM tournaments')).toEqual([{ ending: null }]);
    expect(tournament.call).toSay('tournament.recall');
  },
);

test('a board whose edits are rationed for long is replaced', async () => {
  const harness = await startHarness();
  const board = await duelAwaitingLeader(harness);
  await harness.restart(HOUR);
  const old = onlyBoard(harness.channel);
  harness.discord.inject({
    when: (request) => isEdit(request) && request.path.includes(old.id),
    fail: { status: 429, code: 30046, retryAfter: 600 },
  });
  await harness.restart(HOUR);
  expect([board, old]).not.toContain(onlyBoard(harness.channel));
});

test('a command that reaches the bot long after its 3 seconds starts nothing', async () => {
  const harness = await startHarness();
  const end = harness.discord.dropShard(0);
  await harness.discord.run(harness.ada.person, harness.channel, 'tournament');
  await harness.pass(30 * SECOND);
  end();
  await vi.waitUntil(() => harness.bot?.status().interactions === 1, WAIT);
  await harness.bot?.idle();
  expect(harness.query('SELECT 1 FROM tournaments')).toEqual([]);
});

test('a restart draws nothing that is up to date', async () => {
  const harness = await startHarness();
  await harness.beat(harness.ada, harness.ben);
  await harness.playRounds(harness.cleo, 'WL');
  await (await Hosted.open(harness, 2)).redrawn();
  const requests = harness.discord.requests.length;
  await harness.restart();
  expect(harness.discord.requests.slice(requests).filter(isEdit)).toEqual([]);
});

test('a press that is in flight at the deadline buys the silent player no time', async () => {
  const harness = await startHarness();
  const board = await duelAwaitingLeader(harness);
  await harness.pass(59 * SECOND);
  const release = holdNextRequest(harness.discord);
  void harness.discord.press(
    harness.ada.person,
    board,
    idOf(board, 'throw.rock').replace(':3:', ':1:'),
    UNCHECKED,
  );
  await vi.waitUntil(() => harness.discord.inFlight === 1, WAIT);
  harness.clock.advance(SECOND);
  release();
  await harness.bot?.idle();
  expect(onlyBoard(harness.channel)).toSay('ending.forfeit', { loser: 'Ada' });
});

test('where every edit takes over 3 seconds, a 10-second round of last standing still ends', async () => {
  const harness = await startHarness();
  const { discord, clock } = harness;
  const tournament = await Hosted.open(harness, 3, { format: 'last-standing', seconds: 10 });
  discord.inject({
    when(request) {
      if (isEdit(request)) clock.time += 3100;
      return false;
    },
    times: Infinity,
  });
  await harness.cleo.press(tournament.message, 'button.join');
  await harness.ada.press(tournament.message, 'button.start');
  await tournament.redrawn();
  await tournament.throwAll(['throw.rock', 'throw.rock']);
  await passSeconds(harness, 70);
  expect(tournament.message).toSay('standing.round', { round: 2, count: 2 });
  await passSeconds(harness, 30);
  expect(tournament.message).toSay('tournament.no-champion');
});

describe('behind the edits of 60 games that close together in one channel', () => {
  async function herd() {
    const harness = await startHarness();
    for (let game = 0; game < 60; game++) await harness.member(`Solo ${game}`).run('play');
    await harness.pass(DAY - 20 * MINUTE);
    const lobby = await Hosted.open(harness, 2);
    const elsewhere = harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' });
    await harness.pass(10 * MINUTE);
    const challenge = await harness.ada.in(elsewhere).run('play', { open: true });
    const release = holdRequests(
      harness.discord,
      (request) => isEdit(request) && request.path.includes(harness.channel.id),
    );
    harness.clock.advance(10 * MINUTE);
    await vi.waitUntil(() => endings(harness).every(Boolean), WAIT);
    return { harness, lobby, challenge, release };
  }

  test('a lobby’s Join shows at once', async () => {
    const { harness, lobby, release } = await herd();
    await harness.discord.press(harness.ben.person, lobby.message, 'Join');
    expect(lobby.message).toSay('lobby.count', { count: 3 });
    release();
  });

  test('another server is drawn meanwhile', async () => {
    const { challenge, release } = await herd();
    await vi.waitUntil(() => challenge.buttons.length === 0, WAIT);
    release();
    expect(challenge).toSay('challenge.expired');
  });

  test('a tournament’s call is the next request in that channel', async () => {
    const { harness, lobby, release } = await herd();
    await harness.discord.press(harness.ada.person, lobby.message, 'Start');
    const before = harness.discord.requests.length;
    release();
    await harness.bot?.idle();
    const inChannel = harness.discord.requests
      .slice(before)
      .filter(({ path }) => path.includes(harness.channel.id));
    expect(inChannel.length).toBeGreaterThan(50);
    expect(inChannel.findIndex(({ method }) => method === 'POST')).toBeLessThan(2);
  });
});

describe('in a thread that has been archived', () => {
  async function archived(act: (lobby: Hosted) => Promise<unknown>) {
    const harness = await startHarness();
    harness.expectedRefusals = [50083];
    const thread = harness.server.addThread(harness.channel, { name: 'cup' });
    const message = await harness.ada.in(thread).run('tournament', { format: 'last-standing' });
    const lobby = new Hosted(harness, message, [harness.ben, harness.cleo]);
    await act(lobby);
    await lobby.redrawn();
    thread.archived = true;
    await harness.pass(30 * MINUTE);
    await lobby.redrawn();
    return thread.messages();
  }

  test('a lobby shows that it has expired', async () => {
    const [only, ...others] = await archived(async () => {});
    expect(only).toSay('tournament.expired');
    expect(others).toEqual([]);
  });

  test('a running tournament shows its ending', async () => {
    const [call, ...messages] = await archived(async ({ harness, message, entrants }) => {
      for (const entrant of entrants) await entrant.press(message, 'button.join');
      await harness.ada.press(message, 'button.start');
    });
    expect(call).toSay('standing.call');
    expect(messages[0]).toSay('tournament.no-champion');
    expect(messages.flatMap(buttonKeys)).toEqual(['button.fate', 'button.proof']);
  });
});

test('a lobby whose answer was missed is posted in its channel', async () => {
  const harness = await startHarness();
  harness.discord.inject({ when: () => true, fail: { status: 404, code: 10062 } });
  await harness.discord.run(harness.ada.person, harness.channel, 'tournament');
  await harness.bot?.idle();
  expect(harness.channel.messages().map(buttonKeys)).toEqual([expect.arrayContaining(['button.join'])]);
});

test('a lobby whose answer arrived unconfirmed is not posted twice', async () => {
  const harness = await startHarness();
  harness.expectedRefusals = [40060];
  harness.discord.inject({ when: () => true, loseAnswer: true });
  const lobby = await Hosted.open(harness, 2);
  expect(harness.channel.messages()).toEqual([lobby.message]);
  expect(lobby.message).toSay('lobby.count', { count: 2 });
});

test('a drawing that throws gives the player a reference that is in the log', async () => {
  const harness = await startHarness();
  harness.expectsErrors = true;
  const board = await harness.round(await harness.duel(harness.ada, harness.ben), harness.ada, harness.ben);
  harness.query("UPDATE rounds SET throw_0 = 'lost'");
  const answer = await harness.ada.press(board, 'throw.rock');
  const logged = harness.logs.find(({ level }) => level === 'error');
  expect(answer).toSay('error.unexpected', { reference: logged?.reference ?? '' });
  expect(answer.onlyFor).toBe(harness.ada.person);
});
