import { expect, it } from 'vitest';
import { readMarkdown } from '../../src/sandbox/page/markdown.ts';

const id = '100000000000000001';
const outline = (nodes) =>
  nodes
    .map((node) =>
      typeof node === 'string'
        ? node
        : `${node.kind}(${node.children ? outline(node.children) : node.seconds})`,
    )
    .join('');
const read = (source) => readMarkdown(source, (asked) => (asked === id ? '**Ada**' : undefined));

it.each([
  ['## Title\ntext\n-# small\n-# print', 'h2(Title)text\nsubtext(small)subtext(print)'],
  ['**1. a** b\n## 2. c\n> - d', 'strong(1. a) b\nh2(2. c)blockquote(item(d))'],
  ['a # b -# c - d', 'a # b -# c - d'],
  ['**b** *i* __u__ ~~s~~ ***both***', 'strong(b) em(i) u(u) s(s) em(strong(both))'],
  ['one\n\ntwo_three_four', 'one\n\ntwo_three_four'],
  ['`**a**` ```sh\n# b\n```', 'code(**a**) pre(# b)'],
  ['> quoted\n### After', 'blockquote(quoted\n)h3(After)'],
  ['- a\n  - **b**\n2. c', 'item(a)item(strong(b))item(c)'],
  ['1\\. a\n\\- b', '1. a\n- b'],
  ['[a](https://example.com) [b](javascript:c)', 'link(a) b'],
  [`<@${id}> <t:5:R> <t:99999999999999999>`, 'mention(@**Ada**) time(5) <t:99999999999999999>'],
])('reads %j', (source, expected) => {
  expect(outline(read(source))).toBe(expected);
});

it.each([`# **a** _b_ [c](https://example.com) <@${id}> @everyone \\ \`d\``, '> 👩‍👩‍👧 ✂️ ||e||'])(
  'shows %j as it is once its punctuation is escaped',
  (text) => {
    expect(read(text.replace(/[!-/:-@[-`{-~]/g, '\\$&'))).toEqual([text]);
  },
);
