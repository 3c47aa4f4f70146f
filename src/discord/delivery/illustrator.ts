import QuickLRU from 'quick-lru';
import { type Clock, SECOND, within } from '../../app/clock.ts';
import { RateLimit } from '../../app/rate-limit.ts';
import type { Log } from '../../log.ts';
import type { Painter } from '../../pictures/painter.ts';
import type { Picture } from '../../pictures/picture.ts';
import type { Illustration, View } from '../views/view.ts';

export const PICTURES_PER_SECOND = 25;
export const LONGEST_QUEUE = 25;
/** Leaves half of Discord's 3 seconds for the upload, and for the text alone if that is refused. */
export const LONGEST_WAIT = 1.5 * SECOND;
const DIAGRAMS_KEPT = 100;

/** Adds a picture to a view when that can be done in time, and otherwise leaves the view as it is. */
export class Illustrator {
  private readonly rate: RateLimit;
  private readonly diagrams = new QuickLRU<string, Buffer>({ maxSize: DIAGRAMS_KEPT });
  private readonly queue = new Set<{ isLate: boolean }>();

  constructor(
    private readonly painter: Painter,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {
    this.rate = new RateLimit(clock, { burst: PICTURES_PER_SECOND, every: SECOND / PICTURES_PER_SECOND });
  }

  async illustrate(view: View, { picture, alt }: Illustration): Promise<View> {
    const png = await (picture.kind === 'rules' ? this.drawOnce(picture) : this.draw(picture));
    return png ? { ...view, image: { name: `${picture.kind}.png`, png, alt } } : view;
  }

  private async drawOnce(picture: Picture): Promise<Buffer | null> {
    const key = JSON.stringify(picture);
    const png = this.diagrams.get(key) ?? (await this.draw(picture));
    if (png) this.diagrams.set(key, png);
    return png;
  }

  private async draw(picture: Picture): Promise<Buffer | null> {
    if (!this.hasRoomFor(picture)) return null;
    const place = { isLate: false };
    this.queue.add(place);
    const drawing = this.painter
      .draw(picture)
      .catch((err) => {
        this.log.error({ err, picture: picture.kind }, 'A picture could not be drawn.');
        return null;
      })
      .finally(() => this.queue.delete(place));
    place.isLate = !(await within(this.clock, LONGEST_WAIT, drawing));
    return place.isLate ? null : drawing;
  }

  private hasRoomFor({ kind }: Picture): boolean {
    // Whatever queued behind a late picture would be late too.
    if (this.queue.size >= LONGEST_QUEUE || [...this.queue].some(({ isLate }) => isLate)) return false;
    // A bracket cannot be asked for again, so a run on stats cards must not use up its turn.
    return kind === 'bracket' || this.rate.allows('pictures');
  }
}
