import { todaysGame } from '../../app/games/daily.ts';
import { answerWithBoard, answerWithCopy } from '../delivery/answers.ts';
import type { Call } from './interaction.ts';

export async function showDaily(call: Call): Promise<void> {
  const { game, isNew } = await todaysGame(call.app, call.actor);
  await (isNew ? answerWithBoard : answerWithCopy)(call, game);
}
