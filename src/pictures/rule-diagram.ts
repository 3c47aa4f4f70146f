import { drawable, legible } from './lettering.ts';
import type { RuleDiagram } from './picture.ts';
import { type Point, Sheet } from './sheet.ts';
import { COLOUR, hue, INNER_WIDTH, MARGIN, RIGHT, WIDTH } from './style.ts';

const HEADER = 140;
const NODE_RADIUS = 52;
/** For two lines of a name, above or below its throw. */
const NAME_ROOM = 76;

export function drawRuleDiagram(diagram: RuleDiagram): Sheet {
  const sheet = diagram.layout === 'arrows' ? drawArrows(diagram) : drawGrid(diagram);
  sheet.heading(legible(diagram.title));
  sheet.text(diagram.legend, [MARGIN, 106], { size: 24, width: INNER_WIDTH, colour: COLOUR.faint });
  return sheet;
}

function drawArrows({ throws, wins }: RuleDiagram): Sheet {
  const count = throws.length;
  const radius = count === 3 ? 190 : 220;
  // The first throw is at the top, and the ring stands on a side.
  const ring = throws.map((_, index): Point => {
    const angle = (2 * Math.PI * (index - (count % 2 ? 0 : 0.5))) / count;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  const heights = ring.map(([, y]) => y);
  const reach = NODE_RADIUS + NAME_ROOM;
  const middle = HEADER + reach - Math.min(...heights) - 4;
  const centres = ring.map(([x, y]): Point => [WIDTH / 2 + x, middle + y]);
  const sheet = new Sheet(Math.round(middle + Math.max(...heights) + reach + 16));

  for (const [winner, loser] of wins) {
    const [from, to] = [centres[winner], centres[loser]];
    if (from && to) drawArrow(sheet, from, to, hue(winner));
  }
  throws.forEach(({ name, emoji }, index) => {
    const [x, y] = centres[index] ?? [0, 0];
    sheet.disc([x, y], NODE_RADIUS, hue(index));
    sheet.disc([x, y], NODE_RADIUS - 5, COLOUR.panel);
    const face = drawable(emoji ?? '') || `${index + 1}`;
    sheet.text(face, [x, y], { size: 54, width: 80, isBold: true, align: 'centre' });

    const type = { size: 28, width: 196, isBold: true, align: 'centre' } as const;
    const lines = sheet.wrap(legible(name), type);
    const isAbove = y < middle;
    const first = isAbove ? y - NODE_RADIUS - 24 - 30 * (lines.length - 1) : y + NODE_RADIUS + 26;
    // A name on the ring's flank leans outwards, clear of the arrow that passes it.
    const lean = count === 5 && isAbove && index > 0 ? Math.sign(x - WIDTH / 2) * 40 : 0;
    for (const [row, line] of lines.entries()) sheet.text(line, [x + lean, first + 30 * row], type);
  });
  return sheet;
}

function drawArrow(sheet: Sheet, [x, y]: Point, [toX, toY]: Point, colour: string): void {
  const length = Math.hypot(toX - x, toY - y);
  const [dx, dy] = [(toX - x) / length, (toY - y) / length];
  const at = (along: number, aside = 0): Point => [x + dx * along - dy * aside, y + dy * along + dx * aside];
  const tip = length - NODE_RADIUS - 8;
  sheet.line([at(NODE_RADIUS), at(tip - 24)], colour, 6);
  sheet.polygon([at(tip), at(tip - 30, 14), at(tip - 30, -14)], colour);
}

function drawGrid({ throws, wins }: RuleDiagram): Sheet {
  const step = Math.min(56, Math.floor(420 / throws.length));
  const row = Math.max(38, step - 4);
  const left = RIGHT - 4 - step * throws.length;
  const emoji = throws.map((face) => drawable(face.emoji ?? ''));
  const top = HEADER + (emoji.some(Boolean) ? 68 : 34);
  const sheet = new Sheet(top + row * throws.length + MARGIN);
  const centre = (winner: number, loser: number): Point => [
    left + step * (loser + 0.5),
    top + row * (winner + 0.5),
  ];

  throws.forEach(({ name }, index) => {
    const [x, y] = centre(index, index);
    const number = { size: 24, width: 30, colour: COLOUR.accent, isBold: true, align: 'centre' } as const;
    // Two-digit numbers over narrow columns would run together in one colour.
    const narrow = { ...number, size: 19, colour: index % 2 ? COLOUR.ink : COLOUR.accent };
    const face = emoji[index] ?? '';
    if (index % 2 === 0) sheet.box([MARGIN, y - row / 2, INNER_WIDTH, row], COLOUR.panel, 8);
    sheet.text(`${index + 1}`, [x, top - 18], step < 34 ? narrow : number);
    sheet.text(face, [x, top - 52], { size: Math.min(30, step - 4), width: step, align: 'centre' });
    sheet.text(`${index + 1}`, [MARGIN + 22, y], number);
    sheet.text(`${face} ${legible(name)}`, [MARGIN + 46, y], { size: 26, width: left - MARGIN - 52 });
    for (const other of throws.keys()) if (other !== index) sheet.disc(centre(index, other), 3, COLOUR.rule);
    sheet.rule([x - 7, y], 14, COLOUR.faint, 3);
  });
  const side = Math.min(step, row) - 4;
  for (const win of wins) {
    const [x, y] = centre(...win);
    sheet.box([x - side / 2, y - side / 2, side, side], COLOUR.won, 6);
    sheet.tick([x, y], COLOUR.ground);
  }
  return sheet;
}
