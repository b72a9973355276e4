import { toolPath } from '../../support/tools';
import { messagesApi } from './model';

export const copilot = {
  name: 'copilot',
  label: 'Copilot',
  ...messagesApi({ shell: 'bash', shellInput: { description: 'Run it' }, mcp: (tool) => `leftoff-${tool}` }),
  skill: '/leftoff-continue',
  subagent: (prompt) => ({
    tool: 'task',
    input: { name: 'help', description: 'Help', prompt, agent_type: 'general-purpose', mode: 'sync' },
  }),
  write: (path) => ({ tool: 'create', input: { path, file_text: '1' } }),
  // It asks for a summary with its tools, while the turn goes on.
  aside: ({ body }) => /<overview>/.test(JSON.stringify(body.messages.at(-1))) && { say: 'We looked around.' },
  homeFiles: (root) => ({ '.copilot/config.json': JSON.stringify({ trustedFolders: [root] }) }),

  launch: ({ url, prompt, resume, asksApproval }) => ({
    program: [toolPath('copilot', `@github/copilot-${process.platform}-${process.arch}/copilot`)],
    headless: ['-p', prompt, '--silent', ...(asksApproval ? [] : ['--allow-all']), ...(resume ? ['--continue'] : [])],
    env: {
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_API_KEY: 'made-up',
      COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '100000',
      COPILOT_MODEL: 'claude-sonnet-4.5',
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      // It unpacks 235 MB into each new cache.
      COPILOT_PKG_CACHE_HOME: toolPath('copilot', '.cache'),
    },
  }),
};
