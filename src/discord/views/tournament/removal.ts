import { ButtonStyle } from 'discord.js';
import type { Say } from '../../../i18n/language.ts';
import type { Entrant } from '../../../tournament/tournament.ts';
import { button, card, type View } from '../view.ts';

const PAGE_SIZE = 20;

/** A private list of who can be removed, in alphabetical order. */
export function removalView(tournament: number, entrants: readonly Entrant[], asked: number, say: Say): View {
  const pages = Math.ceil(entrants.length / PAGE_SIZE);
  const page = Math.min(asked, pages - 1);
  const shown = entrants
    .toSorted((a, b) => a.name.localeCompare(b.name, say.language))
    .slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const turns = [
    { label: say('button.previous'), page: page - 1 },
    { label: say('button.next'), page: page + 1 },
  ].filter((turn) => turn.page >= 0 && turn.page < pages);
  return card({
    lines: [say('removal.pick')],
    buttons: [
      shown.map(({ id, name }) =>
        button(name.trim() || '?', { kind: 'remove', tournament, player: id }, ButtonStyle.Danger),
      ),
      turns.map((turn) => button(turn.label, { kind: 'removal', tournament, page: turn.page })),
    ],
  });
}
