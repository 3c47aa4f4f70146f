import {
  type Client,
  type InternalRequest,
  MessageFlags,
  type RawFile,
  REST,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  RequestMethod,
  Routes,
} from 'discord.js';
import type { Log } from '../../log.ts';
import { componentsOf, type View } from '../views/view.ts';
import { type Failure, failureOf } from './failures.ts';
import type { Link } from './link.ts';

export type Sent<T = unknown> =
  { readonly failure: null; readonly value: T } | { readonly failure: Failure; readonly value?: undefined };

export interface Credentials {
  readonly id: string;
  readonly token: string;
}

export function messageBody(view: View, flags = 0): object {
  return {
    components: componentsOf(view),
    attachments: view.image && [{ id: '0', filename: view.image.name, description: view.image.alt }],
    flags: MessageFlags.IsComponentsV2 | flags,
    // An edit forgets the earlier setting, so it goes with every body.
    allowed_mentions: { parse: [], users: view.pings },
  };
}

export function filesOf({ image }: View): RawFile[] | undefined {
  return image && [{ name: image.name, data: image.png, contentType: 'image/png' }];
}

/** What may get through where this view did not: the same without its picture, then without people's text. */
export function plainerView(view: View, failure: Failure | null): View | undefined {
  if (view.image && (failure === 'rejected' || failure === 'not-permitted'))
    return { ...view, image: undefined };
  return failure === 'rejected' ? view.withoutUserText?.() : undefined;
}

/**
 * Every message leaves through here. A failure is logged and returned, never thrown.
 */
export class Sender {
  failedRequests = 0;
  /**
   * For routes that an interaction's token opens. Discord exempts them from its 50 requests a second, where
   * the client would queue them, and the client would erase the bot's own token on their 401.
   */
  private readonly byToken: REST;

  constructor(
    private readonly client: Client,
    private readonly link: Link,
    private readonly log: Log,
  ) {
    this.byToken = new REST({ ...client.rest.options, globalRequestsPerSecond: Infinity });
  }

  stop(): void {
    this.byToken.clearHashSweeper();
    this.byToken.clearHandlerSweeper();
  }

  async callback(
    { id, token }: Credentials,
    body: object,
    withResponse = false,
    files?: RawFile[],
  ): Promise<Sent<RESTPostAPIInteractionCallbackWithResponseResult>> {
    const report = this.link.watchCallback();
    const sent = await this.request<RESTPostAPIInteractionCallbackWithResponseResult>({
      method: RequestMethod.Post,
      fullRoute: Routes.interactionCallback(id, token),
      query: withResponse ? new URLSearchParams({ with_response: 'true' }) : undefined,
      auth: false,
      body,
      files,
    });
    report(sent.failure);
    return sent;
  }

  editByToken(token: string, view: View): Promise<Sent> {
    const fullRoute = Routes.webhookMessage(this.client.application?.id ?? '', token);
    return this.deliver({ method: RequestMethod.Patch, fullRoute, auth: false }, view);
  }

  whisperByToken(token: string, view: View): Promise<Sent> {
    const fullRoute = Routes.webhook(this.client.application?.id ?? '', token);
    return this.request({
      method: RequestMethod.Post,
      fullRoute,
      auth: false,
      body: messageBody(view, MessageFlags.Ephemeral),
    });
  }

  whisperFile(token: string, file: RawFile): Promise<Sent> {
    const fullRoute = Routes.webhook(this.client.application?.id ?? '', token);
    const body = { flags: MessageFlags.Ephemeral, attachments: [{ id: '0', filename: file.name }] };
    return this.request({ method: RequestMethod.Post, fullRoute, auth: false, body, files: [file] });
  }

  editInChannel(channel: string, message: string, view: View): Promise<Sent> {
    const fullRoute = Routes.channelMessage(channel, message);
    return this.deliver({ method: RequestMethod.Patch, fullRoute }, view);
  }

  /** Discord posts one message per nonce, so a retry after a lost answer or a restart makes no second. */
  postInChannel(channel: string, view: View, nonce: string): Promise<Sent<{ id: string }>> {
    const fullRoute = Routes.channelMessages(channel);
    return this.deliver({ method: RequestMethod.Post, fullRoute }, view, { nonce, enforce_nonce: true });
  }

  private async deliver<T>(route: InternalRequest, view: View, extras: object = {}): Promise<Sent<T>> {
    const body = { ...messageBody(view), ...extras };
    const sent = await this.request<T>({ ...route, body, files: filesOf(view) });
    const plainer = plainerView(view, sent.failure);
    return plainer ? this.deliver(route, plainer, extras) : sent;
  }

  private async request<T>(request: InternalRequest): Promise<Sent<T>> {
    try {
      const rest = request.auth === false ? this.byToken : this.client.rest;
      const value = (await rest.request(request)) as T;
      this.link.reportRequest(null);
      return { failure: null, value };
    } catch (err) {
      const failure = failureOf(err);
      this.failedRequests++;
      this.link.reportRequest(failure);
      this.log[failure === 'rejected' ? 'error' : 'warn']({ err, failure }, 'A request to Discord failed.');
      return { failure };
    }
  }
}
