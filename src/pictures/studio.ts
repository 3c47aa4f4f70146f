import { type ChildProcess, fork } from 'node:child_process';
import { extname } from 'node:path';
import type { Picture } from './picture.ts';

export interface Studio {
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
export class ProcessStudio implements Studio {
  private painter: ChildProcess | null = null;
  private readonly orders: Order[] = [];
  private watchdog: NodeJS.Timeout | undefined;

  get pid(): number | undefined {
    return this.painter?.pid;
  }

  draw(picture: Picture): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.painter ??= this.start();
      this.painter.send(picture);
      if (this.orders.push({ resolve, reject }) === 1) this.watch();
    });
  }

  private start(): ChildProcess {
    const painter = fork(new URL(`painter${EXTENSION}`, import.meta.url), {
      // The tests run the source, which Node.js 20 cannot read unaided.
      execArgv: EXTENSION === '.ts' ? ['--import', 'jiti/register'] : [],
      env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: '1' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    painter.on('message', (answer) => {
      if (painter !== this.painter) return;
      const order = this.orders.shift();
      if (Buffer.isBuffer(answer)) order?.resolve(answer);
      else order?.reject(answer);
      this.watch();
    });
    painter.on('error', (error) => this.dismiss(painter, error));
    painter.on('exit', (code, signal) =>
      this.dismiss(painter, new Error(`The drawing process ended with ${signal ?? code}.`)),
    );
    // Only the watchdog of an open order keeps the bot's process alive.
    painter.unref();
    painter.channel?.unref();
    return painter;
  }

  private watch(): void {
    const { painter } = this;
    clearTimeout(this.watchdog);
    if (!painter || this.orders.length === 0) return;
    const giveUp = (): void => this.dismiss(painter, new Error('The drawing process hung.'));
    this.watchdog = setTimeout(giveUp, HUNG_AFTER_MS);
  }

  private dismiss(painter: ChildProcess, reason: Error): void {
    if (painter !== this.painter) return;
    this.painter = null;
    painter.kill('SIGKILL');
    for (const { reject } of this.orders.splice(0)) reject(reason);
  }
}
