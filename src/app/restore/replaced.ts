import type { Player } from '../../match/game.ts';
import { isErased } from '../../match/person.ts';
import { kindOf, type SubjectKind, type Tables } from '../../store/store.ts';
import { idOf, type Subject } from '../../store/subject.ts';
import { callKindOf } from '../../store/tables/messages.ts';
import { enrol, type Writing } from '../app.ts';

/** The database that a restore replaces, which knows what the bot has done in Discord since the backup. */
export class Replaced {
  /** The servers that it has data of. Any other is left as the backup has it. */
  readonly servers: ReadonlySet<string>;
  private readonly players = new Map<number, Player>();

  constructor(
    private readonly app: Writing,
    readonly tables: Tables,
    /** The backup holds all that happened before this time. */
    readonly since: number,
  ) {
    this.servers = new Set(tables.departures.knownServers());
  }

  /** One of its players, as the backup numbers them. They are added if they have come since. */
  player(server: string, id: number): Player {
    const known = this.players.get(id);
    if (known) return known;
    const { store } = this.app;
    const person = this.tables.players.get(id);
    const player = store.players.find(server, person.userId) ?? enrol(this.app, server, person);
    if (isErased(person)) store.erasure.erase(player.id);
    this.players.set(id, player);
    return player;
  }

  /** Those of one kind that are running in the backup. */
  running(kind: SubjectKind): number[] {
    return this.app.store.deadlines
      .all()
      .flatMap(({ subject }) => (kindOf(subject) === kind ? idOf(subject) : []));
  }

  /** Takes over where a subject's messages are, and has them drawn. Calls that were owed are not. */
  carryMessages(subject: Subject): void {
    const { messages, outdated } = this.app.store;
    for (const slot of this.tables.messages.slots(subject)) {
      const message = this.tables.messages.find(subject, slot);
      if (message && !callKindOf(slot)) messages.setAddress(message, message);
    }
    outdated.mark(subject);
  }
}
