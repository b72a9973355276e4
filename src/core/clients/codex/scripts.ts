/** In code mode the model calls its tools from a script, and some versions record only that and what it printed. */
import { fieldsOf, type Payload, textOf } from '../events/payload';

/** How a command stands after a call or a poll. It has a `process` while it still runs. */
export interface Progress {
  process?: string;
  code?: unknown;
  output: string;
}

const SHELL_CALL = /\btools\.(exec_command|write_stdin)\(/;
/** Only a whole literal: what the script works out is not known. */
const ARGUMENT = /\b(cmd|workdir|session_id)"?:\s*(?:(\d+)|(["'`])((?:\\.|(?!\3)[^\\])*)\3)\s*[,}]/gs;
const CUT_SHORT = /^Warning: truncated output.*\n.*\n\n/;

export function shellCallsIn(script: string): { name: string; input: Payload }[] {
  const parts = script.split(SHELL_CALL).slice(1);
  return parts.flatMap((name, index) => {
    if (index % 2 === 1) return [];
    const input: Payload = {};
    for (const [, key = '', number, , text = ''] of (parts[index + 1] ?? '').matchAll(ARGUMENT))
      input[key] ??= number ?? text.replace(/\\(["'`\\n])/g, (_, sign) => (sign === 'n' ? '\n' : sign));
    return { name, input };
  });
}

/** One for each of its calls. What it printed tells nothing of them unless it pairs off with them. */
export function progressIn(printed: string[], calls: number): Progress[] {
  const texts = calls === 1 && !printed[0]?.startsWith('{') ? [printed.join('\n')] : printed;
  return Array.from({ length: calls }, (_, index) => {
    const text = (texts.length === calls && texts[index]) || '';
    const { session_id: process, exit_code: code, output } = fieldsOf(text.replace(CUT_SHORT, ''));
    if (process === undefined && code === undefined) return { output: text };
    return { process: process ? String(process) : undefined, code, output: textOf(output) ?? '' };
  });
}

export function planInScript(script: string): Payload {
  const call = script.slice(script.lastIndexOf('tools.update_plan('));
  const steps = call.matchAll(/\bstep"?:\s*(["'`])((?:\\.|(?!\1).){1,1000})\1,\s*"?status"?:\s*["'`](\w+)/g);
  return { plan: [...steps].map(([, , step = '', status]) => ({ step: step.replace(/\\(["'`\\])/g, '$1'), status })) };
}
