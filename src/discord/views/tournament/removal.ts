import type { Say } from '../../../i18n/language.ts';
import { tellApart } from '../../../match/person.ts';
import type { Entrant } from '../../../tournament/tournament.ts';
import { pageButtons } from '../buttons.ts';
import { button, card, type View } from '../view.ts';

const PAGE_SIZE = 20;

/** A private list of who can be removed, in alphabetical order. */
export function removalView(tournament: number, entrants: readonly Entrant[], asked: number, say: Say): View {
  const pages = Math.ceil(entrants.length / PAGE_SIZE);
  const page = Math.min(asked, pages - 1);
  const shown = entrants
    .toSorted((a, b) => a.name.localeCompare(b.name, say.language))
    .slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const nameOf = tellApart(entrants);
  return card({
    lines: [say('removal.pick')],
    buttons: [
      shown.map((entrant) => button(nameOf(entrant), { kind: 'remove', tournament, player: entrant.id })),
      pageButtons(
        { page, hasNext: page < pages - 1 },
        (to) => ({ kind: 'removal', tournament, page: to }),
        say,
      ),
    ],
  });
}
