import type { ServerResponse } from 'node:http';
import type { Person } from '../index.ts';
import { viewChannel } from './channel-view.ts';
import type { Stage } from './stage.ts';

/** Streams each open tab its own person's view, so a private reply never reaches anyone else's browser. */
export class LiveViews {
  readonly #stage: Stage;
  readonly #tabs = new Map<ServerResponse, { viewer: Person; sent: string }>();
  #isDue = false;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  add(viewer: Person, response: ServerResponse): void {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.on('close', () => this.#tabs.delete(response));
    response.on('drain', () => this.refresh());
    this.#tabs.set(response, { viewer, sent: '' });
    this.refresh();
  }

  /** A burst of changes is sent as one view. */
  refresh(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    setImmediate(() => {
      this.#isDue = false;
      for (const [response, tab] of this.#tabs) {
        if (response.writableNeedDrain) continue;
        const view = JSON.stringify(viewChannel(this.#stage, tab.viewer));
        if (view !== tab.sent) response.write(`data: ${view}\n\n`);
        tab.sent = view;
      }
    });
  }
}
