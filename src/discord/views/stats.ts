import type { Stats, ThrowMix } from '../../app/stats.ts';
import type { Say } from '../../i18n/language.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import { total } from '../../match/outcome.ts';
import { plain } from '../plain.ts';
import { throwPhrase } from './phrases.ts';
import { bold, card, heading, small, type View } from './view.ts';

export function statsView(name: string, { computer, streak, mixes }: Stats, say: Say): View {
  const title = heading(say('stats.title', { name: plain(name) }));
  const played = total(computer.rounds);
  if (played + total(computer.matches) === 0) return card({ lines: [title, say('stats.none')] });
  return card({
    lines: [
      title,
      bold(say('stats.computer')),
      say('stats.rounds', { tally: say('tally', computer.rounds) }),
      say('stats.matches', { tally: say('tally', computer.matches) }),
      played > 0 && say('stats.win-rate', { rate: computer.rounds.won / played }),
      say('stats.streak', streak),
      mixes.length > 0 && `\n${bold(say('stats.mix'))}`,
      ...mixes.flatMap((mix) => mixLines(mix, say)),
    ],
  });
}

function mixLines({ rules, counts, total }: ThrowMix, say: Say): string[] {
  const shares = rules.throws.map(({ id }, index) =>
    say('stats.share', {
      name: throwPhrase(rules, id, say).replaceAll(' ', '\u00a0'),
      share: (counts[index] ?? 0) / total,
    }),
  );
  return [small(plain(ruleWords(rules, say).title)), shares.join(' · ')];
}
