import { userMention } from 'discord.js';
import type { TournamentWithDuels } from '../../../app/tournaments/upkeep.ts';
import type { Say } from '../../../i18n/language.ts';
import { roundName } from '../../../i18n/round-name.ts';
import {
  currentRound,
  type Knockout,
  type Pairing,
  roundCount,
  undecided,
} from '../../../tournament/knockout.ts';
import type { Tournament } from '../../../tournament/tournament.ts';
import { myMatchButton } from '../game-buttons.ts';
import { ACCENT, bold, card, heading, type Line, small, type View } from '../view.ts';
import { awardLine, championLine, nameList, shortName, tournamentName } from './names.ts';

/** Wider than this, a bracket could not be read on a phone. */
const ROUNDS_IN_BRACKET = 3;

export function knockoutLines(tournament: TournamentWithDuels, play: Knockout, say: Say): Line[] {
  const removed =
    play.removed.length > 0 &&
    say('knockout.removed', { names: nameList(tournament, play.removed.slice(-5), say) });
  if (tournament.ending) return [...placingLines(tournament, play, say), removed];
  return [
    bold(roundName(play.rounds.length, roundCount(play), say)),
    ...roundLines(tournament, currentRound(play), say),
    removed,
  ];
}

/** Pings the players whose turn has come. It holds no text of theirs, so no filter can hold it up. */
export function roundCallView(tournament: Tournament, play: Knockout, say: Say): View {
  const pairs = undecided(play).map(({ players }) =>
    players.map((player) => tournament.entrants.find(({ id }) => id === player)?.userId ?? ''),
  );
  const view = card({
    lines: [
      heading(roundName(play.rounds.length, roundCount(play), say)),
      ...pairs.map(([first = '', second = '']) =>
        say('knockout.versus', { first: userMention(first), second: userMention(second) }),
      ),
      `\n${say('knockout.call', { seconds: tournament.seconds })}`,
    ],
    buttons: [[myMatchButton(tournament.id, say, play.rounds.length)]],
  });
  return { ...view, pings: pairs.flat() };
}

/** The index of the round with which a finished knockout's bracket begins. */
export function firstRoundShown({ rounds }: Knockout): number {
  return Math.max(0, rounds.length - ROUNDS_IN_BRACKET);
}

/** Says all that the bracket shows, the final first. */
export function resultView(tournament: TournamentWithDuels, play: Knockout, say: Say): View {
  const first = firstRoundShown(play);
  const shown = play.rounds.slice(first);
  const rounds = shown.map((round, index) => {
    const lines = roundLines(tournament, round, say).filter(Boolean);
    const name = roundName(first + index + 1, roundCount(play), say);
    return lines.length > 0 && [small(name), ...lines].join('\n');
  });
  const removed = play.removed.filter((id) => shown.flat().some(({ players }) => players.includes(id)));
  return card({
    accent: tournament.champion === null ? ACCENT.quiet : ACCENT.won,
    lines: [
      heading(tournamentName(tournament, say)),
      bold(championLine(tournament, say)),
      awardLine(tournament, say),
      ...rounds.reverse(),
      removed.length > 0 && say('knockout.removed', { names: nameList(tournament, removed, say) }),
      small(say('picture.entrants', { count: tournament.entrants.length })),
    ],
  });
}

function roundLines(tournament: TournamentWithDuels, round: readonly Pairing[], say: Say): Line[] {
  const isBye = ({ players }: Pairing): boolean => players.includes(null);
  const byes = round.flatMap((pairing) => (isBye(pairing) ? (pairing.winner ?? []) : []));
  return [
    ...round.filter((pairing) => !isBye(pairing)).map((pairing) => pairingLine(tournament, pairing, say)),
    byes.length > 0 && say('knockout.byes', { names: nameList(tournament, byes, say) }),
  ];
}

function pairingLine(
  tournament: TournamentWithDuels,
  { players, game, isDecided, winner }: Pairing,
  say: Say,
): string {
  const [first, second] = [shortName(tournament, players[0]), shortName(tournament, players[1])];
  const match = tournament.duels.get(game ?? 0)?.match;
  const [firstWins, secondWins] = match?.score.wins ?? [0, 0];
  if (!isDecided) return `${first} ${firstWins}–${secondWins} ${second}`;
  if (winner === null) return say('knockout.both-out', { first, second });
  const names =
    winner === players[0] ? { winner: bold(first), loser: second } : { winner: bold(second), loser: first };
  const isOnScore = match?.ending?.reason === 'played-out';
  const score = `${Math.max(firstWins, secondWins)}–${Math.min(firstWins, secondWins)}`;
  return say(isOnScore ? 'knockout.beat' : 'knockout.went-through', { ...names, score });
}

/** Who went out in which round, the final first. */
function placingLines(tournament: TournamentWithDuels, play: Knockout, say: Say): Line[] {
  const playersIn = (round: readonly Pairing[]): number[] =>
    round.flatMap(({ players }) => players.flatMap((id) => id ?? []));
  return play.rounds
    .map((round, index) => {
      const next = play.rounds[index + 1];
      const out = playersIn(round).filter(
        (id) => id !== tournament.champion && !(next && playersIn(next).includes(id)),
      );
      const name = roundName(index + 1, roundCount(play), say);
      return (
        out.length > 0 && say('knockout.went-out', { round: name, names: nameList(tournament, out, say) })
      );
    })
    .reverse();
}
