/** Every request to a service goes through here. */
import { STATUS_CODES } from 'node:http';
import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { attempt } from '../../base/attempt';
import { LeftoffError, messageOf, systemCode } from '../../base/errors';
import { maskSecrets } from '../../base/secrets/mask';
import { oneLine, shorten } from '../../base/text';
import { HOUR } from '../../base/time';
import type { Target } from './targets';

const MAX_REPLY_MEGABYTES = 32;

export class RemoteError extends LeftoffError {
  constructor(
    message: string,
    /** `passing` may go away by itself, `request` is about this one request, and `setup` needs the user. */
    readonly scope: 'passing' | 'request' | 'setup',
    readonly status?: number,
    /** The milliseconds that the server asked us to wait. */
    readonly wait?: number,
  ) {
    super('failed', message);
  }
}

/** The server may still be working on the request. */
export class TimedOut extends RemoteError {}

export class Http {
  constructor(
    private readonly target: Target,
    private readonly key: string | undefined,
    private readonly keyHeader: Record<string, string>,
  ) {}

  async read<T>(schema: v.GenericSchema<unknown, T>, method: string, path: string, body?: object): Promise<T> {
    const text = await this.send(method, path, body);
    try {
      return v.parse(schema, JSON.parse(text));
    } catch {
      const { url, service } = this.target;
      throw new RemoteError(t`${url} does not answer as ${service} does. Check the address.`, 'setup');
    }
  }

  /** What is gone already counts as deleted. */
  async delete(path: string): Promise<void> {
    await this.send('DELETE', path).catch((error: RemoteError) => {
      if (error.status !== 404) throw error;
    });
  }

  private async send(method: string, path: string, body?: object): Promise<string> {
    const { url, timeoutSeconds } = this.target;
    // Not `AbortSignal.timeout`, whose timer lets the process end in silence when `fetch` misses a closed connection.
    const deadline = new AbortController();
    const { signal } = deadline;
    const timer = setTimeout(() => deadline.abort(), timeoutSeconds * 1000);
    try {
      const response = await fetch(url + path, {
        method,
        headers: { 'Content-Type': 'application/json', ...(this.key && this.keyHeader) },
        body: body && JSON.stringify(body),
        // A redirect would carry the key and the facts to an address that the user never gave.
        redirect: 'manual',
        signal,
      });
      const text = await this.readBody(response);
      if (response.ok) return text;
      throw this.refusal(response, text);
    } catch (error) {
      if (error instanceof RemoteError) throw error;
      if (signal.aborted) throw new TimedOut(t`${url} did not answer within ${timeoutSeconds} s.`, 'passing');
      const cause = (error as Error).cause ?? error;
      throw new RemoteError(t`Cannot reach ${url}: ${this.quote(systemCode(cause) ?? messageOf(cause))}.`, 'passing');
    } finally {
      clearTimeout(timer);
    }
  }

  private async readBody({ body }: Response): Promise<string> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body ?? []) {
      size += chunk.length;
      if (size > MAX_REPLY_MEGABYTES * 2 ** 20) {
        throw new RemoteError(t`${this.target.url} answered with more than ${MAX_REPLY_MEGABYTES} MB.`, 'setup');
      }
      chunks.push(chunk);
    }
    return Buffer.concat(chunks).toString();
  }

  private refusal({ status, headers }: Response, text: string): RemoteError {
    const { url, service } = this.target;
    if (status < 400) {
      const location = this.quote(headers.get('location') ?? '');
      return new RemoteError(t`${url} redirects to "${location}". Leftoff follows no redirect.`, 'setup', status);
    }
    // The services answer in JSON. A page comes from a proxy, a firewall or another site, which never saw the key.
    const isPage = /^\s*</.test(text);
    if (!isPage && (status === 401 || status === 403)) {
      const message = this.key ? t`${url} refused the key (${status}).` : t`${url} needs a key (${status}).`;
      return new RemoteError(message, 'setup', status);
    }
    const isPassing = status === 408 || status === 429 || status >= 500;
    const scope = isPassing ? 'passing' : [400, 409, 413, 422].includes(status) ? 'request' : 'setup';
    const named = `${status} ${STATUS_CODES[status] ?? ''}`.trim();
    const words = this.quote(wordsOf(text));
    const message = isPage
      ? t`${url} answered ${named} with a web page, so the request may not have reached ${service}.`
      : words
        ? t`${url} answered ${status}: "${words}".`
        : t`${url} answered ${named}.`;
    return new RemoteError(message, scope, status, isPassing ? waitFrom(headers.get('retry-after')) : undefined);
  }

  /** Servers repeat the key in their errors. */
  private quote(text: string): string {
    return shorten(oneLine(maskSecrets((this.key ? text.replaceAll(this.key, '[masked]') : text).slice(0, 4000))), 200);
  }
}

/** The sentence in an error's JSON, else all of it. */
function wordsOf(text: string): string {
  const { detail, error, message } = attempt(() => JSON.parse(text)) ?? {};
  return [detail, error, message].find((words) => typeof words === 'string') ?? text;
}

/** `Retry-After` gives seconds or a date. */
function waitFrom(header: string | null): number | undefined {
  const wait = /^[\d.]+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(wait, 0), HOUR);
}
