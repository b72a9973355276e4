/**
 * An agent's transcript is not ours to change, and every cache is made from it again. So the store notes which parts of
 * which texts were erased, by the texts' hashes, and readers leave those out.
 */
import { contentHash } from '../base/hash';
import { storePath } from '../base/project/folders';
import type { Project } from '../base/project/project';
import { mapTexts } from '../base/secrets/mask';
import { replaceSpans, type Span } from '../base/secrets/spans';
import { locate } from '../base/store/locate';
import type { Transaction } from '../base/store/transaction';
import { readDisposableJson } from '../base/store/user-file';

export const FORGOTTEN = '[forgotten]';

type Erased = [hash: string, spans: Span[]][];

const pathOf = (project: Project): string => storePath(project, 'erased-quotes.json');

function readErased(project: Project): Erased {
  const { version, texts } = (readDisposableJson(locate(project, pathOf(project))) ?? {}) as {
    version?: number;
    texts?: Erased;
  };
  return version === 1 && Array.isArray(texts) ? texts : [];
}

export function noteErased(project: Project, transaction: Transaction, quoted: Map<string, Span[]>): void {
  transaction.write(
    pathOf(project),
    JSON.stringify({ version: 1, texts: [...new Map([...readErased(project), ...quoted])] }),
  );
}

export function withoutErased<T>(project: Project, read: T): T {
  const erased = new Map(readErased(project));
  const erase = (text: string): string => {
    const spans = erased.get(contentHash(text));
    const rest = spans && replaceSpans(text, spans, FORGOTTEN);
    // An erasure is keyed by the text as earlier ones left it, so look the result up again.
    return rest && rest !== text ? erase(rest) : text;
  };
  return erased.size > 0 ? mapTexts(read, erase) : read;
}

export function isForgotten(text: string): boolean {
  return text.includes(FORGOTTEN) && !/[\w\u00c0-\u1fff\u3040-\uff00]/.test(text.replaceAll(FORGOTTEN, ''));
}
