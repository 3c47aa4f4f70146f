import type { Proof } from '../../app/games/proof.ts';
import type { Say } from '../../i18n/language.ts';
import { bold, code, heading, small } from './markdown.ts';
import { card, type Line, link, type View } from './view.ts';

/** Someone else's calculator, which runs in the browser. What follows the # is not sent to its server. */
const CALCULATOR = "https://gchq.github.io/CyberChef/#recipe=SHA2('256',64,160)&input=";

export function proofView(proofs: readonly Proof[], say: Say): View {
  const opened = proofs.find(({ opening }) => opening !== null)?.opening;
  const check =
    opened && CALCULATOR + encodeURIComponent(Buffer.from(opened).toString('base64').replace(/=+$/, ''));
  return card({
    lines: [
      heading(say('proof.title')),
      say('proof.how'),
      ...proofs.flatMap((proof) => proofLines(proof, say)),
    ],
    buttons: check ? [[link(say('button.check'), check)]] : [],
  });
}

function proofLines({ of, round, seal, opening }: Proof, say: Say): Line[] {
  return [
    `\n${bold(say(`proof.${of}`, { round }))}`,
    say('proof.seal', { seal: code(seal) }),
    opening
      ? say('proof.opened', { opening: code(opening) })
      : of !== 'unplayed' && small(say(`proof.${of}-shut`)),
  ];
}
