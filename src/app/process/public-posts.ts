import QuickLRU from 'quick-lru';
import { Refusal } from '../refusal.ts';
import { type Clock, MINUTE, SECOND } from './clock.ts';

export const POSTS_PER_MINUTE = 5;
/** Someone is forgotten early only if this many others post before they try again. */
const POSTERS_KEPT = 5000;

interface Poster {
  readonly userId: string;
  readonly channel: string;
  readonly isAlone: boolean;
}

interface Post {
  readonly at: number;
  /** A challenge, which stops counting once someone takes it up. */
  readonly game?: number;
}

/** Limits how many public messages one person can have the bot post in one channel. */
export class PublicPosts {
  private readonly recent = new QuickLRU<string, Post[]>({ maxSize: POSTERS_KEPT });

  constructor(private readonly clock: Clock) {}

  /** Counts a message, if there is room for one. */
  allows(poster: Poster, game?: number): boolean {
    if (poster.isAlone) return true;
    const posts = this.postsOf(poster);
    if (posts.length >= POSTS_PER_MINUTE) return false;
    this.recent.set(keyOf(poster), posts.concat({ at: this.clock.monotonic(), game }));
    return true;
  }

  /** The same, for a message that is of no use in private. */
  require(poster: Poster, game?: number): void {
    if (this.allows(poster, game)) return;
    const wait = (this.postsOf(poster)[0]?.at ?? 0) + MINUTE - this.clock.monotonic();
    throw new Refusal('too-many-posts', { limit: POSTS_PER_MINUTE, seconds: Math.ceil(wait / SECOND) });
  }

  takeUp(challenger: Omit<Poster, 'isAlone'>, game: number): void {
    const others = this.recent.get(keyOf(challenger))?.filter((post) => post.game !== game);
    if (others) this.recent.set(keyOf(challenger), others);
  }

  private postsOf(poster: Poster): Post[] {
    const isRecent = ({ at }: Post): boolean => at > this.clock.monotonic() - MINUTE;
    return this.recent.get(keyOf(poster))?.filter(isRecent) ?? [];
  }
}

function keyOf({ userId, channel }: Omit<Poster, 'isAlone'>): string {
  return `${userId} ${channel}`;
}
