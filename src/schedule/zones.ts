import { fold } from '../rules/fold.ts';

const LISTED = ['UTC', ...Intl.supportedValuesOf('timeZone').filter((zone) => zone.includes('/'))];
const REGIONS = [...new Set(LISTED.slice(1).map((zone) => zone.slice(0, zone.indexOf('/'))))];

const foldZone = (text: string): string =>
  fold(text)
    .replaceAll(' ', '_')
    .replace(/_?\/_?/g, '/');

/**
 * A zone by its name or its city. Abbreviations and offsets are refused: "EST" has no summer time, though
 * most who type it do.
 */
export function readZone(typed: string): string | null {
  const name = foldZone(typed);
  const listed = LISTED.find((zone) => `/${zone.toLowerCase()}`.endsWith(`/${name}`));
  // The list has one name for each zone, and that may be an old one, such as Asia/Calcutta.
  const names = name.includes('/') ? [name] : REGIONS.map((region) => `${region}/${name}`);
  return listed ?? names.map(knownAs).find((zone) => zone?.includes('/') && !zone.startsWith('Etc/')) ?? null;
}

export function zonesLike(typed: string): string[] {
  const part = foldZone(typed);
  const found = LISTED.filter((zone) => zone.toLowerCase().includes(part));
  const unlisted = found.length === 0 && readZone(typed);
  return unlisted ? [unlisted] : found;
}

function knownAs(timeZone: string): string | null {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}
