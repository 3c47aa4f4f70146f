import { type ChildProcess, fork } from 'node:child_process';
import { extname } from 'node:path';
import type { Picture } from './picture.ts';

export interface Painter {
  /** Resolves to a PNG. */
  draw(picture: Picture): Promise<Buffer>;
}

interface Order {
  resolve(png: Buffer): void;
  reject(reason: unknown): void;
}

const EXTENSION = extname(import.meta.url);
const HUNG_AFTER_MS = 30_000;

/**
 * Draws in a process of its own, so that native code can neither hold up the bot nor crash it.
 * The process starts with the first picture, and again with the next one if it has ended.
 */
export class ProcessPainter implements Painter {
  private child: ChildProcess | null = null;
  private readonly orders: Order[] = [];
  private watchdog: NodeJS.Timeout | undefined;

  get pid(): number | undefined {
    return this.child?.pid;
  }

  draw(picture: Picture): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.child ??= this.start();
      this.child.send(picture);
      if (this.orders.push({ resolve, reject }) === 1) this.watch();
    });
  }

  private start(): ChildProcess {
    const child = fork(new URL(`painter-process${EXTENSION}`, import.meta.url), {
      // The tests run the source, which Node.js 20 cannot read unaided.
      execArgv: EXTENSION === '.ts' ? ['--import', 'jiti/register'] : [],
      env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: '1' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.on('message', (answer) => {
      if (child !== this.child) return;
      const order = this.orders.shift();
      if (Buffer.isBuffer(answer)) order?.resolve(answer);
      else order?.reject(answer);
      this.watch();
    });
    child.on('error', (error) => this.dismiss(child, error));
    child.on('exit', (code, signal) =>
      this.dismiss(child, new Error(`The drawing process ended with ${signal ?? code}.`)),
    );
    // Only the watchdog of an open order keeps the bot's process alive.
    child.unref();
    child.channel?.unref();
    return child;
  }

  private watch(): void {
    const { child } = this;
    clearTimeout(this.watchdog);
    if (!child || this.orders.length === 0) return;
    const giveUp = (): void => this.dismiss(child, new Error('The drawing process hung.'));
    this.watchdog = setTimeout(giveUp, HUNG_AFTER_MS);
  }

  private dismiss(child: ChildProcess, reason: Error): void {
    if (child !== this.child) return;
    this.child = null;
    child.kill('SIGKILL');
    for (const { reject } of this.orders.splice(0)) reject(reason);
  }
}
