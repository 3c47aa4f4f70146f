import { useEffect, useState } from 'preact/hooks';
import type { Answer, ChannelView, Requests } from '../protocol.ts';

export type Reply<Value> = { value: Value } | { error: string };

/** Sends a request as the viewer and resolves to its error, if it has one. */
export type Act = <Name extends Exclude<keyof Requests, 'suggest'>>(
  name: Name,
  body: Requests[Name],
) => Promise<string | undefined>;

export const unreachable = 'The demo is not answering. Is it still running in your terminal?';

export async function post<Name extends keyof Requests>(
  viewerId: string,
  name: Name,
  body: Requests[Name],
): Promise<Reply<Answer<Name>>> {
  try {
    const response = await fetch(`/api/${name}?as=${viewerId}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    return response.ok ? { value: await response.json() } : { error: await response.text() };
  } catch {
    return { error: unreachable };
  }
}

/** The channel as one person sees it, kept up to date. */
export function useChannel(as: string): { view: ChannelView | undefined; connected: boolean } {
  const [view, setView] = useState<ChannelView>();
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    let events: EventSource | undefined;
    // A browser allows six connections to one host, so hidden tabs give theirs up.
    const follow = (): void => {
      events?.close();
      if (document.hidden) return;
      events = new EventSource(`/api/events?${new URLSearchParams({ as })}`);
      events.onerror = () => setConnected(false);
      events.onmessage = (event) => {
        setView(JSON.parse(event.data));
        setConnected(true);
      };
    };
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => {
      events?.close();
      document.removeEventListener('visibilitychange', follow);
    };
  }, [as]);

  return { view, connected };
}
