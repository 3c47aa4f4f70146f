import { ButtonStyle } from 'discord.js';
import type { Say } from '../../i18n/language.ts';
import { listed } from '../../i18n/wording.ts';
import type { SoloGame } from '../../match/game.ts';
import type { Match } from '../../match/match.ts';
import { isClearlyBeaten, type Tell } from '../../opponents/tell.ts';
import { numbered } from './board.ts';
import { shortcuts } from './buttons.ts';
import { heading, small } from './markdown.ts';
import { tallyPhrase } from './match-lines.ts';
import { mention, type NameOf, namesOf } from './names.ts';
import { throwPhrase } from './phrases.ts';
import { type Button, button, card, type View } from './view.ts';

export function tellView({ id: game, match }: SoloGame, tell: Tell | null, say: Say): View {
  return card({
    lines: [tellSentence(match, tell, say), small(say('reader.remembers'))],
    buttons: [
      [
        button(say('button.rematch'), { kind: 'tell-rematch', game }, ButtonStyle.Primary),
        button(say('button.share'), { kind: 'share', game }),
        eraseButton(say),
      ],
    ],
  });
}

export function sharedTellView({ player, match }: SoloGame, tell: Tell | null, say: Say): View {
  const draw = (shown: Match, nameOf: NameOf): View =>
    card({
      lines: [
        heading(`🔮 ${say('reader.said-to', { name: nameOf(player) })}`),
        `> ${tellSentence(shown, tell, say)}`,
        small(tallyPhrase(shown, say)),
      ],
      buttons: [shortcuts(['reader'], say)],
    });
  return {
    ...draw(match, namesOf([player])),
    withoutUserText: () => draw({ ...match, rules: numbered(match.rules) }, mention),
  };
}

export function eraseButton(say: Say): Button {
  return button(say('button.erase'), { kind: 'erase' });
}

function tellSentence({ rules, score }: Match, tell: Tell | null, say: Say): string {
  if (!tell) return say(isClearlyBeaten(score) ? 'tell.unnamed' : 'tell.none');
  const throws = tell.throws.map((id) => throwPhrase(rules, id, say));
  const [first = '', then = '', last = ''] = throws;
  const { count, of, back = 0 } = tell;
  return say(`tell.${tell.habit}`, { first, then, last, throws: listed(throws, say), back, count, of });
}
