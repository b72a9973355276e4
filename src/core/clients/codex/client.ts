import { homedir } from 'node:os';
import { join } from 'node:path';
import { version } from '../../../../package.json';
import { type Client, COMMON_EVENTS, events, folderFrom, skillFile, usualPlaces } from '../client';

const ONLY_WHEN_CALLED = 'policy:\n  allow_implicit_invocation: false\n';

/** Codex tells a server either the plugin's folder or the project's. So it starts in the project, and looks for itself. */
const FIND_SERVER =
  `const cache = path.join(process.env.CODEX_HOME || path.join(os.homedir(), '.codex'), 'plugins/cache');
const copies = fs.readdirSync(cache).map((market) => path.resolve(cache, market, 'leftoff/${version}/dist/cli.js'));
require(copies.find(fs.existsSync));`.replaceAll('\n', ' ');

export const codex: Client = {
  label: 'Codex',
  // Codex grants the last two no more than this.
  events: { ...events(`${COMMON_EVENTS} PermissionRequest`), ...events('Interrupt SessionEnd', 3) },
  sessionVariable: 'CODEX_SESSION_ID',
  threadVariable: 'CODEX_THREAD_ID',
  resume: ['codex', 'resume'],
  start: ['codex'],
  places: () => ({
    ...usualPlaces(folderFrom('CODEX_HOME', homedir(), '.codex'), 'hooks.json', 'config.toml'),
    projectFiles: ['.codex/hooks.json'],
    switches: [
      [['features', 'hooks'], false],
      [['features', 'codex_hooks'], false],
    ],
    isConfiguredInMcpFile: true,
    mcpKey: 'mcp_servers',
    approval: { default_tools_approval_mode: 'approve' },
    skillFiles: (skill) => [skillFile(skill), [join('skills', skill.name, 'agents', 'openai.yaml'), ONLY_WHEN_CALLED]],
    skillsHome: join(homedir(), '.agents'),
    plugin: {
      manifest: '.codex-plugin/plugin.json',
      root: `\${PLUGIN_ROOT}`,
      server: {
        args: ['--eval', FIND_SERVER, 'leftoff', 'mcp'],
        env_vars: ['CODEX_HOME', 'LEFTOFF_HOME', 'XDG_DATA_HOME', 'XDG_CACHE_HOME'],
      },
      switches: ['config.toml', 'plugins'],
    },
  }),
  stores: (home) =>
    ['sessions', 'archived_sessions'].map((name) => ({ folder: join(home, name), steps: ['', '', ''] })),
  hooks: () => import('./hooks'),
  transcript: () => import('./transcript'),
  approvals: () => import('./approvals'),
};
