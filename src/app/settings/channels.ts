import type { Writing } from '../app.ts';
import { notePodiumChannelDeleted } from '../seasons/seasons.ts';
import { loadTournament } from '../tournaments/load.ts';
import { close } from '../tournaments/official.ts';

export function noteChannelDeleted(app: Writing, server: string, channel: string): void {
  notePodiumChannelDeleted(app, server, channel);
  for (const open of app.store.tournaments.open(server))
    if (open.channel === channel) close(app, loadTournament(app, open.id), 'unreachable', 'unreachable');
}
