// Writes the plugin and the .vsix. Further arguments go to vsce.
import { PLUGIN_FOLDER, writePlugin } from './package/plugin';
import { readmeOptions } from './package/readme-links';
import { run } from './support/command';

writePlugin('dist', PLUGIN_FOLDER);
console.log(`Wrote the agents' plugin to ${PLUGIN_FOLDER}/.`);

const options = ['--no-dependencies', '--allow-missing-repository', ...readmeOptions('.'), ...process.argv.slice(2)];
run(process.execPath, ['node_modules/@vscode/vsce/vsce', 'package', ...options], { stdio: 'inherit' });
