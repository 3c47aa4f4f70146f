import type { Stats, ThrowMix } from '../../../app/records/stats.ts';
import type { Say } from '../../../i18n/language.ts';
import { ruleWords } from '../../../i18n/rule-words.ts';
import { handleOf, type Person } from '../../../match/person.ts';
import type { StatsCard } from '../../../pictures/picture.ts';
import { total } from '../../../stats/tally.ts';
import { isolated } from '../markdown.ts';
import { cardFacts } from '../stats.ts';
import type { Illustration } from '../view.ts';
import { throwFaces } from './rules.ts';

const MOST_SHARES = 5;

/** Null until a round has been played. */
export function statsIllustration(player: Person, stats: Stats | null, say: Say): Illustration | null {
  const records = stats ? recordsOf(stats, say) : [];
  if (!stats || records.length === 0) return null;
  const { ratingHistory: history, form, mix } = stats;
  const span = say('picture.rating-span', { count: Math.max(0, history.length - 1) });
  return {
    alt: [say('picture.stats-alt', { name: isolated(player.name) }), ...cardFacts(stats, say)].join('\n'),
    picture: {
      kind: 'stats',
      name: { text: player.name, standIn: handleOf(player) },
      letters: { won: say('stats.form.won'), lost: say('stats.form.lost'), drawn: say('stats.form.drawn') },
      records,
      rating: history.length > 1 ? { label: say('leaderboard.rating'), span, history } : null,
      form: form.length > 0 ? { label: say('picture.form'), outcomes: form } : null,
      mix: mix && mixOf(mix, say),
    },
  };
}

function recordsOf(stats: Stats, say: Say): StatsCard['records'] {
  return (['computer', 'people'] as const)
    .map((side) => ({ label: say(`stats.${side}`), rounds: stats[side].rounds }))
    .filter(({ rounds }) => total(rounds) > 0)
    .map(({ label, rounds }) => ({
      label,
      rounds,
      winRate: say('picture.win-rate', { rate: rounds.won / total(rounds) }),
    }));
}

function mixOf({ rules, counts, total }: ThrowMix, say: Say): StatsCard['mix'] {
  const percent = new Intl.NumberFormat(say.language, { style: 'percent' });
  const shares = throwFaces(rules, say).map((face, index) => {
    const share = (counts[index] ?? 0) / total;
    return { ...face, share, percent: percent.format(share) };
  });
  return {
    label: say('stats.mix'),
    title: ruleWords(rules, say).title,
    shares: shares.sort((a, b) => b.share - a.share).slice(0, MOST_SHARES),
  };
}
