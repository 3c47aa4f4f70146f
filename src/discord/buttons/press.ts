import type { ButtonId, ButtonKind } from '../button-id.ts';
import type { ButtonCall } from '../call.ts';
import { pressAnswer, pressMove, pressRematch, pressRules } from './game.ts';
import { pressPage } from './page.ts';

const HANDLERS: { [Kind in ButtonKind]: (call: ButtonCall, id: ButtonId<Kind>) => Promise<void> } = {
  throw: pressMove,
  finish: pressMove,
  resign: pressMove,
  accept: pressAnswer,
  decline: pressAnswer,
  cancel: pressAnswer,
  rematch: pressRematch,
  rules: pressRules,
  page: pressPage,
};

export function press<Kind extends ButtonKind>(call: ButtonCall, id: ButtonId<Kind>): Promise<void> {
  return HANDLERS[id.kind](call, id);
}
