import { toolPath } from '../../support/tools';
import { messagesApi } from './model';

export const opencode = {
  name: 'opencode',
  label: 'OpenCode',
  ...messagesApi({ shell: 'bash', shellInput: { description: 'Run it' }, mcp: (tool) => `leftoff_${tool}` }),
  skill: '/leftoff-continue',
  subagent: (prompt) => ({ tool: 'task', input: { description: 'Help', prompt, subagent_type: 'general' } }),
  write: (filePath) => ({ tool: 'write', input: { filePath, content: '1' } }),

  launch({ url, prompt, resume }) {
    const models = { mock: { limit: { context: 100_000, output: 8000 } } };
    const provider = { anthropic: { options: { baseURL: `${url}/v1`, apiKey: 'made-up' }, models } };
    const off = ['MODELS_FETCH', 'DEFAULT_PLUGINS', 'AUTOUPDATE', 'LSP_DOWNLOAD', 'SHARE'];
    return {
      program: [toolPath('opencode', 'opencode-ai/bin/opencode.exe')],
      headless: [
        'run',
        ...(resume ? ['--continue'] : []),
        ...(prompt.startsWith('/') ? ['--command', prompt.slice(1)] : prompt.split(' ')),
      ],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          model: 'anthropic/mock',
          small_model: 'anthropic/mock',
          provider,
          permission: { external_directory: 'allow' },
        }),
        ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
        // It would fetch its plugins' types from npm, and wait for that.
        npm_config_offline: 'true',
      },
    };
  },
};
