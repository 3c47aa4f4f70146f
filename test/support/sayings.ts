const CLASSIC = ['Paper covers rock', 'Rock breaks scissors', 'Scissors cut paper'];
const ELEMENTS = ['Earth smothers fire', 'Fire boils away water', 'Water erodes earth'];

/** Written out apart from the product's data: the first word beats the last. */
const SAYINGS = {
  classic: CLASSIC,
  boulder: ['Boulder crushes shears', 'Shears cut parchment', 'Parchment wraps boulder'],
  elements: ELEMENTS,
  'five-elements': [
    ...ELEMENTS,
    'Earth blocks wind',
    'Life covers earth',
    'Water drowns life',
    'Wind parts water',
    'Fire consumes life',
    'Wind blows out fire',
    'Life sails on wind',
  ],
  'lizard-spock': [
    ...CLASSIC,
    'Rock crushes lizard',
    'Lizard poisons Spock',
    'Spock smashes scissors',
    'Scissors decapitate lizard',
    'Lizard eats paper',
    'Paper disproves Spock',
    'Spock vaporizes rock',
  ],
};

export const PAIRINGS = Object.entries(SAYINGS).map(([rules, sayings]) => {
  const pairs = sayings.flatMap((saying) => {
    const words = saying.toLowerCase().split(' ');
    const [winner = '', loser = ''] = [words[0], words.at(-1)];
    return [
      { first: winner, second: loser, winner: 0 as number | null, saying },
      { first: loser, second: winner, winner: 1, saying },
    ];
  });
  const draws = [...new Set(pairs.map(({ first }) => first))].map((id) => ({
    first: id,
    second: id,
    winner: null,
    saying: 'It is a draw',
  }));
  return { rules, pairs: [...pairs, ...draws] };
});
