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
import type { Press } from '../input.ts';
import { addTell } from '../tell.ts';

export async function pressMove(press: Press, id: ButtonId<'throw' | 'finish'>): Promise<void> {
  const move: Move = id.kind === 'throw' ? { kind: id.kind, choice: id.choice } : { kind: id.kind };
  const played = await play(press.app, press.actor, id.game, id.round, move);
  addTell(press, played);
  if (played.ignored !== 'already-thrown') return show(press, played);
  const { rules, locked } = played.game.match;
  const view = lockedView(rules, locked[seatOf(played.game, press.actor.userId) ?? 0] ?? '', press.say);
  if (isInReach(press, played.game)) return press.reply.whisper(view);
  press.reply.whisperAfterwards(view);
  return answerOnBoard(press, played.game);
}

export async function pressAnswer(press: Press, id: ButtonId<ChallengeAnswer>): Promise<void> {
  return show(press, await play(press.app, press.actor, id.game, 1, { kind: id.kind }));
}

/** The answer redraws the board, so that its token can show the ending that the question may lead to. */
export function pressResign(press: Press, { game }: ButtonId<'resign'>): Promise<void> {
  const { app, actor, reply, say } = press;
  const weighed = weighResigning(app, actor, game);
  const id = { kind: 'sure-resign', game, round: roundInPlay(weighed.game.match) } as const;
  const text = say(weighed.wouldLose ? 'question.resign' : 'question.resign-free');
  if (!weighed.ignored) reply.whisperAfterwards(question(text, { label: say('button.resign'), id }, say));
  return show(press, weighed);
}

export async function confirmResign(press: Press, id: ButtonId<'sure-resign'>): Promise<void> {
  const played = await play(press.app, press.actor, id.game, id.round, { kind: 'resign' });
  addTell(press, played);
  const { ignored } = played;
  await press.reply.update(
    sentence(press.say(ignored === 'stale' || ignored === 'ended' ? `late.${ignored}` : 'question.resigned')),
  );
}

export async function pressRematch(press: Press, id: ButtonId<'rematch' | 'tell-rematch'>): Promise<void> {
  // A tell is private even where its game was not.
  const isPrivate = press.isPrivate && id.kind === 'rematch';
  const { game, isNew, isHushed } = await rematch(press.app, duellist(press), id.game, isPrivate);
  return isNew
    ? answerWithBoard(press, game, isHushed ? hushedNote(press.say) : undefined)
    : answerWithCopy(press, game);
}

export function pressErase({ reply, say }: Press): Promise<void> {
  return reply.whisper(
    question(say('question.erase'), { label: say('button.erase'), id: { kind: 'sure-erase' } }, say),
  );
}

export async function confirmErase({ app, actor, reply, say }: Press): Promise<void> {
  await eraseMemory(app, actor);
  await reply.update(sentence(say('reader.erased')));
}

function show(press: Press, { game, ignored }: Played): Promise<void> {
  if (ignored === 'day-over')
    press.reply.whisperAfterwards(refusalView(new Refusal(ignored), press.sender.application, press.say));
  else if (ignored === 'stale' || ignored === 'ended')
    press.reply.whisperAfterwards(sentence(press.say(`late.${ignored}`)));
  return answerOnBoard(press, game);
}
