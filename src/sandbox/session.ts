import { randomUUID } from 'node:crypto';
import { GatewayOpcodes } from 'discord-api-types/v10';
import type { WebSocket } from 'ws';
import type { Server } from './world/server.ts';
import { shardOf } from './world/snowflakes.ts';

/** How far behind a client may be, when its socket drops, and still resume. */
const REPLAY_WINDOW = 1000;

/** One shard's stream of numbered events, which outlives its socket so that it can be resumed. */
export class Session {
  readonly id = randomUUID();
  readonly shard: number;
  readonly shardCount: number;
  readonly intents: number;
  socket: WebSocket | null;
  #sequence = 0;
  #recent: string[] = [];

  constructor(socket: WebSocket, [shard, shardCount]: readonly [number, number], intents: number) {
    this.socket = socket;
    this.shard = shard;
    this.shardCount = shardCount;
    this.intents = intents;
  }

  carries(server: Server | null): boolean {
    return (server ? shardOf(server.id, this.shardCount) : 0) === this.shard;
  }

  dispatch(name: string, json: string): void {
    const frame = `{"op":${GatewayOpcodes.Dispatch},"t":"${name}","s":${++this.#sequence},"d":${json}}`;
    this.#recent.push(frame);
    if (!this.socket) return;
    this.socket.send(frame);
    if (this.#recent.length >= 2 * REPLAY_WINDOW) this.#recent = this.#recent.slice(-REPLAY_WINDOW);
  }

  /** Replays everything after `sequence`, unless that is out of reach. */
  resume(socket: WebSocket, sequence: number): boolean {
    const missed = this.#sequence - sequence;
    if (!(missed >= 0 && missed <= this.#recent.length)) return false;
    this.socket?.terminate();
    this.socket = socket;
    for (const frame of this.#recent.slice(this.#recent.length - missed)) socket.send(frame);
    this.dispatch('RESUMED', '{}');
    return true;
  }
}
