/** One emoji with its tone, tags and joined parts. Several times as quick as `\p{RGI_Emoji}`. */
export const EMOJI =
  /\p{RI}{2}|[#*\d]\ufe0f?\u20e3|\p{ExtPict}(?:\ufe0f|\p{EMod}|[\u{e0020}-\u{e007f}]|\u200d\p{ExtPict})*/gu;

/** What Discord turns into an emoji in a message, but not in a form. */
export const EMOJI_CODE = /<a?:\w+:\d+>|(?<![\p{L}\p{N}]):[a-z][\w\-+]*:/u;

const STANDARD = /^\p{RGI_Emoji}$/v;

/** The spelling that Discord accepts on a button, if there is one. */
export function standardEmoji(emoji: string): string | undefined {
  return [emoji, `${emoji}\ufe0f`, emoji.replace('\ufe0f', '')].find((form) => STANDARD.test(form));
}

export function withoutSkinTones(text: string): string {
  return text.replace(/\p{EMod}/gu, '');
}
