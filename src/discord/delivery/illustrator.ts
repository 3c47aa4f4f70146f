import PQueue from 'p-queue';
import QuickLRU from 'quick-lru';
import type { Log } from '../../log.ts';
import type { Painter } from '../../pictures/painter.ts';
import type { Picture } from '../../pictures/picture.ts';
import type { Illustration, View } from '../views/view.ts';

/** Some seconds of drawing. */
export const LONGEST_QUEUE = 200;
const DIAGRAMS_KEPT = 100;

/** Adds a picture to a message whose text is already out, so that neither drawing nor uploading can make that late. */
export class Illustrator {
  private readonly diagrams = new QuickLRU<string, Buffer>({ maxSize: DIAGRAMS_KEPT });
  private readonly queue = new PQueue({ concurrency: 1 });

  constructor(
    private readonly painter: Painter,
    private readonly log: Log,
  ) {}

  async follow(
    view: View,
    { picture, alt }: Illustration,
    edit: (whole: View) => Promise<unknown>,
  ): Promise<void> {
    const png = await (picture.kind === 'rules' ? this.drawOnce(picture) : this.draw(picture));
    // If Discord objects to this edit, the text stays as it is.
    if (png) await edit({ components: view.components, image: { name: `${picture.kind}.png`, png, alt } });
  }

  private async drawOnce(picture: Picture): Promise<Buffer | null> {
    const key = JSON.stringify(picture);
    const png = this.diagrams.get(key) ?? (await this.draw(picture));
    if (png) this.diagrams.set(key, png);
    return png;
  }

  private async draw(picture: Picture): Promise<Buffer | null> {
    // A bracket cannot be asked for again, so a run on stats cards must not take its place.
    const isBracket = picture.kind === 'bracket';
    if (this.queue.size + this.queue.pending >= LONGEST_QUEUE && !isBracket) {
      this.log.warn({ picture: picture.kind }, 'A picture was left out, since too many are waiting.');
      return null;
    }
    return this.queue
      .add(() => this.painter.draw(picture), { priority: Number(isBracket) })
      .catch((err: unknown) => {
        this.log.error({ err, picture: picture.kind }, 'A picture could not be drawn.');
        return null;
      });
  }
}
