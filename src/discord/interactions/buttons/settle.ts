import { revealSettle, type SettlePress, throwInSettle } from '../../../app/settles/play.ts';
import type { ButtonId } from '../../button-id.ts';
import { answerOnSettle } from '../../delivery/answers.ts';
import { lockedView } from '../../views/duel-board.ts';
import { sentence } from '../../views/view.ts';
import type { ButtonCall } from '../interaction.ts';

export async function pressSettleThrow(call: ButtonCall, id: ButtonId<'settle-throw'>): Promise<void> {
  await show(call, id.settle, await throwInSettle(call.app, call.actor, id));
}

export async function pressReveal(call: ButtonCall, { settle }: ButtonId<'reveal'>): Promise<void> {
  await show(call, settle, await revealSettle(call.app, call.actor, settle));
}

function show(call: ButtonCall, settle: number, { late, locked }: SettlePress): Promise<void> {
  const { reply, say } = call;
  if (locked) return reply.whisper(lockedView(locked.rules, locked.choice, say));
  if (late) reply.whisperAfterwards(sentence(say(`late.${late}`)));
  return answerOnSettle(call, settle);
}
