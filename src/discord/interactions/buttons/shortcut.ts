import type { ButtonId, Shortcut } from '../../button-id.ts';
import type { ButtonCall, Call } from '../interaction.ts';
import { startGame } from '../options/game.ts';
import { showDaily } from '../show-daily.ts';
import { showHistory } from '../show-history.ts';
import { showStats } from '../show-stats.ts';

const SHORTCUTS: Readonly<Record<Shortcut, (call: Call) => Promise<void>>> = {
  solo: (call) => startGame(call, {}),
  daily: showDaily,
  reader: (call) => startGame(call, { computer: 'reader' }),
  challenge: (call) => startGame(call, { isOpen: true }),
  stats: (call) => showStats(call, call.actor, false),
  history: showHistory,
};

export function pressShortcut(call: ButtonCall, { to }: ButtonId<'shortcut'>): Promise<void> {
  return SHORTCUTS[to](call);
}
