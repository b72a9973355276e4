import { toolPath } from '../../support/tools';
import { NEWER_NODE } from './install';
import { messagesApi } from './model';

export const qwen = {
  name: 'qwen',
  label: 'Qwen Code',
  ...messagesApi({ shell: 'run_shell_command', mcp: (tool) => `mcp__leftoff__${tool}` }),
  skill: '/leftoff-continue',
  subagent: (prompt) => ({
    tool: 'agent',
    input: { description: 'Help', prompt, subagent_type: 'general-purpose', run_in_background: false },
  }),
  write: (file_path) => ({ tool: 'write_file', input: { file_path, content: '1' } }),
  aside: ({ body }) =>
    !body.tools?.length && { say: '<state_snapshot>We looked around.</state_snapshot>', isFull: true },
  // What a hook says at the start goes into the system prompt.
  conversation: ({ system, messages }) => [system, messages],

  homeFiles: () => ({
    '.qwen/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'anthropic' } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false },
      memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
      model: {
        generationConfig: { contextWindowSize: 120_000, maxRetries: 0, retryInitialDelayMs: 1, retryMaxDelayMs: 1 },
      },
    }),
  }),

  launch: ({ url, prompt, resume, asksApproval }) => ({
    program: [NEWER_NODE, toolPath('qwen', '@qwen-code/qwen-code/cli-entry.js')],
    headless: ['--approval-mode', asksApproval ? 'default' : 'yolo', ...(resume ? ['--continue'] : []), '-p', prompt],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'made-up', ANTHROPIC_MODEL: 'mock' },
  }),
};
