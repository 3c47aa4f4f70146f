import { loadGame, play, rematch } from '../../app/play.ts';
import type { Move } from '../../match/act.ts';
import type { ButtonId } from '../button-id.ts';
import type { ButtonCall } from '../call.ts';
import { rulesView } from '../views/rules.ts';

export async function pressMove(
  call: ButtonCall,
  id: ButtonId<'throw' | 'finish' | 'resign'>,
): Promise<void> {
  const move: Move = id.kind === 'throw' ? { kind: id.kind, choice: id.choice } : { kind: id.kind };
  const { game, ignored } = await play(call.app, call.actor, id.game, id.round, move);
  call.boards.update(call, game);
  // Until the end a click costs one request, so a board that is not being played on falls behind.
  if (game.match.ending && !ignored) call.boards.redraw(game.id, call.message);
}

export async function pressRematch(call: ButtonCall, id: ButtonId<'rematch'>): Promise<void> {
  const { game, isNew } = await rematch(call.app, call.actor, id.game);
  await (isNew ? call.boards.post(call, game) : call.boards.copy(call, game));
}

export function pressRules(call: ButtonCall, id: ButtonId<'rules'>): Promise<void> {
  return call.reply.whisper(rulesView(loadGame(call.app, id.game).match.rules, call.say));
}
