import { installed } from './install';
import { sendEvents, sendJson } from './model';

/** Codex's default models call their tools from JavaScript. */
function outputItem({ say, shell, mcp, input }, id) {
  if (say)
    return { type: 'message', role: 'assistant', id: `msg_${id}`, content: [{ type: 'output_text', text: say }] };
  const [tool, argument] = shell
    ? ['exec_command', { cmd: shell, yield_time_ms: 30_000 }]
    : [`mcp__leftoff__${mcp}`, input];
  const code = `// @exec: {"yield_time_ms": 60000}\ntext(await tools.${tool}(${JSON.stringify(argument)}));`;
  return { type: 'custom_tool_call', call_id: `call_${id}`, name: 'exec', input: code };
}

export const codex = {
  name: 'codex',
  label: 'Codex',
  skill: '$leftoff-continue',
  endpoint: /^\/v1\/responses$/,
  conversation: ({ input }) => input,

  /** What a user has before Leftoff comes: a project that they trust. */
  homeFiles: (root) => ({
    '.codex/config.toml': `check_for_update_on_startup = false
model_auto_compact_token_limit = 50000
analytics.enabled = false
feedback.enabled = false
features.plugins = false
# A real home is not in the temporary folder, where the sandbox may write.
sandbox_workspace_write.exclude_slash_tmp = true

[projects.${JSON.stringify(root)}]
trust_level = "trusted"
`,
  }),

  launch({ url, prompt, resume, isSandboxed, flags = [] }) {
    const provider = `{name="mock",base_url="${url}/v1",env_key="MOCK_KEY",wire_api="responses",request_max_retries=0,stream_max_retries=0}`;
    return {
      program: [
        ...[process.execPath, installed('@openai/codex/bin/codex.js')],
        ...['-c', 'model_provider="mock"', '-c', `model_providers.mock=${provider}`],
        // Stands for the user's review of new hooks, which only the interactive client offers.
        '--dangerously-bypass-hook-trust',
      ],
      headless: [
        'exec',
        ...(isSandboxed ? [] : ['--sandbox', 'danger-full-access']),
        ...flags,
        ...(resume ? ['resume', '--last'] : []),
        prompt,
      ],
      env: { MOCK_KEY: 'made-up' },
    };
  },

  reply(step, { response, id }) {
    if (step.limit) return sendJson(response, { error: { type: 'usage_limit_reached', message: 'Try later.' } }, 429);
    const tokens = step.isFull ? 60_000 : 500;
    const usage = { input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 };
    sendEvents(response, [
      { type: 'response.created', response: { id: `resp_${id}` } },
      { type: 'response.output_item.done', item: outputItem(step, id) },
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ]);
  },
};
