import { type ComponentChild, h, type VNode } from 'preact';
import type { Markup } from '../protocol.ts';
import { Timestamp } from './timestamp.tsx';

function draw(node: Markup): ComponentChild {
  if (typeof node === 'string') return node;
  if (node.kind === 'time') return <Timestamp seconds={node.seconds} format={node.format} />;
  const children = node.children.map(draw);
  switch (node.kind) {
    case 'link':
      return (
        <a href={node.url} target="_blank" rel="noreferrer">
          {children}
        </a>
      );
    case 'item':
      return (
        <div class={node.nested ? 'item nested' : 'item'}>
          <span class="marker">{node.marker}</span>
          <div>{children}</div>
        </div>
      );
    case 'subtext':
      return <small>{children}</small>;
    case 'mention':
      return <bdi class="mention">{children}</bdi>;
    case 'spoiler':
      return (
        <button type="button" class="spoiler">
          {children}
        </button>
      );
    default:
      return h(node.kind, null, children);
  }
}

export function Text({ markup }: { markup: Markup[] }): VNode {
  return <div class="text">{markup.map(draw)}</div>;
}
