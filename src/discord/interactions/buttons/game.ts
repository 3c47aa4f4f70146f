import { type Played, play, weighResigning } from '../../../app/games/play.ts';
import { eraseMemory } from '../../../app/games/reader.ts';
import { rematch } from '../../../app/games/rematch.ts';
import { Refusal } from '../../../app/refusal.ts';
import type { ChallengeAnswer, Move } from '../../../match/act.ts';
import { seatOf } from '../../../match/game.ts';
import { roundInPlay } from '../../../match/match.ts';
import type { ButtonId } from '../../button-id.ts';
import { answerOnBoard, answerWithBoard, answerWithCopy, isInReach } from '../../delivery/answers.ts';
import { lockedView } from '../../views/duel-board.ts';
import { hushedNote } from '../../views/phrases.ts';
import { refusalView } from '../../views/refusal.ts';
import { question, sentence } from '../../views/view.ts';
import { duellist } from '../channel-access.ts';
import type { ButtonCall } from '../interaction.ts';
import { addTell } from '../tell.ts';

export async function pressMove(call: ButtonCall, id: ButtonId<'throw' | 'finish'>): Promise<void> {
  const move: Move = id.kind === 'throw' ? { kind: id.kind, choice: id.choice } : { kind: id.kind };
  const played = await play(call.app, call.actor, id.game, id.round, move);
  addTell(call, played);
  if (played.ignored !== 'already-thrown') return show(call, played);
  const { rules, locked } = played.game.match;
  const view = lockedView(rules, locked[seatOf(played.game, call.actor.userId) ?? 0] ?? '', call.say);
  if (isInReach(call, played.game)) return call.reply.whisper(view);
  call.reply.whisperAfterwards(view);
  return answerOnBoard(call, played.game);
}

export async function pressAnswer(call: ButtonCall, id: ButtonId<ChallengeAnswer>): Promise<void> {
  return show(call, await play(call.app, call.actor, id.game, 1, { kind: id.kind }));
}

/** The answer redraws the board, so that its token can show the ending that the question may lead to. */
export function pressResign(call: ButtonCall, { game }: ButtonId<'resign'>): Promise<void> {
  const { app, actor, reply, say } = call;
  const weighed = weighResigning(app, actor, game);
  const id = { kind: 'sure-resign', game, round: roundInPlay(weighed.game.match) } as const;
  const text = say(weighed.wouldLose ? 'question.resign' : 'question.resign-free');
  if (!weighed.ignored) reply.whisperAfterwards(question(text, { label: say('button.resign'), id }, say));
  return show(call, weighed);
}

export async function confirmResign(call: ButtonCall, id: ButtonId<'sure-resign'>): Promise<void> {
  const played = await play(call.app, call.actor, id.game, id.round, { kind: 'resign' });
  addTell(call, played);
  const { ignored } = played;
  await call.reply.update(
    sentence(call.say(ignored === 'stale' || ignored === 'ended' ? `late.${ignored}` : 'question.resigned')),
  );
}

export async function pressRematch(
  call: ButtonCall,
  id: ButtonId<'rematch' | 'tell-rematch'>,
): Promise<void> {
  // A tell is private even where its game was not.
  const isPrivate = call.isPrivate && id.kind === 'rematch';
  const { state, game, isHushed } = await rematch(call.app, await duellist(call), id.game, isPrivate);
  if (state === 'offered') return show(call, { game, ignored: null });
  if (state === 'running') return answerWithCopy(call, game);
  return answerWithBoard(call, game, isHushed ? hushedNote(call.say) : undefined);
}

export function pressErase({ reply, say }: ButtonCall): Promise<void> {
  return reply.whisper(
    question(say('question.erase'), { label: say('button.erase'), id: { kind: 'sure-erase' } }, say),
  );
}

export async function confirmErase({ app, actor, reply, say }: ButtonCall): Promise<void> {
  await eraseMemory(app, actor);
  await reply.update(sentence(say('reader.erased')));
}

function show(call: ButtonCall, { game, ignored }: Played): Promise<void> {
  if (ignored === 'day-over')
    call.reply.whisperAfterwards(refusalView(new Refusal(ignored), call.sender.application, call.say));
  else if (ignored === 'stale' || ignored === 'ended')
    call.reply.whisperAfterwards(sentence(call.say(`late.${ignored}`)));
  return answerOnBoard(call, game);
}
