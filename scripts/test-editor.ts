import { readdirSync } from 'node:fs';
import { messageOf } from '../src/core/base/errors';
import { runHostSuite } from './editor/host-suite';
import { requireChromium, requireCodeServer } from './editor/programs';
import { packageExtension } from './editor/vsix';
import { run } from './support/command';
import { main } from './support/main';

const TOURS = 'test/editor';
const retried: string[] = [];

main(async () => {
  const [only, filter = ''] = process.argv.slice(2);
  if (only && only !== 'host' && only !== 'tour') {
    throw new Error(`Unknown suite "${only}". Usage: npm run test:editor -- [host|tour] [part of a file name]`);
  }
  const vsix = packageExtension();
  if (only !== 'tour') await runHostSuite(filter);
  if (only !== 'host') await runTours(vsix, filter);
  if (retried.length > 0) console.warn(`Flaky, as they passed only the second time: ${retried.join(', ')}.`);
});

async function runTours(vsix: string, filter: string): Promise<void> {
  // Found here, so that a first install does not count against a tour's timeouts.
  const env = { ...process.env, CODE_SERVER: requireCodeServer(), CHROMIUM: requireChromium(), LEFTOFF_VSIX: vsix };
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', `${TOURS}/vitest.config.mts`];
  const names = readdirSync(TOURS).filter((name) => name.endsWith('.test.ts') && name.includes(filter));
  if (names.length === 0) throw new Error(`No test file in ${TOURS} has "${filter}" in its name.`);
  for (const name of names) {
    await withOneRetry(name, () => run(process.execPath, [...vitest, `${TOURS}/${name}`], { env, stdio: 'inherit' }));
  }
}

/** The workbench has hovers and redraws of its own that can swallow a click. In CI a tour gets a second editor. */
async function withOneRetry(name: string, suite: () => unknown): Promise<void> {
  try {
    await suite();
  } catch (error) {
    if (!process.env.CI) throw error;
    console.warn(`${messageOf(error)}\nRunning ${name} once more.`);
    retried.push(name);
    await suite();
  }
}
