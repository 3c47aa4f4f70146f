import { userMention } from 'discord.js';
import type { Scene } from '../../../app/tournaments/upkeep.ts';
import type { Say } from '../../../i18n/language.ts';
import { roundName } from '../../../i18n/round-name.ts';
import {
  currentRound,
  type Knockout,
  type Pairing,
  roundCount,
  undecided,
} from '../../../tournament/knockout.ts';
import { myMatchButton } from '../game-buttons.ts';
import { ACCENT, bold, card, heading, type Line, type View } from '../view.ts';
import { championLine, eventName, nameList, shortName } from './names.ts';

export function knockoutLines(scene: Scene, play: Knockout, say: Say): Line[] {
  if (scene.ending) return placingLines(scene, play, say);
  const round = currentRound(play);
  const isBye = ({ players }: Pairing): boolean => players.includes(null);
  const byes = round.flatMap((pairing) => (isBye(pairing) ? (pairing.winner ?? []) : []));
  return [
    bold(roundName(play.rounds.length, roundCount(play), say)),
    ...round.filter((pairing) => !isBye(pairing)).map((pairing) => pairingLine(scene, pairing, say)),
    byes.length > 0 && say('knockout.byes', { names: nameList(scene, byes, say) }),
    play.removed.length > 0 &&
      say('knockout.removed', { names: nameList(scene, play.removed.slice(-5), say) }),
  ];
}

/** Pings the players whose turn has come. It holds no text of theirs, so no filter can hold it up. */
export function roundCallView(scene: Scene, play: Knockout, say: Say): View {
  const pairs = undecided(play).map(({ players }) =>
    players.map((player) => scene.entrants.find(({ id }) => id === player)?.userId ?? ''),
  );
  const view = card({
    lines: [
      heading(roundName(play.rounds.length, roundCount(play), say)),
      ...pairs.map(([first = '', second = '']) =>
        say('knockout.versus', { first: userMention(first), second: userMention(second) }),
      ),
      `\n${say('knockout.call', { seconds: scene.seconds })}`,
    ],
    buttons: [[myMatchButton(scene.id, say, play.rounds.length)]],
  });
  return { ...view, pings: pairs.flat() };
}

export function resultView(scene: Scene, say: Say): View {
  return card({
    accent: scene.champion === null ? ACCENT.quiet : ACCENT.won,
    lines: [heading(eventName(scene, say)), bold(championLine(scene, say))],
  });
}

function pairingLine(scene: Scene, { players, game, isDecided, winner }: Pairing, say: Say): string {
  const [first, second] = [shortName(scene, players[0]), shortName(scene, players[1])];
  const match = scene.duels.get(game ?? 0)?.match;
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
function placingLines(scene: Scene, play: Knockout, say: Say): Line[] {
  const playersIn = (round: readonly Pairing[]): number[] =>
    round.flatMap(({ players }) => players.flatMap((id) => id ?? []));
  return play.rounds
    .map((round, index) => {
      const next = play.rounds[index + 1];
      const out = playersIn(round).filter(
        (id) => id !== scene.champion && !(next && playersIn(next).includes(id)),
      );
      const name = roundName(index + 1, roundCount(play), say);
      return out.length > 0 && say('knockout.went-out', { round: name, names: nameList(scene, out, say) });
    })
    .reverse();
}
