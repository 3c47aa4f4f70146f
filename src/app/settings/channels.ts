import type { App, Writing } from '../app.ts';
import { notePodiumChannelDeleted } from '../seasons/seasons.ts';
import { loadTournament } from '../tournaments/load.ts';
import { close } from '../tournaments/official.ts';

/** The channels that a server's podiums and scheduled tournaments depend on. */
export function standingChannels(app: App, server: string): string[] {
  const { seasons, tournaments } = app.store;
  const scheduled = tournaments
    .open(server)
    .flatMap(({ channel, isScheduled }) => (isScheduled ? channel : []));
  return [...new Set([scheduled, seasons.running(server)?.channel ?? []].flat())];
}

export function noteChannelDeleted(app: Writing, server: string, channel: string): void {
  notePodiumChannelDeleted(app, server, channel);
  for (const open of app.store.tournaments.open(server))
    if (open.channel === channel) close(app, loadTournament(app, open.id), 'unreachable', 'unreachable');
}
