import type { Say } from '../../i18n/language.ts';
import { bold, card, code, heading, type View } from './view.ts';

export function helpView(say: Say): View {
  return card({
    lines: [
      heading(say('help.title')),
      say('help.commands'),
      `\n${bold(say('help.seal-title'))}`,
      say('help.seal'),
      code(`printf %s '${say('help.opened-text')}' | sha256sum`),
    ],
  });
}
