import { expect, test } from 'vitest';
import { POSTS_PER_MINUTE, PublicPosts } from '../../src/app/process/public-posts.ts';
import { ManualClock } from '../support/manual-clock.ts';

test('a crowd makes the limit forget someone who has stopped, and never someone who keeps trying', () => {
  const posts = new PublicPosts(new ManualClock());
  const allows = (userId: string) => posts.allows({ userId, channel: '1', isAlone: false });
  for (let post = 0; post < POSTS_PER_MINUTE; post++) for (const name of ['quiet', 'eager']) allows(name);
  for (let other = 0; other < 20_000; other++) {
    allows(String(other));
    if (other % 1000 === 0) expect(allows('eager')).toBe(false);
  }
  expect(allows('quiet')).toBe(true);
});
