import { join, leave, startTournament } from '../../../app/tournaments/lobby.ts';
import { cancelTournament, removable, removeEntrant } from '../../../app/tournaments/official.ts';
import { myMatch, throwInRound } from '../../../app/tournaments/rounds.ts';
import type { ButtonId } from '../../button-id.ts';
import { answerOnTournament, answerWithCopy } from '../../delivery/answers.ts';
import { lockedView } from '../../views/duel-board.ts';
import { plain } from '../../views/plain.ts';
import { removalView } from '../../views/tournament/removal.ts';
import { sentence } from '../../views/view.ts';
import type { ButtonCall } from '../call.ts';
import { officialOf } from '../command.ts';

const CHANGES = { join, leave, start: startTournament, 'cancel-event': cancelTournament };

export async function pressTournament(call: ButtonCall, id: ButtonId<keyof typeof CHANGES>): Promise<void> {
  await CHANGES[id.kind](call.app, officialOf(call), id.tournament);
  await answerOnTournament(call, id.tournament);
}

export async function pressHouse(call: ButtonCall, id: ButtonId<'house'>): Promise<void> {
  const locked = await throwInRound(call.app, call.actor, id);
  await (locked
    ? call.reply.whisper(lockedView(locked.rules, locked.choice, call.say))
    : answerOnTournament(call, id.tournament));
}

export async function pressMyMatch(call: ButtonCall, id: ButtonId<'my-match'>): Promise<void> {
  await answerWithCopy(call, myMatch(call.app, call.actor, id.tournament));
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
  const { entrant, isStillPlaying } = await removeEntrant(
    call.app,
    officialOf(call),
    id.tournament,
    id.player,
  );
  const key = isStillPlaying ? 'removal.done-playing-on' : 'removal.done';
  await call.reply.whisper(sentence(call.say(key, { name: plain(entrant.name) })));
}
