import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { extname, join } from 'node:path';
import { packagePath } from '../../package-path.ts';

export interface Asset {
  type: string;
  body: Buffer;
}

const folders = ['src/sandbox/page/static', 'dist/src/sandbox/page/browser'];
const modules = ['preact', 'preact/hooks', 'preact/jsx-runtime'];

const types: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** Every file of the page, by address. Read once, so that no request ever names a path on disk. */
export async function loadAssets(): Promise<Map<string, Asset>> {
  const assets = new Map<string, Asset>();
  const add = async (address: string, path: string): Promise<void> => {
    const type = types[extname(path)] ?? 'text/javascript; charset=utf-8';
    assets.set(address, { type, body: await readFile(path) });
  };
  for (const folder of folders.map((path) => packagePath(path))) {
    for (const name of await readdir(folder))
      await add(name === 'index.html' ? '/' : `/${name}`, join(folder, name));
  }
  for (const name of modules) await add(`/modules/${name}`, createRequire(import.meta.url).resolve(name));
  return assets;
}

export function contentSecurityPolicy(assets: Map<string, Asset>): string {
  // An import map has to be inline, and browsers hash it with its line endings normalised.
  const html = String(assets.get('/')?.body).replaceAll('\r\n', '\n');
  const importMap = /<script type="importmap">(.*?)<\/script>/s.exec(html)?.[1] ?? '';
  return [
    "default-src 'none'",
    `script-src 'self' 'sha256-${createHash('sha256').update(importMap).digest('base64')}'`,
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ');
}
