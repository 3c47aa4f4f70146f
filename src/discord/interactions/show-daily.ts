import { todaysGame } from '../../app/games/daily.ts';
import { answerWithBoard, answerWithCopy } from '../delivery/answers.ts';
import type { Input } from './input.ts';

export async function showDaily(input: Input): Promise<void> {
  const { game, isNew } = await todaysGame(input.app, input.actor);
  await (isNew ? answerWithBoard : answerWithCopy)(input, game);
}
