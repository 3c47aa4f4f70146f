import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';
import { openSync } from 'fontkit';

export interface Face {
  readonly family: string;
  has(text: string): boolean;
  /** Whether it draws the whole text as one glyph. */
  joins(text: string): boolean;
}

function load(family: string, file: string): Face {
  const path = createRequire(import.meta.url).resolve(file);
  const font = openSync(path);
  if (!('characterSet' in font) || !GlobalFonts.registerFromPath(path, family))
    throw new Error(`${path} is not a usable font.`);
  return {
    family,
    joins: (text) => font.layout(text).glyphs.length === 1,
    has: (text) => [...text].every((character) => font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0)),
  };
}

export const REGULAR: Face = load('Regular', '@expo-google-fonts/m-plus-1p/500Medium/MPLUS1p_500Medium.ttf');
export const BOLD: Face = load('Strong', '@expo-google-fonts/m-plus-1p/700Bold/MPLUS1p_700Bold.ttf');
export const EMOJI: Face = load('Twemoji', 'twemoji-colr-font/twemoji.woff2');
