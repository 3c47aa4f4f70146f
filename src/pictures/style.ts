/** Shown at about half size on a phone, so nothing is lettered much below 24 pixels. */
export const WIDTH = 720;
export const MARGIN = 28;
export const RIGHT = WIDTH - MARGIN;
export const INNER_WIDTH = WIDTH - 2 * MARGIN;

export const COLOUR = {
  ground: '#191c2e',
  panel: '#272b45',
  rule: '#4b5178',
  ink: '#f5f6ff',
  faint: '#aeb4d8',
  accent: '#8f9bff',
  wash: '#363c6b',
  gold: '#ffcf56',
  won: '#56dca4',
  lost: '#ff8080',
  drawn: '#9aa1c7',
} as const;

const HUES = [COLOUR.accent, COLOUR.gold, COLOUR.won, COLOUR.lost, '#62d2f5'];

export function hue(index: number): string {
  return HUES[index % HUES.length] ?? COLOUR.accent;
}
