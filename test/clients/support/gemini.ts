import { installed } from './install';
import { sendEvents, sendJson } from './model';

function part({ say, shell, mcp, input }) {
  if (say) return { text: say };
  return {
    functionCall: shell
      ? { name: 'run_shell_command', args: { command: shell } }
      : { name: `mcp_leftoff_${mcp}`, args: input },
  };
}

export const gemini = {
  name: 'gemini',
  label: 'Gemini CLI',
  skill: '/leftoff-continue',
  endpoint: /generateContent/i,
  conversation: ({ contents }) => contents,
  aside: ({ body }) => !body.tools?.length && { say: '<state_snapshot>We looked at the cart.</state_snapshot>' },

  homeFiles: (root) => ({
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    }),
    '.gemini/trustedFolders.json': JSON.stringify({ [root]: 'TRUST_PARENT' }),
  }),

  launch: ({ url, prompt, resume, asksApproval }) => ({
    program: [process.execPath, installed('@google/gemini-cli/bundle/gemini.js'), '-m', 'gemini-2.5-pro'],
    headless: [
      '--approval-mode',
      asksApproval ? 'default' : 'yolo',
      ...(resume ? ['--resume', 'latest'] : []),
      '-p',
      prompt,
    ],
    env: { GEMINI_API_KEY: 'made-up', GOOGLE_GEMINI_BASE_URL: url },
  }),

  reply(step, { url, response }) {
    if (step.limit) {
      const quota = {
        '@type': 'type.googleapis.com/google.rpc.QuotaFailure',
        violations: [{ quotaId: 'RequestsPerDay' }],
      };
      return sendJson(
        response,
        { error: { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'Try later.', details: [quota] } },
        429,
      );
    }
    const tokens = step.isFull ? 700_000 : 500;
    const answer = {
      candidates: [{ content: { role: 'model', parts: [part(step)] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 10, totalTokenCount: tokens + 10 },
    };
    return url.includes('stream') ? sendEvents(response, [answer]) : sendJson(response, answer);
  },
};
