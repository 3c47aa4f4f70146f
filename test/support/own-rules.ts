import type { Club, Member } from './club.ts';

export const PIRATES = '🦜 Pirate outguns 🐴 Knight\nKnight blocks "Sly Ninja"\nSly Ninja ambushes Pirate';

/** A balanced set, if the number of names is odd: each beats the next half of the circle. */
export function circle(names: string[], verb = 'beats') {
  const half = Math.floor((names.length - 1) / 2);
  return names
    .flatMap((name, index) =>
      names.slice(index + 1).map((other, gap) => (gap < half ? [name, other] : [other, name])),
    )
    .map(([winner, loser]) => `${winner} ${verb} ${loser}`)
    .join('\n');
}

export async function createRules(club: Club, manager: Member, title: string, text: string) {
  const form = await club.discord.run(manager.person, manager.channel, 'rules create');
  return club.answer(club.discord.submit(manager.person, form, { title, text }));
}
