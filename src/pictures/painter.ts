import { type ChildProcess, fork } from 'node:child_process';
import { extname } from 'node:path';
import PQueue from 'p-queue';
import type { Picture } from './picture.ts';

export interface Painter {
  /** Resolves to a PNG. */
  draw(picture: Picture): Promise<Buffer>;
}

const EXTENSION = extname(import.meta.url);
const HUNG_AFTER_MS = 30_000;

/**
 * Draws in a process of its own, so that native code can neither hold up the bot nor crash it.
 * The process starts with the first picture, and again with the next one if it has ended.
 */
export class ProcessPainter implements Painter {
  private child: ChildProcess | null = null;
  private readonly queue = new PQueue({ concurrency: 1 });
  /** Takes the PNG of the picture in hand, or the reason why there is none. */
  private hear: (answer: unknown) => void = () => {};

  get pid(): number | undefined {
    return this.child?.pid;
  }

  draw(picture: Picture): Promise<Buffer> {
    return this.queue.add(async () => {
      this.child ??= this.start();
      const watchdog = setTimeout(() => this.dismiss(new Error('The drawing process hung.')), HUNG_AFTER_MS);
      const answer = await new Promise((resolve) => {
        this.hear = resolve;
        this.child?.send(picture);
      });
      clearTimeout(watchdog);
      if (Buffer.isBuffer(answer)) return answer;
      throw answer;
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
    const end = (reason: Error): unknown => child === this.child && this.dismiss(reason);
    child.on('message', (answer) => child === this.child && this.hear(answer));
    child.on('error', end);
    child.on('exit', (code, signal) => end(new Error(`The drawing process ended with ${signal ?? code}.`)));
    // Only the watchdog of the picture in hand keeps the bot's process alive.
    child.unref();
    child.channel?.unref();
    return child;
  }

  private dismiss(reason: Error): void {
    this.child?.kill('SIGKILL');
    this.child = null;
    this.hear(reason);
  }
}
