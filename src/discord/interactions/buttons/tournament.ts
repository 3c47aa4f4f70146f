import { join, leave, startTournament } from '../../../app/tournaments/lobby.ts';
import { cancelTournament, removable, removeEntrant } from '../../../app/tournaments/official.ts';
import { myMatch, throwAtHouse } from '../../../app/tournaments/rounds.ts';
import type { ButtonId } from '../../button-id.ts';
import { lockedView } from '../../views/duel-board.ts';
import { plain } from '../../views/plain.ts';
import { removalView } from '../../views/tournament/removal.ts';
import { sentence } from '../../views/view.ts';
import type { ButtonCall } from '../call.ts';
import { officialOf } from '../command.ts';

export async function pressLobby(call: ButtonCall, id: ButtonId<'join' | 'leave' | 'start'>): Promise<void> {
  await { join, leave, start: startTournament }[id.kind](call.app, officialOf(call), id.tournament);
  await acknowledge(call, id.tournament);
}

export async function pressCancelTournament(call: ButtonCall, id: ButtonId<'cancel-event'>): Promise<void> {
  for (const game of await cancelTournament(call.app, officialOf(call), id.tournament))
    call.boards.redraw(game);
  await acknowledge(call, id.tournament);
}

export async function pressHouse(call: ButtonCall, id: ButtonId<'house'>): Promise<void> {
  const locked = await throwAtHouse(call.app, call.actor, id);
  await (locked
    ? call.reply.whisper(lockedView(locked.rules, locked.choice, call.say))
    : acknowledge(call, id.tournament));
}

export async function pressMyMatch(call: ButtonCall, id: ButtonId<'my-match'>): Promise<void> {
  await call.boards.copy(call, await myMatch(call.app, call.actor, id.tournament, id.round));
}

export async function pressRemoval(call: ButtonCall, id: ButtonId<'removal'>): Promise<void> {
  const view = removalView(
    id.tournament,
    removable(call.app, officialOf(call), id.tournament),
    id.page,
    call.say,
  );
  await (call.isPrivate ? call.reply.update(view) : call.reply.whisper(view));
}

export async function pressRemove(call: ButtonCall, id: ButtonId<'remove'>): Promise<void> {
  const { entrant, games } = await removeEntrant(call.app, officialOf(call), id.tournament, id.player);
  for (const game of games) call.boards.redraw(game);
  call.announcer.refresh(id.tournament);
  await call.reply.whisper(sentence(call.say('removal.done', { name: plain(entrant.name) })));
}

/** A crowd presses this message, so no press draws it: one merged edit follows. */
async function acknowledge({ reply, announcer }: ButtonCall, tournament: number): Promise<void> {
  const acknowledging = reply.acknowledge();
  announcer.refresh(tournament);
  await acknowledging;
}
