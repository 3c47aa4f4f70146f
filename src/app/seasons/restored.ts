import { seasonSubject } from '../../store/tables/seasons.ts';
import type { Writing } from '../app.ts';
import type { Replaced } from '../restore/replaced.ts';
import { stopSeasons, timeSeason } from './seasons.ts';

/** A podium that has been posted stays as it is, and the month in hand is the one that follows it. */
export function carryOverSeasons(app: Writing, replaced: Replaced): void {
  const { seasons } = app.store;
  for (const server of replaced.servers) {
    stopSeasons(app, server);
    for (const season of replaced.tables.seasons.ofServer(server)) {
      if (seasons.ofMonth(server, season.month)) continue;
      seasons.insert(season);
      if (season.closedAt === null) timeSeason(app, season);
      else {
        seasons.close(season);
        for (const place of replaced.tables.seasons.places(season.id))
          seasons.addPlace(season.id, place.leaderboard, {
            ...place,
            player: replaced.player(server, place.player).id,
          });
        replaced.carryMessages(seasonSubject(season.id));
      }
    }
  }
}
