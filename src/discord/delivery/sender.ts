import {
  type APIMessage,
  type Client,
  type InternalRequest,
  MessageFlags,
  parseResponse,
  type RawFile,
  REST,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  RequestMethod,
  Routes,
  SnowflakeUtil,
} from 'discord.js';
import { SECOND } from '../../app/process/clock.ts';
import type { Log } from '../../log.ts';
import type { Trace } from '../views/drawing.ts';
import type { View } from '../views/view.ts';
import type { ApiHealth } from './api-health.ts';
import { editBody, newMessageBody } from './bodies.ts';
import { type Failure, failureOf } from './failures.ts';
import { leanRequest } from './lean-request.ts';

const LONGEST_REQUEST = 30 * SECOND;
const NO_CONTENT = 204;

export type Sent<T = unknown> =
  { readonly failure: null; readonly value: T } | { readonly failure: Failure; readonly value?: undefined };

export interface Credentials {
  readonly id: string;
  readonly token: string;
  /** Where it came from, whether or not the bot is in that server. */
  readonly server: string;
}

export function isEphemeral({ flags = 0 as MessageFlags }: APIMessage): boolean {
  return (flags & MessageFlags.Ephemeral) !== 0;
}

/** What may get through where Discord objected to this view. */
export function plainerView(view: View, failure: Failure | null): View | undefined {
  return failure === 'rejected' || failure === 'filtered' ? view.withoutUserText?.() : undefined;
}

/** Every message leaves through here. A failure is logged and returned, never thrown. */
export class Sender {
  failedRequests = 0;
  /**
   * For routes that an interaction's token opens. Discord exempts them from its 50 requests a second, where
   * the client would queue them, and the client would erase the bot's own token on their 401.
   */
  private readonly byToken: REST;

  constructor(
    private readonly client: Client,
    private readonly health: ApiHealth,
    private readonly log: Log,
  ) {
    this.byToken = new REST({
      ...client.rest.options,
      globalRequestsPerSecond: Infinity,
      makeRequest: leanRequest,
    });
  }

  stop(): void {
    this.byToken.clearHashSweeper();
    this.byToken.clearHandlerSweeper();
  }

  async callback(
    { id, token, server }: Credentials,
    body: object,
    withResponse = false,
  ): Promise<Sent<RESTPostAPIInteractionCallbackWithResponseResult>> {
    const sent = await this.request<RESTPostAPIInteractionCallbackWithResponseResult>({
      method: RequestMethod.Post,
      fullRoute: Routes.interactionCallback(id, token),
      query: withResponse ? new URLSearchParams({ with_response: 'true' }) : undefined,
      auth: false,
      body,
    });
    this.health.noteCallback(server, sent.failure);
    return sent;
  }

  editByToken(token: string, view: View): Promise<Sent<APIMessage>> {
    return this.changeByToken(RequestMethod.Patch, token, '@original', view);
  }

  /** An edit, or with no view a deletion. */
  changeByToken(
    method: RequestMethod,
    token: string,
    message: string,
    view?: View,
  ): Promise<Sent<APIMessage>> {
    return this.deliver(
      { method, fullRoute: Routes.webhookMessage(this.application, token, message), auth: false },
      view,
    );
  }

  followUp(token: string, view: View, flags = 0): Promise<Sent<APIMessage>> {
    const fullRoute = Routes.webhook(this.application, token);
    return this.deliver({ method: RequestMethod.Post, fullRoute, auth: false }, view, (shown) =>
      newMessageBody(shown, flags),
    );
  }

  whisperByToken(token: string, view: View): Promise<Sent<APIMessage>> {
    return this.followUp(token, view, MessageFlags.Ephemeral);
  }

  /** In a new private message, or added to one that this has made. */
  whisperFile(token: string, file: RawFile, to?: APIMessage): Promise<Sent<APIMessage>> {
    const attachments = [
      ...(to?.attachments ?? []).map(({ id }) => ({ id })),
      { id: '0', filename: file.name },
    ];
    const route = to
      ? { method: RequestMethod.Patch, fullRoute: Routes.webhookMessage(this.application, token, to.id) }
      : { method: RequestMethod.Post, fullRoute: Routes.webhook(this.application, token) };
    const body = { attachments, flags: to ? undefined : MessageFlags.Ephemeral };
    return this.request({ ...route, auth: false, body, files: [file] });
  }

  changeInChannel(method: RequestMethod, channel: string, message: string, view?: View): Promise<Sent> {
    return this.deliver({ method, fullRoute: Routes.channelMessage(channel, message) }, view);
  }

  postInChannel(channel: string, view: View, nonce: string): Promise<Sent<APIMessage>> {
    const fullRoute = Routes.channelMessages(channel);
    return this.deliver({ method: RequestMethod.Post, fullRoute }, view, (shown) => ({
      ...newMessageBody(shown),
      nonce,
      enforce_nonce: true,
    }));
  }

  /** The bot's own message with that button, among the next hundred from that time. Without Read Message History, none. */
  async findInChannel(channel: string, { since, button }: Trace): Promise<Sent<APIMessage | undefined>> {
    const after = String(SnowflakeUtil.generate({ timestamp: Math.floor(since) }));
    const sent = await this.request<APIMessage[]>({
      method: RequestMethod.Get,
      fullRoute: Routes.channelMessages(channel),
      query: new URLSearchParams({ after, limit: '100' }),
    });
    const isIt = ({ author, components }: APIMessage): boolean =>
      author.id === this.client.user?.id && JSON.stringify(components ?? []).includes(`"${button}"`);
    return sent.failure ? sent : { failure: null, value: sent.value.find(isIt) };
  }

  readChannel(channel: string): Promise<Sent> {
    return this.request({ method: RequestMethod.Get, fullRoute: Routes.channel(channel) });
  }

  /** It succeeds, and changes nothing, in a thread that the bot is in already. */
  joinThread(thread: string): Promise<Sent> {
    return this.request({ method: RequestMethod.Put, fullRoute: Routes.threadMembers(thread, '@me') });
  }

  get application(): string {
    return this.client.application?.id ?? '';
  }

  private async deliver<T>(route: InternalRequest, view?: View, bodyOf = editBody): Promise<Sent<T>> {
    // discord.js would otherwise repeat it for as long as it gets 429. AbortSignal.timeout would outlive it.
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), LONGEST_REQUEST).unref();
    const files = view?.image && [{ name: view.image.name, data: view.image.png, contentType: 'image/png' }];
    const sent = await this.request<T>({ ...route, body: view && bodyOf(view), files, signal: limit.signal });
    clearTimeout(timer);
    const plainer = view && plainerView(view, sent.failure);
    return plainer ? this.deliver(route, plainer, bodyOf) : sent;
  }

  private async request<T>(request: InternalRequest): Promise<Sent<T>> {
    try {
      const rest = request.auth === false ? this.byToken : this.client.rest;
      const response = await rest.queueRequest(request);
      this.health.noteRequest(null);
      // Most answers are empty, and reading even those has a cost.
      return {
        failure: null,
        value: (response.status === NO_CONTENT ? null : await parseResponse(response)) as T,
      };
    } catch (err) {
      const failure = failureOf(err);
      this.failedRequests++;
      this.health.noteRequest(failure);
      this.log[failure === 'rejected' ? 'error' : 'warn']({ err, failure }, 'A request to Discord failed.');
      return { failure };
    }
  }
}
