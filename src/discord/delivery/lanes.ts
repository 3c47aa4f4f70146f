import type { Clock } from '../../app/clock.ts';
import type { Tasks } from '../../app/tasks.ts';

/** How long a press may wait to carry its own drawing. */
const PATIENCE = 800;
const STUCK = 5000;

/** Reads the state when it is called, so whatever is sent is the newest. */
type Draw = () => Promise<unknown>;

export interface Press {
  /** Answers the press with the drawing. */
  readonly update: Draw;
  /** Answers it without one. */
  readonly acknowledge: () => Promise<unknown>;
  /** Draws after an acknowledgement. */
  readonly edit: Draw;
}

interface Turn {
  readonly draw: Draw;
  /** Called when a later press takes this turn's place. */
  readonly giveWay?: () => void;
}

interface Lane {
  /** When the drawing that is on its way set off. */
  readonly since: number;
  next: Turn | null;
}

/**
 * One drawing of a message is on its way at a time, so an older one never lands on a newer.
 * At most one more waits behind it: since each shows the newest state, the rest are merged into that.
 */
export class Lanes {
  private readonly lanes = new Map<string, Lane>();

  constructor(
    private readonly clock: Clock,
    private readonly tasks: Tasks,
  ) {}

  isBusy(message: string): boolean {
    return this.lanes.has(message);
  }

  /** Whether one drawing has been on its way for far longer than a request takes. */
  isStuck(message: string): boolean {
    return this.clock.now() - (this.lanes.get(message)?.since ?? Infinity) > STUCK;
  }

  edit(message: string, draw: Draw): void {
    const lane = this.lanes.get(message);
    if (lane) lane.next ??= { draw };
    else this.drive(message, { draw });
  }

  press(message: string, press: Press): void {
    const lane = this.lanes.get(message);
    if (lane) {
      lane.next?.giveWay?.();
      lane.next = this.waitingTurn(press);
    } else this.drive(message, { draw: press.update });
  }

  private waitingTurn(press: Press): Turn {
    let acknowledged: Promise<unknown> | null = null;
    const giveWay = (): void => {
      stopWaiting();
      const acknowledging = acknowledged ?? press.acknowledge();
      acknowledged = acknowledging;
      this.tasks.start(() => acknowledging);
    };
    const stopWaiting = this.clock.after(PATIENCE, giveWay);
    const draw: Draw = () => {
      stopWaiting();
      return acknowledged ? acknowledged.then(press.edit) : press.update();
    };
    return { draw, giveWay };
  }

  private drive(message: string, turn: Turn): void {
    const lane: Lane = { since: this.clock.now(), next: null };
    this.lanes.set(message, lane);
    this.tasks.start(async () => {
      try {
        await turn.draw();
      } finally {
        if (lane.next) this.drive(message, lane.next);
        else this.lanes.delete(message);
      }
    });
  }
}
