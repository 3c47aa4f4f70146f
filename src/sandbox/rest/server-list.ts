import type { Server } from '../world/server.ts';
import type { World } from '../world/world.ts';

const SERVERS_PER_PAGE = 200;

/** The pages of `GET /users/@me/guilds`, in order of id. */
export class ServerList {
  readonly #world: World;
  #sorted: { id: bigint; server: Server }[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  page(query: URLSearchParams): object[] {
    this.#catchUp();
    const limit = Math.min(
      Number(query.get('limit') ?? SERVERS_PER_PAGE),
      SERVERS_PER_PAGE,
      this.#world.serversPerPage,
    );
    const page: object[] = [];
    for (let index = this.#firstAfter(BigInt(query.get('after') ?? 0)); page.length < limit; index++) {
      const server = this.#sorted[index]?.server;
      if (!server) break;
      const { id, name, botInstalled } = server;
      const permissions = String(server.permissionsOf(this.#world.botUser));
      if (botInstalled) page.push({ id, name, icon: null, owner: false, permissions, features: [] });
    }
    return page;
  }

  /** Servers are only ever added, so their number tells whether the order is current. */
  #catchUp(): void {
    const { servers } = this.#world;
    if (this.#sorted.length === servers.size) return;
    this.#sorted = Array.from(servers.values(), (server) => ({ id: BigInt(server.id), server }));
    this.#sorted.sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  #firstAfter(id: bigint): number {
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#sorted[middle]?.id ?? id) > id) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
