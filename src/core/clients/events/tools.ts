/** Tool calls look much alike in all clients, under different names. */
import type { Outcome, ToolCall } from './event';
import { fieldsOf, listOf, type Payload, textOf, textsOf } from './payload';

const KINDS = [
  ['shell', /^(bash|powershell|shell|run_?shell_?command|run_?in_?terminal|runTerminalCommand|terminal)$/i],
  ['edit', /^((multi|notebook)?edit|write|create|delete|(str)?replace|(apply_)?patch|(write|create|edit)_?files?)$/i],
  ['edit', /^((multi_)?replace_string_in_file|insert_edit_into_file|edit_notebook_file|ApplyPatch|EditNotebook)$/],
  ['subagent', /^(agent|task|runSubagent|delegate_task)$/i],
  ['question', /^(ask_?User_?Question|question|request_user_input|ask_user|clarify|(vscode_)?ask_?Questions?)$/i],
] as const;

const CHANGES_NO_FILE =
  /^(read|grep|glob|ls$|list|view|get|web|fetch|todo|write_todos|update_plan|task[A-Z]|skill|(enter|exit)_?plan)|^((file|tool|semantic|codebase|google_web)_?)?search|leftoff/i;

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

export function readTool(payload: Payload, id = textOf(payload.tool_use_id)): ToolCall {
  const name = textOf(payload.tool_name) ?? 'a tool';
  // A patch may come as bare text.
  const input = fieldsOf(
    textOf(payload.tool_input)?.startsWith('*') ? { patch: payload.tool_input } : payload.tool_input,
  );
  const kind = KINDS.find(([, names]) => names.test(name))?.[0] ?? 'other';
  const call: ToolCall = { id, name, kind, files: kind === 'edit' ? editedFiles(input) : [] };
  if (kind === 'shell') {
    call.command = textOf(input.command);
    call.folder = textOf(input.workdir ?? input.dir_path ?? input.working_directory);
  }
  if (kind === 'question') {
    call.question = textsOf([input, ...listOf(input.questions)].map((each) => fieldsOf(each).question)).join('\n');
  }
  return call;
}

/** False only for a tool that is known to write no file. A command's text does not tell, as a script can do anything. */
export function mayChangeFiles({ kind, name }: ToolCall): boolean {
  return kind === 'shell' || kind === 'edit' || (kind === 'other' && !CHANGES_NO_FILE.test(name));
}

export function patchedFiles(patch = ''): string[] {
  return textsOf([...patch.matchAll(PATCHED_FILE)].map(([, path]) => path?.trim()));
}

function editedFiles(input: Payload): string[] {
  return textsOf([
    input.file_path ?? input.filePath ?? input.notebook_path ?? input.target_notebook ?? input.path,
    ...listOf(input.files),
    ...listOf(input.replacements).map((each) => fieldsOf(each).filePath),
    ...patchedFiles(textOf(input.command ?? input.patch ?? input.patchText ?? input.input)),
  ]);
}

export function outcomeOfExit(code: unknown): Outcome {
  if (typeof code !== 'number') return 'unknown';
  return code === 0 ? 'succeeded' : 'failed';
}

/** A command that was sent to the background has only started. */
export function runsInBackground(payload: Payload): boolean {
  const input = fieldsOf(payload.tool_input);
  return Boolean(input.run_in_background || input.is_background || input.isBackground || input.background);
}

/** All the text in a response, whatever its shape. */
export function textIn(response: unknown): string {
  if (typeof response !== 'object' || !response) return textOf(response) ?? '';
  return Object.values(response).map(textIn).filter(Boolean).join('\n');
}
