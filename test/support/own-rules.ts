import type { Harness, Member } from './harness.ts';

export const PIRATES = {
  throws: '🦜 Pirate, 🐴 Knight, Sly Ninja',
  sayings: 'Pirate outguns Knight\nKnight blocks Sly Ninja\nSly Ninja ambushes Pirate',
};

/** A balanced set, if the number of names is odd: each beats the next half of the circle. */
export function circle(names: string[], verb = 'beats') {
  const half = Math.floor((names.length - 1) / 2);
  const sayings = names
    .flatMap((name, index) =>
      names.slice(index + 1).map((other, gap) => (gap < half ? [name, other] : [other, name])),
    )
    .map(([winner, loser]) => `${winner} ${verb} ${loser}`);
  return { throws: names.join(', '), sayings: sayings.join('\n') };
}

/** Sends the form, and gives the preview or the refusal. */
export async function submitRules(harness: Harness, manager: Member, title: string, fields: typeof PIRATES) {
  const form = await harness.discord.run(manager.person, manager.channel, 'rules create');
  return harness.answer(harness.discord.submit(manager.person, form, { title, ...fields }));
}

/** Sends the form, and saves the set if it is not refused. */
export async function createRules(harness: Harness, manager: Member, title: string, fields: typeof PIRATES) {
  const answer = await submitRules(harness, manager, title, fields);
  const save = answer.buttons.find(({ customId }) => customId.includes('save-rules'));
  return save ? manager.press(answer, save.customId) : answer;
}
