import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { t } from '@vscode/l10n';
import { ConfirmationNeeded, LeftoffError } from '../../core/base/errors';
import { shownLanguage } from '../../core/base/locale';
import { ownBuild } from '../../core/base/own-build';
import type { Steering } from '../../core/operation';
import type { calls } from './calls';
import type { Call, Cancellation, Failure, Reply } from './worker';

/**
 * The functions of `calls.ts`, as the extension host calls them.
 * A `signal` and a `progress` in the first argument reach the function.
 */
export type Core = <Name extends keyof typeof calls>(
  name: Name,
  ...args: Parameters<(typeof calls)[Name]>
) => Promise<Awaited<ReturnType<(typeof calls)[Name]>>>;

/** Owns the core's thread. One that has died is replaced at the next call. */
export class Background {
  private worker?: Promise<Worker> = this.start();
  private lastId = 0;
  private readonly waiting = new Map<number, (reply: Omit<Reply, 'id'>) => void>();

  readonly core = (async (name: string, ...args: unknown[]) => {
    this.worker ??= this.start();
    const worker = await this.worker;
    const id = ++this.lastId;
    const { signal, progress, ...plain } = (args[0] ?? {}) as Steering;
    const isSteered = Boolean(signal || progress);
    const cancel = (): void => worker.postMessage({ cancel: id } satisfies Cancellation);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    const { value, failure } = await new Promise<Omit<Reply, 'id'>>((resolve) => {
      worker.postMessage({ id, name, args: isSteered ? args.with(0, plain) : args, isSteered } satisfies Call);
      this.waiting.set(id, (reply) => (reply.progress ? progress?.(reply.progress) : resolve(reply)));
    });
    this.waiting.delete(id);
    signal?.removeEventListener('abort', cancel);
    if (failure) throw toError(failure);
    return value;
  }) as Core;

  async stop(): Promise<void> {
    await (await this.worker)?.terminate();
  }

  private async start(): Promise<Worker> {
    let failure: Failure = { message: t`Leftoff stopped before it was done.` };
    return new Worker(join(ownBuild(), 'worker.js'), { workerData: { locale: shownLanguage() } })
      .on('message', (reply: Reply) => this.waiting.get(reply.id)?.(reply))
      .on('error', (error) => {
        failure = error;
      })
      .on('exit', () => {
        this.worker = undefined;
        for (const resolve of this.waiting.values()) resolve({ failure });
      });
  }
}

function toError({ message, stack, kind, preview }: Failure): Error {
  if (preview !== undefined) return new ConfirmationNeeded(preview);
  return kind ? new LeftoffError(kind, message) : Object.assign(new Error(message), { stack });
}
