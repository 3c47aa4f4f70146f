import { legible } from './lettering.ts';
import type { Bracket, BracketSlot } from './picture.ts';
import { type Point, Sheet } from './sheet.ts';
import { COLOUR, INNER_WIDTH, MARGIN, WIDTH } from './style.ts';

const TOP = 184;
const SLOT = 44;
const MATCH_STEP = 2 * SLOT + 18;
const GUTTER = 22;
const PODIUM = 104;
const NOTE = { size: 24, width: INNER_WIDTH, colour: COLOUR.faint } as const;

export function drawBracket(bracket: Bracket): Sheet {
  const { rounds, note } = bracket;
  const height = MATCH_STEP * 2 ** (rounds.length - 1);
  const width = (INNER_WIDTH + GUTTER) / rounds.length - GUTTER;
  const podiumTop = TOP + height + 12;
  const sheet = new Sheet(podiumTop + PODIUM + MARGIN + (note ? 36 : 0));
  sheet.heading(legible(bracket.title));
  sheet.text(bracket.subtitle, [MARGIN, 106], NOTE);

  rounds.forEach(({ label, matches }, round) => {
    const left = MARGIN + round * (width + GUTTER);
    const step = height / matches.length;
    sheet.text(label, [left, TOP - 20], { size: 24, width, colour: COLOUR.accent, isBold: true });
    matches.forEach((slots, index) => {
      const middle = TOP + step * (index + 0.5);
      if (round < rounds.length - 1) {
        const next = middle + (index % 2 ? -1 : 1) * (step / 2 - SLOT / 2);
        const isChampions = slots.some((slot) => slot.isChampion);
        drawLink(sheet, [left + width, middle], next, isChampions ? COLOUR.gold : COLOUR.rule);
      }
      for (const [seat, slot] of slots.entries())
        drawSlot(sheet, slot, [left, middle + (seat - 1) * SLOT], width, seat);
    });
  });
  drawPodium(sheet, bracket, podiumTop);
  if (note) sheet.text(note, [MARGIN, podiumTop + PODIUM + 32], NOTE);
  return sheet;
}

function drawLink(sheet: Sheet, [x, y]: Point, toY: number, colour: string): void {
  const elbow: Point[] = [
    [x, y],
    [x + GUTTER / 2, y],
    [x + GUTTER / 2, toY],
    [x + GUTTER, toY],
  ];
  sheet.line(elbow, colour, 3);
}

function drawSlot(sheet: Sheet, slot: BracketSlot, [left, top]: Point, width: number, seat: number): void {
  const { isThrough } = slot;
  const y = top + SLOT / 2;
  const corners = seat === 0 ? [10, 10, 0, 0] : [0, 0, 10, 10];
  sheet.box([left, top + seat, width, SLOT - 1], isThrough ? COLOUR.wash : COLOUR.panel, corners);
  const type = {
    size: 24,
    width: width - 48,
    colour: isThrough ? COLOUR.ink : COLOUR.faint,
    isBold: isThrough,
  };
  const taken = sheet.text(legible(slot.name), [left + 10, y], type);
  if (slot.isRemoved) sheet.rule([left + 7, y + 1], taken + 6, type.colour, 3);
  const mark: Point = [left + width - 20, y];
  if (slot.score !== null) sheet.text(`${slot.score}`, mark, { ...type, width: 30, align: 'centre' });
  else if (isThrough) sheet.tick(mark, COLOUR.ink);
  else if (slot.isOut) sheet.text('×', mark, { ...type, align: 'centre' });
}

function drawPodium(sheet: Sheet, { champion, verdict }: Bracket, top: number): void {
  sheet.box([MARGIN, top, INNER_WIDTH, PODIUM], champion ? COLOUR.gold : COLOUR.panel, 16);
  if (!champion) {
    const type = { size: 30, width: INNER_WIDTH - 40, isBold: true, align: 'centre' } as const;
    sheet.text(verdict, [WIDTH / 2, top + PODIUM / 2], type);
    return;
  }
  const type = { width: INNER_WIDTH - 128, colour: COLOUR.ground };
  sheet.disc([MARGIN + 54, top + PODIUM / 2], 38, COLOUR.ground);
  sheet.text('🏆', [MARGIN + 54, top + PODIUM / 2], { size: 44, width: 60, align: 'centre' });
  sheet.text(verdict, [MARGIN + 108, top + 28], { ...type, size: 24 });
  sheet.text(legible(champion), [MARGIN + 108, top + 68], { ...type, size: 40, isBold: true });
}
