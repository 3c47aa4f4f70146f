import type { RuleSet, Throw, ThrowId } from '../rules/rule-set.ts';
import type { MessageKey, Say } from './language.ts';
import { remembered } from './remembered.ts';

/** A rule set's title, names and sayings, as plain text. */
export interface RuleWords {
  readonly title: string;
  /** As it stands inside a sentence. */
  name(id: ThrowId): string;
  /** As it stands alone. */
  label(id: ThrowId): string;
  /** As short as it can be told from the others: its emoji, its first letters or its number. */
  mark(id: ThrowId): string;
  saying(winner: ThrowId, loser: ThrowId): string;
  /** In the bot's own words, whatever the set's saying is. */
  plainSaying(winner: ThrowId, loser: ThrowId): string;
}

interface Source extends Pick<RuleWords, 'title' | 'name'> {
  saying(winner: ThrowId, loser: ThrowId): string | null;
}

/** Every board asks for the same few words. They are kept for as long as their rule set is. */
const known = new WeakMap<RuleSet, (say: Say) => RuleWords>();

export function ruleWords(rules: RuleSet, say: Say): RuleWords {
  const inLanguage = known.get(rules) ?? remembered((each: Say) => wordsOf(rules, each));
  if (!known.has(rules)) known.set(rules, inLanguage);
  return inLanguage(say);
}

function wordsOf(rules: RuleSet, say: Say): RuleWords {
  const words = rules.wording ? ownWords(rules, rules.wording) : catalogueWords(rules, say);
  const plainSaying = (winner: ThrowId, loser: ThrowId): string =>
    capitalised(say('rules.beats', { winner: words.name(winner), loser: words.name(loser) }), say);
  const sayings = remembered((winner: ThrowId) =>
    remembered((loser: ThrowId) =>
      capitalised(words.saying(winner, loser) ?? plainSaying(winner, loser), say),
    ),
  );
  return {
    title: words.title,
    name: remembered(words.name),
    label: remembered((id) => capitalised(words.name(id), say)),
    mark: remembered((id) => markOf(rules, id, (each) => capitalised(words.name(each), say))),
    saying: (winner, loser) => sayings(winner)(loser),
    plainSaying,
  };
}

function markOf({ throws }: RuleSet, id: ThrowId, label: (id: ThrowId) => string): string {
  const initials = (count: number) => (each: Throw) =>
    new RegExp(`^\\p{L}{${count}}`, 'u').exec(label(each.id))?.[0];
  const place = throws.findIndex((each) => each.id === id);
  const forms = [({ emoji }: Throw) => emoji, initials(1), initials(2)].map((form) => throws.map(form));
  const unique = forms.find(
    (marks) => marks[place] && marks.filter((mark) => mark === marks[place]).length === 1,
  );
  return unique?.[place] ?? String(place + 1);
}

function catalogueWords(rules: RuleSet, say: Say): Source {
  // These keys come from data, so a test checks them instead of the compiler.
  const lookUp = (key: string): string => say(key as MessageKey);
  return {
    title: lookUp(`title.${rules.id}`),
    name: (id) => lookUp(`throw.${id}`),
    saying: (winner, loser) => lookUp(`saying.${winner}.${loser}`),
  };
}

function ownWords(
  { throws, wins }: RuleSet,
  { title, names, sayings }: NonNullable<RuleSet['wording']>,
): Source {
  const name = (id: ThrowId): string => names[throws.findIndex((candidate) => candidate.id === id)] ?? id;
  const saying = (winner: ThrowId, loser: ThrowId): string | null => {
    const text = sayings[wins.findIndex((win) => win[0] === winner && win[1] === loser)];
    return text ? withFullStop(text) : null;
  };
  return { title, name, saying };
}

/** A server's own words are in whatever language it wrote them, so their script decides. */
function withFullStop(text: string): string {
  return `${text}${/[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]$/u.test(text) ? '。' : '.'}`;
}

export function capitalised(text: string, { language }: Say): string {
  return text.replace(/^\p{Ll}/u, (first) => first.toLocaleUpperCase(language));
}
