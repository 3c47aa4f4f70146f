/** The places of winner and loser when each of an odd number of throws beats those just before it. */
export function circleWins(count: number): { winner: number; loser: number }[] {
  const half = Math.floor(count / 2);
  return Array.from({ length: count * half }, (_, index) => {
    const winner = Math.floor(index / half);
    return { winner, loser: (winner + count - 1 - (index % half)) % count };
  });
}
