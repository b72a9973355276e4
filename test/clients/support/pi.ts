import { toolPath } from '../../support/tools';
import { NEWER_NODE } from './install';
import { messagesApi } from './model';

export const pi = {
  name: 'pi',
  label: 'Pi',
  ...messagesApi({ shell: 'bash', mcp: (tool) => `mcp__leftoff__${tool}` }),
  skill: '/skill:leftoff-continue',
  write: (path) => ({ tool: 'write', input: { path, content: '1' } }),

  homeFiles: () => ({
    '.pi/agent/settings.json': JSON.stringify({
      defaultProvider: 'mock',
      defaultModel: 'mock',
      enableInstallTelemetry: false,
      retry: { enabled: false },
      compaction: { keepRecentTokens: 1 },
    }),
  }),

  launch({ url, prompt, resume }) {
    const models = [{ id: 'mock', contextWindow: 100_000 }];
    const mock = { baseUrl: url, api: 'anthropic-messages', apiKey: 'made-up', models };
    return {
      program: [NEWER_NODE, toolPath('pi', '@earendil-works/pi-coding-agent/dist/bundle/cli.js')],
      headless: [...(resume ? ['--continue'] : []), '-p', prompt],
      env: { PI_OFFLINE: '1', PI_TELEMETRY: '0' },
      files: { '.pi/agent/models.json': JSON.stringify({ providers: { mock } }) },
    };
  },
};
