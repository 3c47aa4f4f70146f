import { rulesExtended, SimpleMarkdown } from 'discord-markdown-parser';
import type { Markup } from './protocol.ts';

type Rule = NonNullable<(typeof rulesExtended)[string]>;
type Node = ReturnType<typeof parse>[number];

/** Resolves a mention's id to a name, if the page knows one. */
export type NameOf = (id: string) => string | undefined;

function lineRule(pattern: RegExp): Rule {
  return {
    order: 0,
    // `source` is whatever is left to parse, which may be the inside of some bold text.
    match: (source, { whole, inQuote }) => {
      const capture = pattern.exec(source);
      if (!capture) return null;
      const startsLine = inQuote ? whole.includes(`> ${capture[0]}`) : `\n${whole}`.endsWith(`\n${source}`);
      return startsLine ? capture : null;
    },
    parse: ([, indent, marker, rest = ''], parseNested, state) => ({
      indent,
      marker,
      content: parseNested(rest, state),
    }),
  };
}

// The library has no lists, and misses a heading or subtext that follows a quote.
const parse = SimpleMarkdown.parserFor({
  ...rulesExtended,
  heading: lineRule(/^()(#{1,3}) +([^\n]+)\n?/),
  subtext: lineRule(/^()(-#) +([^\n]+)\n?/),
  item: lineRule(/^( *)([-*]|\d{1,9}\.) +([^\n]+)\n?/),
});

function convert(node: Node, nameOf: NameOf): Markup[] {
  const children = Array.isArray(node.content) ? convertAll(node.content, nameOf) : [node.content ?? ''];
  const mention = (text: string): Markup[] => [{ kind: 'mention', children: [text] }];
  switch (node.type) {
    case 'br':
    case 'newline':
      return ['\n'];
    case 'twemoji':
      return [node.name];
    case 'emoji':
      return [`:${node.name}:`];
    case 'strong':
    case 'em':
    case 'subtext':
    case 'spoiler':
      return [{ kind: node.type, children }];
    case 'underline':
      return [{ kind: 'u', children }];
    case 'strikethrough':
      return [{ kind: 's', children }];
    case 'blockQuote':
      return [{ kind: 'blockquote', children }];
    case 'inlineCode':
      return [{ kind: 'code', children }];
    case 'codeBlock':
      return [{ kind: 'pre', children }];
    case 'heading':
      return [{ kind: node.marker === '#' ? 'h1' : node.marker === '##' ? 'h2' : 'h3', children }];
    case 'item':
      return [
        { kind: 'item', marker: node.marker.replace(/[-*]/, '•'), nested: node.indent !== '', children },
      ];
    case 'link':
    case 'url':
    case 'autolink':
      return /^https?:\/\//i.test(node.target) ? [{ kind: 'link', url: node.target, children }] : children;
    case 'timestamp': {
      const seconds = Number(node.timestamp);
      if (Number.isNaN(new Date(seconds * 1000).getTime())) return [`<t:${node.timestamp}>`];
      return [{ kind: 'time', seconds, format: node.format ?? 'f' }];
    }
    case 'user':
      return mention(`@${nameOf(node.id) ?? node.id}`);
    case 'role':
      return mention(`@${nameOf(node.id) ?? 'unknown-role'}`);
    case 'channel':
      return mention(`#${nameOf(node.id) ?? 'unknown'}`);
    case 'everyone':
    case 'here':
      return mention(`@${node.type}`);
    case 'slashCommand':
      return mention(`/${node.fullName}`);
    default:
      return children;
  }
}

/** The parser cuts text at every symbol, even inside an emoji, so neighbouring pieces are joined again. */
function convertAll(nodes: Node[], nameOf: NameOf): Markup[] {
  const joined: Markup[] = [];
  for (const piece of nodes.flatMap((node) => convert(node, nameOf))) {
    const last = joined.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') joined[joined.length - 1] = last + piece;
    else joined.push(piece);
  }
  return joined;
}

export function readMarkdown(source: string, nameOf: NameOf): Markup[] {
  const whole = source.trim();
  return convertAll(parse(whole, { inline: true, whole }), nameOf);
}
