import { builtInRules, CLASSIC } from '../rules/built-in.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import type { App } from './app.ts';

export const SECONDS = { least: 10, usual: 60, most: 600 } as const;

/** A server's `/settings`. */
export interface Preferences {
  readonly rules: RuleSet;
  readonly seconds: number;
  readonly isSoloPrivate: boolean;
}

export function preferencesOf({ store }: App, server: string): Preferences {
  const chosen = store.preferences.get(server);
  return {
    rules: builtInRules(chosen?.rules ?? '') ?? CLASSIC,
    seconds: chosen?.seconds ?? SECONDS.usual,
    isSoloPrivate: chosen?.isSoloPrivate === 1,
  };
}

/** Null leaves a preference as it is. */
export function changePreferences(
  app: App,
  server: string,
  { rules, seconds, isSoloPrivate }: { [Name in keyof Preferences]: Preferences[Name] | null },
): Promise<Preferences> {
  return app.store.write(() => {
    app.store.preferences.change(server, {
      rules: rules?.id ?? null,
      seconds,
      isSoloPrivate: isSoloPrivate === null ? null : Number(isSoloPrivate),
    });
    return preferencesOf(app, server);
  });
}
