import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, afterEach, expect, it } from 'vitest';
import { Tab } from './tab.ts';

const flags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function isExecutable(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

const { CHROMIUM_PATH, PATH = '', CI } = process.env;
const onPath = PATH.split(delimiter).flatMap((folder) =>
  ['chromium', 'chromium-browser'].map((name) => join(folder, name)),
);
const executablePath = (CHROMIUM_PATH ? [CHROMIUM_PATH] : onPath).find(isExecutable);
const missing = CHROMIUM_PATH
  ? `CHROMIUM_PATH (${CHROMIUM_PATH}) is not a program`
  : 'there is no chromium on PATH, and CHROMIUM_PATH is not set';

if (!executablePath) {
  if (CI === 'true') throw new Error(`The browser tests cannot run: ${missing}.`);
  process.stderr.write(`Skipping the browser tests: ${missing}.\n`);
}

/** `it`, for a test that needs Chromium. */
export const itInBrowser = it.runIf(executablePath);

let browser: Promise<Browser> | undefined;
const tabs: Tab[] = [];

/** Opens the page, by default at a phone's width. The tab closes when the test ends. */
export async function openTab(
  url: string,
  { as = '', width = 360, height = 740, dark = true, scale = 1 } = {},
) {
  browser ??= chromium.launch({ executablePath, args: flags });
  const page = await (await browser).newPage({
    viewport: { width, height },
    deviceScaleFactor: scale,
    colorScheme: dark ? 'dark' : 'light',
  });
  page.setDefaultTimeout(15_000);
  const tab = new Tab(page);
  tabs.push(tab);
  await page.goto(`${url}?${new URLSearchParams({ as })}`);
  await tab.line.waitFor();
  return tab;
}

afterEach(async () => {
  const used = tabs.splice(0);
  const errors = used.flatMap((tab) => tab.errors);
  await Promise.all(used.map((tab) => tab.page.close()));
  expect(errors).toEqual([]);
});

afterAll(async () => (await browser)?.close());
