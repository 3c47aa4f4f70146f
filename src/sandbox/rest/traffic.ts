import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../refusal.ts';
import type { World } from '../world/world.ts';
import { type Fault, Faults, type SeenRequest } from './faults.ts';
import { RateLimits } from './rate-limits.ts';
import { type RestRequest, readBodyInto, readHead } from './request.ts';
import type { Routes } from './routes.ts';

export interface LoggedRequest extends SeenRequest {
  /** 0 for a request that was left hanging. */
  readonly status: number;
  readonly code: number | null;
}

export interface LoggedRefusal {
  readonly method: string;
  readonly path: string;
  readonly status: number;
  readonly code: number;
  readonly detail: string;
}

interface Reply {
  status: number;
  code: number | null;
  body?: unknown;
  headers?: Record<string, string>;
}

/** Carries each HTTP request to its route and back, through latency, injected faults and rate limits, and keeps count. */
export class Traffic {
  readonly faults = new Faults();
  readonly limits: RateLimits;
  readonly requests: LoggedRequest[] = [];
  readonly refusals: LoggedRefusal[] = [];
  requestCount = 0;
  inFlight = 0;
  latencyMs = 0;
  readonly #world: World;
  readonly #routes: Routes;

  constructor(world: World, routes: Routes) {
    this.#world = world;
    this.#routes = routes;
    this.limits = new RateLimits(world.now);
  }

  async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    this.requestCount++;
    this.inFlight++;
    response.once('close', () => this.inFlight--);
    const request = readHead(incoming);
    const oneWayMs = this.latencyMs / 2;
    let fault: Fault | undefined;
    let reply: Reply;
    try {
      await readBodyInto(request, incoming, this.#world.ids);
      fault = this.faults.take(request);
      const delayMs = oneWayMs + (fault?.delayMs ?? 0);
      if (delayMs > 0) await sleep(delayMs, undefined, { ref: false });
      if (fault?.hold) await Promise.allSettled([fault.hold]);
      reply = this.#replyTo(request, fault);
    } catch (error) {
      // A client that died in mid-upload has asked for nothing.
      if (!incoming.complete) return;
      reply = this.#refuse(request, error);
    }
    const { method, path, body } = request;
    if (this.#world.keepHistory)
      this.requests.push({ method, path, body, status: reply.status, code: reply.code });
    if (fault?.hang) return;
    if (oneWayMs > 0) await sleep(oneWayMs, undefined, { ref: false });
    if (fault?.loseAnswer) response.socket?.resetAndDestroy();
    else send(response.setHeader('date', new Date(this.#world.now()).toUTCString()), reply);
  }

  #replyTo(request: RestRequest, fault: Fault | undefined): Reply {
    if (fault?.hang) return { status: 0, code: null };
    if (fault?.fail) {
      this.#routes.noteInjectedFailure(request, fault.fail.code);
      return injectedReply(fault.fail);
    }
    const { headers, rejection } = this.limits.admit(request);
    if (rejection) return { status: 429, code: null, body: rejection, headers };
    try {
      const body = this.#routes.answer(request);
      return { status: body === undefined ? 204 : 200, code: null, body, headers };
    } catch (error) {
      return { ...this.#refuse(request, error), headers };
    }
  }

  /** A bug in the stand-in is listed with the refusals too, where a test will see it. */
  #refuse({ method, path }: RestRequest, error: unknown): Reply {
    const { status, code, detail, body } =
      error instanceof Refusal
        ? error
        : { status: 500, code: 0, detail: String(error), body: { message: String(error), code: 0 } };
    this.refusals.push({ method, path, status, code, detail });
    return { status, code, body };
  }
}

function injectedReply({ status, code = 0, retryAfter = 0 }: NonNullable<Fault['fail']>): Reply {
  if (status !== 429) return { status, code, body: { message: 'Injected failure', code } };
  return {
    status,
    code,
    body: { message: 'You are being rate limited.', code, retry_after: retryAfter, global: false },
    headers: { 'retry-after': String(retryAfter), 'x-ratelimit-scope': 'user' },
  };
}

function send(response: ServerResponse, { status, body, headers }: Reply): void {
  if (body === undefined) response.writeHead(status, headers).end();
  else
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
