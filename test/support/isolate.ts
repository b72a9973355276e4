// Runs before each test file, so that neither Leftoff nor git can see the real home or environment.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// Only the native call expands a short name of Windows, such as RUNNER~1.
const sandbox = realpathSync.native(mkdtempSync(join(tmpdir(), 'leftoff-test-')));
const kept = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|VITEST.*)$/i;
for (const name of Object.keys(process.env)) if (!kept.test(name)) delete process.env[name];
for (const name of ['HOME', 'USERPROFILE', 'TMPDIR', 'TEMP']) process.env[name] = sandbox;
// Git for Windows sets `core.autocrlf` for the whole machine.
process.env.GIT_CONFIG_NOSYSTEM = '1';
process.env.LEFTOFF_HOME = join(sandbox, 'leftoff-home');
writeFileSync(
  join(sandbox, '.gitconfig'),
  '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
);

afterAll(() => rmSync(sandbox, { recursive: true, force: true, maxRetries: 3 }));
