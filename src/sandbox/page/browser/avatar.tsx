import type { VNode } from 'preact';

const colours = ['#4752c4', '#b8336a', '#1f7a4d', '#a85a00', '#7a45b8', '#11708a'];

export function Avatar({ name }: { name: string }): VNode {
  const letters = [...name];
  const sum = letters.reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  return (
    <span class="avatar" aria-hidden="true" style={{ background: colours[sum % colours.length] }}>
      {letters[0]?.toUpperCase()}
    </span>
  );
}
