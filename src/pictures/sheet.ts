import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { BOLD, EMOJI, REGULAR } from './fonts.ts';
import { drawable, ELLIPSIS, graphemes, isEmoji } from './lettering.ts';
import { COLOUR, INNER_WIDTH, MARGIN, WIDTH } from './style.ts';

export type Point = readonly [x: number, y: number];
export type Box = readonly [x: number, y: number, width: number, height: number];

export interface Type {
  readonly size: number;
  /** Text shrinks a little to fit, and is then clipped. */
  readonly width: number;
  readonly colour?: string;
  readonly isBold?: boolean;
  readonly align?: keyof typeof ALIGNMENT;
}

interface Run {
  readonly font: string;
  text: string;
}

const ALIGNMENT = { left: 0, centre: 0.5, right: 1 } as const;
const SHRINK_TO = 0.82;
/** From the middle of a capital down to its baseline, in ems. */
const BASELINE = 0.365;

/** A canvas with the few flat shapes that pictures are made of. All text goes through `drawable`. */
export class Sheet {
  private readonly pen: SKRSContext2D;

  constructor(height: number) {
    this.pen = createCanvas(WIDTH, height).getContext('2d');
    // Left alone, shaping would follow the machine's language.
    this.pen.lang = 'en';
    this.pen.lineCap = 'round';
    this.pen.lineJoin = 'round';
    this.box([0, 0, WIDTH, height], COLOUR.ground, 0);
    this.box([0, 0, WIDTH, 8], COLOUR.accent, 0);
  }

  png(): Buffer {
    return this.pen.canvas.encodeSync('png');
  }

  box(box: Box, colour: string, radius: number | number[] = 10): void {
    this.fill(colour, () => this.pen.roundRect(...box, radius));
  }

  disc([x, y]: Point, radius: number, colour: string): void {
    this.fill(colour, () => this.pen.arc(x, y, radius, 0, 2 * Math.PI));
  }

  polygon(points: readonly Point[], colour: string): void {
    this.fill(colour, () => this.trace(points));
  }

  line(points: readonly Point[], colour: string, thickness: number): void {
    this.pen.beginPath();
    this.trace(points);
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = thickness;
    this.pen.stroke();
  }

  tick([x, y]: Point, colour: string): void {
    const stroke: Point[] = [
      [x - 7, y],
      [x - 2, y + 6],
      [x + 7, y - 6],
    ];
    this.line(stroke, colour, 3.5);
  }

  rule([x, y]: Point, length: number, colour: string, thickness = 2): void {
    this.box([x, y - thickness / 2, length, thickness], colour, 0);
  }

  heading(text: string): void {
    this.text(text, [MARGIN, 58], { size: 40, width: INNER_WIDTH, isBold: true });
  }

  /** One line, whose middle is at the given height. Returns its width. */
  text(text: string, [x, y]: Point, type: Type): number {
    const letters = graphemes(drawable(text));
    const scale = Math.min(1, Math.max(SHRINK_TO, type.width / this.widthOf(letters, type)));
    const fitted = { ...type, size: Math.floor(type.size * scale * 4) / 4 };
    const shown = this.clip(letters, fitted);
    const width = this.widthOf(shown, fitted);
    let left = x - width * ALIGNMENT[type.align ?? 'left'];
    this.pen.fillStyle = type.colour ?? COLOUR.ink;
    for (const run of runsOf(shown, fitted)) {
      this.pen.font = run.font;
      this.pen.fillText(run.text, left, Math.round(y + fitted.size * BASELINE));
      left += this.pen.measureText(run.text).width;
    }
    return width;
  }

  /** The text as one line, or as two if it is too wide, broken at the space nearest its middle. */
  wrap(text: string, type: Type): string[] {
    const letters = graphemes(drawable(text));
    const fits = (count: number): boolean =>
      this.widthOf(letters.slice(0, count), type) * SHRINK_TO <= type.width;
    if (fits(letters.length)) return [text];
    let middle = Math.ceil(letters.length / 2);
    while (middle > 1 && !fits(middle)) middle--;
    const [cut = middle] = letters
      .flatMap((letter, index) => (letter === ' ' && fits(index) ? index : []))
      .sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
    return [letters.slice(0, cut).join(''), letters.slice(cut).join('')];
  }

  private clip(letters: string[], type: Type): string[] {
    let shown = letters;
    for (let kept = letters.length - 1; kept > 0 && this.widthOf(shown, type) > type.width + 1; kept--) {
      if (letters[kept - 1] !== ' ') shown = [...letters.slice(0, kept), ELLIPSIS];
    }
    return shown;
  }

  private widthOf(letters: readonly string[], type: Type): number {
    return runsOf(letters, type).reduce((sum, { font, text }) => {
      this.pen.font = font;
      return sum + this.pen.measureText(text).width;
    }, 0);
  }

  private trace(points: readonly Point[]): void {
    for (const point of points) this.pen.lineTo(...point);
  }

  private fill(colour: string, trace: () => void): void {
    this.pen.beginPath();
    trace();
    this.pen.fillStyle = colour;
    this.pen.fill();
  }
}

/** Each run names the one font that has its glyphs. */
function runsOf(letters: readonly string[], { size, isBold }: Type): Run[] {
  const runs: Run[] = [];
  for (const letter of letters) {
    const font = `${size}px ${(isEmoji(letter) ? EMOJI : isBold ? BOLD : REGULAR).family}`;
    const last = runs.at(-1);
    if (last?.font === font) last.text += letter;
    else runs.push({ font, text: letter });
  }
  return runs;
}
