import { join, leave, startTournament } from '../../../app/tournaments/lobby.ts';
import {
  cancelTournament,
  findRemovable,
  removable,
  removeEntrant,
} from '../../../app/tournaments/official.ts';
import { myMatch, throwInRound } from '../../../app/tournaments/rounds.ts';
import { loadShownTournament } from '../../../app/tournaments/shown.ts';
import type { ButtonId } from '../../button-id.ts';
import { answerOnTournament, answerWithCopy, answerWithReceipt } from '../../delivery/answers.ts';
import { lockedView } from '../../views/duel-board.ts';
import { plain } from '../../views/plain.ts';
import { fateView } from '../../views/tournament/fate.ts';
import { receiptView } from '../../views/tournament/last-standing.ts';
import { cancelQuestion } from '../../views/tournament/lobby.ts';
import { removalView } from '../../views/tournament/removal.ts';
import { question, sentence } from '../../views/view.ts';
import { officialOf } from '../command.ts';
import type { ButtonCall } from '../interaction.ts';

const CHANGES = { join, leave, start: startTournament };
const CANCEL_ANSWERS = { 'cancel-event': null, 'sure-cancel': 'night', 'cancel-series': 'series' } as const;

export async function pressTournament(call: ButtonCall, id: ButtonId<keyof typeof CHANGES>): Promise<void> {
  await CHANGES[id.kind](call.app, officialOf(call), id.tournament);
  await answerOnTournament(call, id.tournament);
}

export async function pressCancel(
  call: ButtonCall,
  id: ButtonId<keyof typeof CANCEL_ANSWERS>,
): Promise<void> {
  const { app, reply, say } = call;
  const answer = CANCEL_ANSWERS[id.kind];
  const inQuestion = await cancelTournament(app, officialOf(call), id.tournament, answer);
  if (inQuestion) await reply.whisper(cancelQuestion(inQuestion, say));
  else if (answer)
    await reply.update(sentence(say(answer === 'series' ? 'series.cancelled' : 'tournament.cancelled')));
  else await answerOnTournament(call, id.tournament);
}

export async function pressHouse(call: ButtonCall, id: ButtonId<'house'>): Promise<void> {
  const { app, actor, reply, say } = call;
  const thrown = await throwInRound(app, actor, id);
  switch (thrown.kind) {
    case 'thrown':
      return answerWithReceipt(call, id.tournament, receiptView(thrown.rules, id.round, thrown.choice, say));
    case 'locked-before':
      return reply.whisper(lockedView(thrown.rules, thrown.choice, say));
    case 'not-playing':
      return pressFate(call, id);
    case 'repeat':
      return answerOnTournament(call, id.tournament);
  }
}

export function pressFate({ app, actor, reply, say }: ButtonCall, id: { tournament: number }): Promise<void> {
  return reply.whisper(fateView(loadShownTournament(app, id.tournament, true), actor.userId, say));
}

export function pressMyMatch(call: ButtonCall, id: ButtonId<'my-match'>): Promise<void> {
  const game = myMatch(call.app, call.actor, id.tournament);
  return game ? answerWithCopy(call, game) : pressFate(call, id);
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

export function pressRemove(call: ButtonCall, id: ButtonId<'remove'>): Promise<void> {
  const { app, reply, say } = call;
  const name = plain(findRemovable(app, officialOf(call), id.tournament, id.player).name);
  const confirm = { label: say('button.remove'), id: { ...id, kind: 'sure-remove' } } as const;
  return reply.whisper(question(say('question.remove', { name }), confirm, say));
}

export async function confirmRemove(call: ButtonCall, id: ButtonId<'sure-remove'>): Promise<void> {
  const { entrant, isStillPlaying } = await removeEntrant(
    call.app,
    officialOf(call),
    id.tournament,
    id.player,
  );
  const key = isStillPlaying ? 'removal.done-playing-on' : 'removal.done';
  await call.reply.update(sentence(call.say(key, { name: plain(entrant.name) })));
}
