import { afterEach, beforeEach, expect } from 'vitest';
import { itInBrowser as it, openTab } from './browser.ts';
import { hostileName, startSampleBot } from './sample-bot.ts';

let bot: Awaited<ReturnType<typeof startSampleBot>>;
beforeEach(async () => {
  bot = await startSampleBot();
});
afterEach(() => bot.stop());

const suggestion = (tab, name) => tab.page.getByRole('listbox').getByRole('option', { name });

it('builds a command by tapping suggestions', async () => {
  const tab = await openTab(bot.url);
  await tab.page.getByText('Try /order soup.').waitFor();
  await tab.page.getByRole('button', { name: 'List commands' }).click();
  await suggestion(tab, '/order soup').click();
  await tab.page.keyboard.type('2 ');
  for (const name of [/^flavour/, /^green pea/, /^size/, /^Very large/, /^hot/, /^True/, /^for/, /^@Ben/]) {
    await suggestion(tab, name).click();
  }
  await tab.page.getByRole('button', { name: 'Send' }).click();
  const reply = await tab.sees(`bowls=2 flavour=green pea size=xl hot=true for=${bot.people[1].id}`);
  expect(await reply.innerText()).toContain('Ada used /order soup');
});

it('takes suggestions by Enter, Tab and the arrow keys', async () => {
  const tab = await openTab(bot.url);
  const { keyboard } = tab.page;
  await keyboard.insertText('/or');
  await suggestion(tab, '/order soup').waitFor();
  await keyboard.press('Enter');
  await keyboard.insertText('1 si');
  await suggestion(tab, /^size/).waitFor();
  await keyboard.press('Tab');
  await suggestion(tab, 'Small').waitFor();
  await keyboard.press('ArrowUp');
  await keyboard.press('Enter');
  expect(await tab.line.inputValue()).toBe('/order soup 1 size:Small ');
});

it('explains a mistake and keeps what was typed', async () => {
  const tab = await openTab(bot.url);
  await tab.run('/order soup 12');
  await tab.page.getByText('bowls must be at most 9.').waitFor();
  expect(await tab.line.inputValue()).toBe('/order soup 12');
});

it('says so when the bot does not answer', async () => {
  const tab = await openTab(bot.url);
  await tab.run('/ignore');
  await expect.poll(() => tab.page.getByRole('alert').allInnerTexts()).toContain('This interaction failed');
});

it('keeps the focus on a button through redraws', async () => {
  const tab = await openTab(bot.url);
  await tab.run('/count');
  await tab.sees('Count 0');
  for (const count of [1, 2]) {
    await tab.pressByKeyboard('More');
    await tab.sees(`Count ${count}`);
    expect(await tab.focused()).toBe('More');
  }
  expect(await tab.page.getByRole('button', { name: 'Locked' }).isDisabled()).toBe(true);
});

it('shows a private reply and its picture only to its owner, until dismissed', async () => {
  const [ada, ben] = [await openTab(bot.url), await openTab(bot.url, { as: 'ben' })];
  await ada.run('/secret');
  const secret = await ada.sees('Only you can see this · Dismiss');
  const picture = secret.getByRole('img', { name: 'A dot' });
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBe(1);

  await ada.run('/say in public');
  await ben.sees('in public');
  expect(await ben.page.content()).not.toContain('The password');
  const address = new URL(await picture.getAttribute('src'), bot.url);
  address.searchParams.set('as', 'Ben');
  expect((await fetch(address)).status).toBe(404);

  await ada.become('Ben');
  expect(await ada.messages.count()).toBe(1);
  await ada.become('Ada');
  await secret.getByRole('button', { name: 'Dismiss' }).click();
  await secret.waitFor({ state: 'detached' });
});

it('runs a user command, highlights the ping, and keeps a hostile name as text', async () => {
  const tab = await openTab(bot.url, { as: hostileName });
  await tab.page.getByRole('button', { name: 'People' }).click();
  await tab.page.locator('summary', { hasText: hostileName }).click();
  await tab.page.getByRole('button', { name: 'Apps › Wave' }).click();
  const wave = await tab.sees(`Hello @${hostileName}`);
  expect(await wave.innerText()).toContain(`${hostileName} used Wave`);
  expect(await tab.page.locator('img, strong').count()).toBe(0);
  expect(await wave.getAttribute('class')).toContain('pinged');
  expect(await tab.overflowing()).toEqual([]);
  await tab.become('Ben');
  expect(await wave.getAttribute('class')).not.toContain('pinged');
});

it('opens a prefilled form and submits it', async () => {
  const tab = await openTab(bot.url);
  await tab.run('/form');
  const dialog = tab.page.getByRole('dialog', { name: 'Name a dish' });
  expect(await dialog.getByLabel('Dish').inputValue()).toBe('Stew');
  expect(await tab.overflowing()).toEqual([]);
  await dialog.getByLabel('Recipe').fill('Boil it');
  await dialog.getByRole('button', { name: 'Submit' }).click();
  await tab.sees('Stew: Boil it');
  await dialog.waitFor({ state: 'detached' });
});

it('wraps long words and counts a relative time down', async () => {
  const tab = await openTab(bot.url);
  const long = 'f'.repeat(200);
  await tab.page.clock.setFixedTime(1_700_000_000_000);
  await tab.run(`/say # ${long}¶- \`${long}\`¶\`\`\`${long}\`\`\`<t:1700000030:R>`);
  await tab.sees('in 30 seconds');
  await tab.page.clock.setFixedTime(1_700_000_150_000);
  await tab.sees('2 minutes ago');
  expect(await tab.overflowing()).toEqual([]);
});

it("lists commands in the viewer's language, and runs the demo's own actions", async () => {
  const tab = await openTab(bot.url, { width: 1100 });
  await tab.page.getByLabel('Your Discord language').selectOption('de');
  await tab.line.fill('/');
  await suggestion(tab, '/bestellen suppe Eine Suppe').waitFor();
  await tab.page.getByRole('button', { name: 'Ring the bell' }).click();
  await expect.poll(() => tab.page.getByRole('status').innerText()).toBe('The bell rang.');
});
