import type { ButtonId, ButtonKind } from '../../button-id.ts';
import type { ButtonCall } from '../call.ts';
import { openRulesForm } from '../rules-form.ts';
import { pressAnswer, pressErase, pressMove, pressRematch, pressResume, pressRules } from './game.ts';
import { pressPage } from './page.ts';
import { pressDelete, pressKeep } from './privacy.ts';
import { pressSave, pressSwap } from './rules.ts';
import {
  pressCancelTournament,
  pressHouse,
  pressLobby,
  pressMyMatch,
  pressRemoval,
  pressRemove,
} from './tournament.ts';

const HANDLERS: { [Kind in ButtonKind]: (call: ButtonCall, id: ButtonId<Kind>) => Promise<void> } = {
  throw: pressMove,
  finish: pressMove,
  resign: pressMove,
  accept: pressAnswer,
  decline: pressAnswer,
  cancel: pressAnswer,
  rematch: pressRematch,
  rules: pressRules,
  resume: pressResume,
  join: pressLobby,
  leave: pressLobby,
  start: pressLobby,
  'cancel-event': pressCancelTournament,
  'my-match': pressMyMatch,
  house: pressHouse,
  removal: pressRemoval,
  remove: pressRemove,
  erase: pressErase,
  'rules-form': (call) => openRulesForm(call),
  'save-rules': pressSave,
  'show-draft': pressSwap,
  'delete-me': pressDelete,
  'keep-me': pressKeep,
  page: pressPage,
};

export function press<Kind extends ButtonKind>(call: ButtonCall, id: ButtonId<Kind>): Promise<void> {
  return HANDLERS[id.kind](call, id);
}
