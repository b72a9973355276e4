import { installed } from './install';
import { messagesApi } from './model';

export const claude = {
  name: 'claude',
  label: 'Claude Code',
  ...messagesApi({ shell: 'Bash', mcp: (tool) => `mcp__leftoff__${tool}` }),
  skill: '/leftoff-continue',
  subagent: (prompt) => ({ tool: 'Agent', input: { description: 'Help', prompt, run_in_background: false } }),
  write: (file_path) => ({ tool: 'Write', input: { file_path, content: '1' } }),

  /** The answers to what it asks at its first start in a terminal. */
  homeFiles: (root) => ({
    '.claude.json': JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ['made-up'] },
      projects: { [root]: { hasTrustDialogAccepted: true } },
    }),
  }),

  launch({ url, prompt, resume, flags = [] }) {
    const quiet = ['DISABLE_TELEMETRY', 'DISABLE_AUTOUPDATER', 'DISABLE_ERROR_REPORTING'];
    return {
      program: [installed('@anthropic-ai/claude-code/bin/claude.exe')],
      headless: [
        ...['-p', prompt, '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
        ...['--autocompact', '100000', ...(resume ? ['--continue'] : []), ...flags],
      ],
      env: {
        ANTHROPIC_API_KEY: 'made-up',
        ANTHROPIC_BASE_URL: url,
        CLAUDE_CODE_MAX_RETRIES: '0',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        ...Object.fromEntries(quiet.map((name) => [name, '1'])),
      },
    };
  },
};
