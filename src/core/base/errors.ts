import { t } from '@vscode/l10n';
import { term } from './terms';

export const EXIT_CODES = { failed: 1, 'bad-input': 2, refused: 3 } as const;

/** An error whose message names the cause and the place, and is fit to show to a person or an agent. */
export class LeftoffError extends Error {
  constructor(
    readonly kind: keyof typeof EXIT_CODES,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Thrown by an operation that destroys or runs something and was not given `yes`. Each surface asks in its own way. */
export class ConfirmationNeeded extends LeftoffError {
  constructor(readonly preview: string) {
    super('refused', t`${preview}\nNothing was done. Add --yes to go ahead.`);
  }
}

const systemCauses = (): Record<string, string> => ({
  EACCES: t`permission denied`,
  EPERM: t`permission denied`,
  EROFS: t`the file system is read-only`,
  ENOSPC: t`the disk is full`,
  EISDIR: t`it is a folder`,
  ENOTDIR: t`a file stands where a folder is needed`,
  EEXIST: t`a file stands where a folder is needed`,
  ENOENT: t`its folder is missing or cannot be created`,
  ELOOP: t`its symbolic links form a loop`,
});

export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function fileError(action: string, path: string, error: unknown): LeftoffError {
  if (error instanceof LeftoffError) return error;
  const cause = systemCauses()[systemCode(error) ?? ''] ?? messageOf(error);
  return new LeftoffError('failed', t`Cannot ${term(action)} ${path}: ${cause}.`, { cause: error });
}

/** Runs a file operation for which "it is not there" is an answer. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** The message of an error that we expect, such as that of a file which cannot be read. Any other is thrown on. */
export function problemOf(error: unknown): string {
  if (error instanceof LeftoffError) return error.message;
  throw error;
}

/** For one file or folder among many: that it cannot be read must not hide the others. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    return passOver(error);
  }
}

/** The same for a promise's `catch`. */
export function passOver(error: unknown): undefined {
  return void problemOf(error);
}
