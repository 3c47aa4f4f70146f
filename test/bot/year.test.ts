import { PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/app/process/clock.ts';
import { says } from '../support/catalogue.ts';
import {
  FRIDAY,
  joinLobby,
  lobbiesIn,
  openClub,
  playKnockout,
  scoreInDaily,
  settle,
  stamp,
} from '../support/game-night.ts';
import { ScriptedRandom } from '../support/scripted-random.ts';

const WEEK = 7 * DAY;
/** Berlin's winter time, written out apart from the product's time zones. */
const WINTER = [Date.parse('2026-10-25'), Date.parse('2027-03-28')];
const NIGHTS = Array.from({ length: 52 }, (_, week) => FRIDAY + week * WEEK).map((time) =>
  time > WINTER[0] && time < WINTER[1] ? time + HOUR : time,
);
const MONTH_ENDS = Array.from({ length: 12 }, (_, month) => Date.UTC(2026, 6 + month, 1));
const SEEDS = process.env.YEAR_SEEDS?.split(',').map(Number) ?? [1];

test.each(SEEDS)(
  'a year of game nights and podiums needs no owner (seed %i)',
  { timeout: 300_000 },
  async (seed) => {
    const { harness, server, channel, owner, players, champion } = await openClub();
    const { discord, clock } = harness;
    const random = new ScriptedRandom(seed);
    const people = [harness.ada, harness.ben, harness.cleo, harness.member('Dan')];
    const [news, winner] = [server.addChannel({ name: 'news' }), server.addRole({ name: 'Winner' })];
    server.grantBot(Permission.ReadMessageHistory);
    await owner.run('settings', { channel: news, 'season-role': winner });
    await owner.run('tournament', {
      starts: 'friday 20:00',
      repeat: 'weekly',
      'best-of': 1,
      ping: players,
      prize: champion,
    });

    const shuffled = () =>
      people
        .map((member) => ({ member, at: random.below(1000) }))
        .sort((a, b) => a.at - b.at)
        .map(({ member }) => member);
    const seen = { onTime: 0, late: 0, skipped: 0, restarts: 0, outages: 0 };
    const holders = { champion: [], winner: [] };
    const expectRightHolders = () =>
      expect({
        champion: champion.holders,
        winner: people.map(({ person }) => person).filter((person) => winner.isHeldBy(person)),
      }).toEqual(holders);

    /** Stops at each deadline on the way, as a running bot would. */
    async function liveUntil(time: number) {
      for (
        let due = harness.bot.nextDeadline();
        due <= time && due !== null;
        due = harness.bot.nextDeadline()
      ) {
        await harness.pass(Math.max(due - clock.time, 0));
        await settle(harness);
      }
      await harness.pass(Math.max(time - clock.time, 0));
    }

    /** The process is stopped, or it runs while Discord fails every request. */
    async function downUntil(time: number) {
      if (random.below(2) === 0) {
        seen.restarts++;
        await harness.restart(time - clock.time);
      } else {
        seen.outages++;
        const heal = discord.inject({ when: () => true, times: Infinity, fail: { status: 503 } });
        while (clock.time < time) await harness.pass(Math.min(time - clock.time, 10 * MINUTE));
        heal();
        await harness.pass(31_000);
      }
      await settle(harness);
    }

    async function night(startsAt: number) {
      const [lobby, ...more] = lobbiesIn(channel);
      expect([lobby.text.includes(stamp(startsAt, 'F')), more]).toEqual([true, []]);
      const ranking = shuffled();
      await joinLobby(harness, ...ranking);
      const before = channel.messages().at(-1).createdAt;
      const saying = (key) =>
        channel.messages().filter((message) => message.createdAt > before && says(message, key));

      // In minutes after the start: up in time, a little late, or too late.
      const backAfter = [null, null, -2 - random.below(30), 2 + random.below(26), 32 + random.below(90)][
        random.below(5)
      ];
      if (backAfter !== null) {
        await liveUntil(startsAt + (Math.min(backAfter, 0) - 1 - random.below(20)) * MINUTE);
        await downUntil(startsAt + backAfter * MINUTE);
      }
      if (backAfter > 30) {
        seen.skipped++;
        expect([saying('tournament.skipped').length, saying('knockout.call')]).toEqual([1, []]);
        return;
      }
      const due = backAfter > 0 ? startsAt + (backAfter + 5) * MINUTE : startsAt;
      seen[backAfter > 0 ? 'late' : 'onTime']++;
      await liveUntil(due + 45_000);
      const [call, ...again] = saying('knockout.call');
      expect([Math.floor((call.createdAt - due) / MINUTE), again]).toEqual([0, []]);
      const [reminder, ...repeats] = saying(backAfter > 0 ? 'lobby.late-call' : 'lobby.call');
      expect([reminder.pingedRoles, repeats]).toEqual([[players], []]);

      if (random.below(4) === 0) await downUntil(clock.time + (2 + random.below(60)) * MINUTE);
      await playKnockout(harness, ranking);
      if (random.below(4) === 0) await downUntil(clock.time + random.below(60) * MINUTE);
      expect(saying('prize.won').at(-1)).toSay('tournament.champion', { name: ranking[0].person.name });
      holders.champion = [ranking[0].person];
    }

    async function monthEnd(time: number, index: number) {
      await liveUntil(time - HOUR);
      const [best] = shuffled();
      await scoreInDaily(harness, best, 18, 18);
      if (random.below(2) === 0) await downUntil(time + (1 + random.below(6)) * HOUR);
      await liveUntil(time + 6 * MINUTE);
      expect(news.messages()).toHaveLength(index + 1);
      const month = new Date(time - DAY).toLocaleDateString('en', {
        month: 'long',
        year: 'numeric',
        timeZone: 'UTC',
      });
      expect(news.messages()[index]).toSay('podium.title', { month });
      // Five finals in one month also make a rating winner.
      const [rated] = harness.query(
        `SELECT text AS id FROM ratings JOIN personal_0 USING (player)
       WHERE kind = 'user-id' AND period = ? AND matches >= 10 AND NOT is_provisional ORDER BY rating DESC`,
        new Date(time - DAY).toISOString().slice(0, 7),
      );
      holders.winner = people
        .map(({ person }) => person)
        .filter((person) => person === best.person || person.id === rated?.id);
    }

    const events = [
      ...NIGHTS.map((time) => ({ time, run: () => night(time) })),
      ...MONTH_ENDS.map((time, index) => ({ time, run: () => monthEnd(time, index) })),
    ];
    for (const { time, run } of events.sort((a, b) => a.time - b.time)) {
      // A fresh connection also keeps within the heartbeats that discord.js sends in a real minute.
      seen.restarts++;
      await harness.restart(
        random.below(Math.max(Math.floor((time - clock.time - 3 * HOUR) / MINUTE), 1)) * MINUTE,
      );
      await run();
      expectRightHolders();
    }

    expect(news.messages()).toHaveLength(12);
    expect(harness.query("SELECT count(*) AS held FROM tournaments WHERE ending = 'played-out'")).toEqual([
      { held: 52 - seen.skipped },
    ]);
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(3);
    if (process.env.YEAR_SEEDS) console.log(seed, seen);
  },
);
