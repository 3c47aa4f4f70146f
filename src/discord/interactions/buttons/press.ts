import { loadGame } from '../../../app/load.ts';
import type { ButtonId, ButtonKind } from '../../button-id.ts';
import type { ButtonCall } from '../call.ts';
import { openRulesForm } from '../rules-form.ts';
import { showResumed } from '../show-resumed.ts';
import { showRules } from '../show-rules.ts';
import { pressAnswer, pressErase, pressMove, pressRematch } from './game.ts';
import { pressPage } from './page.ts';
import { pressDelete, pressKeep } from './privacy.ts';
import { pressSave, pressSwap } from './rules.ts';
import { pressHouse, pressMyMatch, pressRemoval, pressRemove, pressTournament } from './tournament.ts';

const HANDLERS: { [Kind in ButtonKind]: (call: ButtonCall, id: ButtonId<Kind>) => Promise<void> } = {
  throw: pressMove,
  finish: pressMove,
  resign: pressMove,
  accept: pressAnswer,
  decline: pressAnswer,
  cancel: pressAnswer,
  rematch: pressRematch,
  rules: (call, { game }) => showRules(call, loadGame(call.app, game).match.rules),
  resume: (call, { after }) => showResumed(call, after),
  join: pressTournament,
  leave: pressTournament,
  start: pressTournament,
  'cancel-event': pressTournament,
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
