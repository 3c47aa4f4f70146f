import { STATUS_CODES } from 'node:http';
import type { RESTOptions, ResponseLike } from 'discord.js';
import { type Dispatcher, Headers, request } from 'undici';

/**
 * For discord.js's `makeRequest` option. Its own makes the same call, but gives each response a getter of its
 * own, through which V8 keeps the whole request in memory until the next full garbage collection.
 */
export const leanRequest: RESTOptions['makeRequest'] = async (url, init) =>
  new LeanResponse(await request(url, init as Parameters<typeof request>[1]));

class LeanResponse implements ResponseLike {
  readonly body: Dispatcher.ResponseData['body'];
  readonly headers: Headers;
  readonly status: number;

  constructor({ body, headers, statusCode }: Dispatcher.ResponseData) {
    this.body = body;
    this.headers = new Headers(headers as Record<string, string>);
    this.status = statusCode;
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  get statusText(): string {
    return STATUS_CODES[this.status] ?? '';
  }

  get bodyUsed(): boolean {
    return this.body.bodyUsed;
  }

  readonly arrayBuffer = (): Promise<ArrayBuffer> => this.body.arrayBuffer();
  readonly json = (): Promise<unknown> => this.body.json();
  readonly text = (): Promise<string> => this.body.text();
}
