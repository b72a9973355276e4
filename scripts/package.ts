// Writes the .vsix. Further arguments go to vsce.
import { readmeOptions } from './package/readme-links';
import { run } from './support/command';

const options = ['--no-dependencies', '--allow-missing-repository', ...readmeOptions('.'), ...process.argv.slice(2)];
run(process.execPath, ['node_modules/@vscode/vsce/vsce', 'package', ...options], { stdio: 'inherit' });
