import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { isTerminal } from '../base/stdio';
import type { Context, Outcome } from '../operation';
import { isAgentCalling } from './clone';
import { keepKey, parseKey, setKey, spellKey } from './key';

export async function key({ set }: { set: boolean }, context: Context): Promise<Outcome<{ key?: string }>> {
  if (isAgentCalling(context))
    throw new LeftoffError(
      'refused',
      t`The key is not shown or changed inside an agent's session. Run this in a terminal of your own.`,
    );
  if (set) return takeKey(await readSecretLine(), t`Standard input`);
  const spelled = spellKey(keepKey());
  return { data: { key: spelled }, text: spelled };
}

export function takeKey(text: string, source: string): Outcome {
  const aside = setKey(parseKey(text, source));
  const lines = [t`This machine now has the key.`, aside && t`The one that it had before is in ${aside}.`];
  return { data: {}, text: lines.filter(Boolean).join(' ') };
}

/** At a terminal, what is typed is not shown. */
async function readSecretLine(): Promise<string> {
  const terminal = isTerminal('stdin');
  if (terminal) process.stderr.write(`${t`Paste the key, and press Enter. It is not shown.`}\n`);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  for await (const line of createInterface({ input: process.stdin, output, terminal })) if (line.trim()) return line;
  return '';
}
