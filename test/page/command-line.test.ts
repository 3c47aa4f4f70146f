import { expect, it } from 'vitest';
import { slashCommands } from '../../src/sandbox/page/catalogue.ts';
import { readLine } from '../../src/sandbox/page/command-line.ts';
import { commands } from './sample-bot.ts';

const ada = { id: '1', name: 'Ada Lovelace' };
const read = (line, locale = 'en-US') => readLine(line, slashCommands(commands, locale), [ada]);

it.each([
  ['/count', 'count', {}],
  ['/say note: a b:c', 'say', { text: 'note: a b:c' }],
  ['/order soup 3', 'order soup', { bowls: 3 }],
  ['  / ORDER   Soup  Hot : yes BOWLS: 3 ', 'order soup', { hot: true, bowls: 3 }],
  [
    '/order soup 1 flavour:Green Pea size:very large',
    'order soup',
    { bowls: 1, flavour: 'Green Pea', size: 'xl' },
  ],
  ['/order soup 1 for:@ada lovelace', 'order soup', { bowls: 1, for: ada }],
])('reads %j', (line, name, options) => {
  expect(read(line)).toEqual({ name, options });
});

it('reads a translated name as well as the registered one', () => {
  expect(read('/bestellen suppe 2', 'de')).toEqual(read('/order soup 2', 'de'));
});

it.each([
  ['hello', 'The bot reads only commands'],
  ['/dance', 'There is no /dance command'],
  ['/order', 'Choose one of: /order soup.'],
  ['/count 3', '/count takes no options'],
  ['/order soup', 'bowls needs a value'],
  ['/order soup hot:true', 'bowls needs a value'],
  ['/order soup 1.5', 'bowls must be a whole number'],
  ['/order soup 0', 'bowls must be at least 1'],
  ['/order soup 1 colour:red', 'has no option “colour”'],
  ['/order soup bowl:1', 'has no option “bowl”'],
  ['/order soup bowls:1 bowls:2', 'bowls is given twice'],
  ['/order soup 1 size:huge', 'Choose from: Very large, Small.'],
  ['/order soup 1 hot:maybe', 'hot must be True or False'],
  ['/order soup 1 for:Zed', 'Nobody here is called “Zed”'],
])('explains what is wrong with %j', (line, reason) => {
  expect(() => read(line)).toThrow(reason);
});
