import { CancellationError, ProgressLocation, window } from 'vscode';
import type { Progress, Steering } from '../core/operation';
import { inert, inertLine } from './messages';

const SLOW_AFTER = 1000;

/**
 * Only what takes long gets a spinner. Work that reports its progress gets a notification, from which it can be
 * cancelled, and so does work whose answer can simply be dropped, as a read's can. Work that may take minutes, as a
 * commit's hooks do, gets one without the button.
 */
export async function withProgress<T>(
  title: string,
  start: (steering: Required<Steering>) => Promise<T>,
  { mayTakeMinutes = false, isDroppable = false } = {},
): Promise<T> {
  const controller = new AbortController();
  const options = { location: ProgressLocation.Notification, title: inert(`Leftoff: ${title}…`) };
  let latest: Progress | undefined;
  let show = (): void => {};
  const work = start({
    signal: controller.signal,
    progress(progress) {
      latest = progress;
      show();
    },
  });
  const ended = work.catch(() => {});

  const notify = (): void =>
    void window.withProgress({ ...options, cancellable: true }, (bar, token) => {
      let shown = 0;
      token.onCancellationRequested(() => controller.abort());
      show = () => {
        const { message = '', done = 0, total = 0 } = latest ?? {};
        const percent = total > 0 ? Math.max(shown, (100 * done) / total) : shown;
        bar.report({ message: inertLine(message), increment: percent - shown || undefined });
        shown = percent;
      };
      show();
      return ended;
    });

  const timer = setTimeout(() => {
    if (latest || isDroppable) return notify();
    const location = mayTakeMinutes ? ProgressLocation.Notification : ProgressLocation.Window;
    const firstReport = new Promise<void>((resolve) => {
      show = () => {
        show = () => {};
        resolve();
        notify();
      };
    });
    void window.withProgress({ ...options, location }, () => Promise.race([ended, firstReport]));
  }, SLOW_AFTER);

  try {
    return await (isDroppable ? Promise.race([work, cancellationOf(controller.signal)]) : work);
  } catch (error) {
    throw controller.signal.aborted ? new CancellationError() : error;
  } finally {
    clearTimeout(timer);
  }
}

function cancellationOf(signal: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(new CancellationError())));
}
