import type { RuleSet } from './rule-set.ts';

export const CLASSIC: RuleSet = {
  id: 'classic',
  throws: [
    { id: 'rock', emoji: '🪨' },
    { id: 'paper', emoji: '📄' },
    { id: 'scissors', emoji: '✂️' },
  ],
  wins: [
    ['paper', 'rock'],
    ['rock', 'scissors'],
    ['scissors', 'paper'],
  ],
  unknownThrow: 'is-asked-again',
};

const BOULDER: RuleSet = {
  id: 'boulder',
  throws: [
    { id: 'boulder', emoji: '🪨' },
    { id: 'parchment', emoji: '📜' },
    { id: 'shears', emoji: '✂️' },
  ],
  wins: [
    ['boulder', 'shears'],
    ['shears', 'parchment'],
    ['parchment', 'boulder'],
  ],
  unknownThrow: 'uses-up-round',
};

const ELEMENTS: RuleSet = {
  id: 'elements',
  throws: [
    { id: 'earth', emoji: '🌍' },
    { id: 'fire', emoji: '🔥' },
    { id: 'water', emoji: '💧' },
  ],
  wins: [
    ['earth', 'fire'],
    ['fire', 'water'],
    ['water', 'earth'],
  ],
  unknownThrow: 'is-asked-again',
};

const FIVE_ELEMENTS: RuleSet = {
  id: 'five-elements',
  throws: [...ELEMENTS.throws, { id: 'wind', emoji: '💨' }, { id: 'life', emoji: '🌱' }],
  wins: [
    ...ELEMENTS.wins,
    ['earth', 'wind'],
    ['life', 'earth'],
    ['water', 'life'],
    ['wind', 'water'],
    ['fire', 'life'],
    ['wind', 'fire'],
    ['life', 'wind'],
  ],
  unknownThrow: 'is-asked-again',
};

/** The game is by Sam Kass and Karen Bryla. */
const LIZARD_SPOCK: RuleSet = {
  id: 'lizard-spock',
  throws: [...CLASSIC.throws, { id: 'lizard', emoji: '🦎' }, { id: 'spock', emoji: '🖖' }],
  wins: [
    ...CLASSIC.wins,
    ['rock', 'lizard'],
    ['lizard', 'spock'],
    ['spock', 'scissors'],
    ['scissors', 'lizard'],
    ['lizard', 'paper'],
    ['paper', 'spock'],
    ['spock', 'rock'],
  ],
  unknownThrow: 'is-asked-again',
};

/** Stored games refer to these by id, so a released set never changes or leaves. */
export const BUILT_IN_RULES: readonly RuleSet[] = [CLASSIC, BOULDER, ELEMENTS, FIVE_ELEMENTS, LIZARD_SPOCK];

export function builtInRules(id: string): RuleSet | undefined {
  return BUILT_IN_RULES.find((rules) => rules.id === id);
}
