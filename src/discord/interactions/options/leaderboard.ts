import { SlashCommandStringOption } from '@discordjs/builders';
import { LEADERBOARDS } from '../../../app/records/leaderboard.ts';
import { choice, type Describable, described } from '../command.ts';

export function leaderboardOption(key: Describable): SlashCommandStringOption {
  return described(new SlashCommandStringOption(), key).addChoices(
    LEADERBOARDS.map((name) => choice(`leaderboard.${name}`, name)),
  );
}
