import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { namesIn, statsOf } from '../../base/store/glance';
import { readDisposableJson } from '../../base/store/user-file';
import { eventOf, readCommon, writeCommon } from '../events/common';
import { type Dialect, failureReason, type Happening, type ToolCall, type ToolResult } from '../events/event';
import { fieldsOf, type Payload, textOf } from '../events/payload';
import { runsInBackground, textIn } from '../events/tools';

// A headless run ends right after its error. An older report is another run's.
const RECENT_MILLISECONDS = 5000;

const COMMON_NAMES: Record<string, string> = { BeforeTool: 'PreToolUse', AfterTool: 'PostToolUse' };

export function resultOf({ kind }: ToolCall, payload: Payload): ToolResult {
  const { llmContent, error } = fieldsOf(payload.tool_response);
  const output = textIn(llmContent)
    .replace(/<\/?untrusted_context>/g, '')
    .trim();
  if (kind !== 'shell') return { outcome: error ? 'failed' : 'succeeded', output };
  // A command that ran to its end is reported with its output, and with its exit code unless that is 0.
  // Older versions give every field, with "(none)" for an empty one.
  if (/^Exit Code: [1-9]/m.test(output)) return { outcome: 'failed', output };
  const hasEnded =
    !error && !runsInBackground(payload) && /^Output: /m.test(output) && !/^Signal: (?!\(none\))/m.test(output);
  return { outcome: hasEnded ? 'succeeded' : 'unknown', output };
}

function read(name: string, payload: Payload): Happening | undefined {
  switch (name) {
    case 'BeforeAgent':
      // What any hook said at the start is glued to the first prompt.
      return {
        kind: 'prompt',
        text: textOf(payload.prompt)?.replace(/^(<hook_context>.*?<\/hook_context>\s*)+/s, '') ?? '',
      };
    case 'AfterAgent':
      return { kind: 'stop', text: textOf(payload.prompt_response), isRepeat: payload.stop_hook_active === true };
    case 'PreCompress':
      // The automatic one fires before every model call, whether or not anything is compressed.
      return payload.trigger === 'manual' ? { kind: 'before-compact' } : undefined;
    case 'Notification':
      return payload.notification_type === 'ToolPermission' ? { kind: 'waiting' } : undefined;
    case 'SessionEnd': {
      const end = readCommon(name, payload, resultOf);
      return end?.kind === 'end' && hasJustHitQuota() ? { ...end, failure: failureReason('rate_limit') } : end;
    }
    default:
      return readCommon(COMMON_NAMES[name] ?? name, payload, resultOf);
  }
}

export const dialect: Dialect = {
  read: (name, payload) => eventOf(payload, read(name, payload)),
  write: (name, reply) => (reply.block ? { decision: 'deny', reason: reply.block } : writeCommon(name, reply)),
  // Text given at the start makes a resumed session lose its first prompt.
  tellsAt: ['prompt', 'after-tool'],
  canHoldStop: true,
  transcript: { showsCompaction: (added) => added.includes('"removeIds":[') && added.includes('<state_snapshot>') },
};

/** Gemini CLI tells neither a hook nor its transcript of a failed request. It leaves a report in the temporary folder. */
function hasJustHitQuota(): boolean {
  return namesIn(tmpdir()).some((name) => {
    if (!name.startsWith('gemini-client-error-')) return false;
    const path = join(tmpdir(), name);
    const stats = statsOf(path);
    if (!stats?.isFile() || Date.now() - stats.mtimeMs > RECENT_MILLISECONDS) return false;
    return /quota|RESOURCE_EXHAUSTED/i.test(textOf(fieldsOf(fieldsOf(readDisposableJson(path)).error).message) ?? '');
  });
}
