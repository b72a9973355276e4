// The clients take 2 GB, so they are no dependencies of the project: the first run installs them.
import { dirname } from 'node:path';
import { run } from '../../../scripts/support/command';
import { installTools, toolPath } from '../../support/tools';

const PACKAGES = ['@anthropic-ai/claude-code@2.1.358', '@openai/codex@0.177.4', '@google/gemini-cli@0.72.0'];

export const installed = (path) => toolPath('clients', path);

/** Qwen Code and Pi need it. Leftoff's hooks still run on the Node that runs the tests. */
export const NEWER_NODE = toolPath('node', 'node/bin/node');

export default function setup() {
  if (process.platform === 'win32') throw new Error('The client tests need a POSIX shell. Run them inside WSL.');
  installTools('clients', PACKAGES, {
    disk: '1 GB',
    // The only install script that is needed: it puts this platform's binary in place.
    finish: (cwd) => run(process.execPath, [installed('@anthropic-ai/claude-code/install.cjs')], { cwd }),
  });
  // These two have an install script that puts this platform's binary in place, too.
  const script = (name, path) => () =>
    run(process.execPath, [toolPath(name, path)], { cwd: dirname(toolPath(name, path)) });
  installTools('node', ['node@22.24.0'], { disk: '150 MB', options: ['--no-ignore-scripts'] });
  installTools('opencode', ['opencode-ai@1.19.5'], {
    disk: '400 MB',
    finish: script('opencode', 'opencode-ai/postinstall.mjs'),
  });
  installTools('copilot', ['@github/copilot@1.0.102'], { disk: '500 MB' });
  installTools('qwen', ['@qwen-code/qwen-code@0.35.1'], { disk: '300 MB' });
  installTools('pi', ['@earendil-works/pi-coding-agent@1.12.0'], { disk: '200 MB' });
}
