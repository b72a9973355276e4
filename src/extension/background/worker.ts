/** The thread in which the core runs, so that neither a large repository nor a large file holds up the editor. */

import { parentPort } from 'node:worker_threads';
import type { ConfirmationNeeded, LeftoffError } from '../../core/base/errors';
import type { Progress } from '../../core/operation';
import { calls } from './calls';

export interface Call {
  id: number;
  name: string;
  args: unknown[];
  /** Its first argument had a `signal` or a `progress`. Those cannot travel, so the thread makes its own. */
  isSteered?: boolean;
}

export interface Cancellation {
  cancel: number;
}

/** An error loses its class on the way between threads, so its fields travel instead. */
export type Failure = Pick<Error, 'message' | 'stack'> &
  Partial<Pick<LeftoffError, 'kind'> & Pick<ConfirmationNeeded, 'preview'>>;

export interface Reply {
  id: number;
  value?: unknown;
  failure?: Failure;
  /** The call is still running. */
  progress?: Progress;
}

const running = new Map<number, AbortController>();

async function answer({ id, name, args, isSteered }: Call): Promise<void> {
  const reply = (message: Reply): void => parentPort?.postMessage(message);
  if (isSteered) {
    const controller = new AbortController();
    running.set(id, controller);
    Object.assign(args[0] as object, {
      signal: controller.signal,
      progress: (progress: Progress) => reply({ id, progress }),
    });
  }
  try {
    reply({ id, value: await Reflect.apply(calls[name as keyof typeof calls], undefined, args) });
  } catch (error) {
    const { message = String(error), stack, kind, preview } = error as Partial<Failure>;
    reply({ id, failure: { message, stack, kind, preview } });
  } finally {
    running.delete(id);
  }
}

export async function serve(locale: string): Promise<void> {
  await (await import('../../core/base/locale')).useLocale(locale);
  parentPort?.on('message', (message: Call | Cancellation) =>
    'cancel' in message ? running.get(message.cancel)?.abort() : answer(message),
  );
}
