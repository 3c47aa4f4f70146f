import { historyOf } from '../../app/records/history.ts';
import { historyView } from '../views/history.ts';
import type { Input, Press } from './input.ts';

export function showHistory({ app, actor, reply, say }: Input): Promise<void> {
  return reply.whisper(historyView(historyOf(app, actor, 0), say));
}

export async function turnHistory({ app, actor, reply, say, isPrivate }: Press, page: number): Promise<void> {
  const view = historyView(historyOf(app, actor, page), say);
  await (isPrivate ? reply.update(view) : reply.whisper(view));
}
