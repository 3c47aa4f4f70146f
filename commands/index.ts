import type { Command } from '../src/discord/command.ts';
import { bestOf } from './best-of.ts';
import { help } from './help.ts';
import { leaderboardCommand } from './leaderboard.ts';
import { play } from './play.ts';
import { resumeCommand } from './resume.ts';
import { rules } from './rules.ts';
import { stats } from './stats.ts';
import { throwCommand } from './throw.ts';

export const COMMANDS: readonly Command[] = [
  play,
  bestOf,
  throwCommand,
  resumeCommand,
  stats,
  leaderboardCommand,
  rules,
  help,
];
