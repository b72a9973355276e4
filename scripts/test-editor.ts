import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { JsonTestResults } from 'vitest/node';
import { runHostSuite } from './editor/host-suite';
import { requireChromium, requireCodeServer } from './editor/programs';
import { packageExtension } from './editor/vsix';
import { temporaryFolder } from './support/cleanup';
import { run } from './support/command';
import { main } from './support/main';

const TOURS = 'test/editor';

main(async () => {
  const [only, filter = ''] = process.argv.slice(2);
  if (only && only !== 'host' && only !== 'tour') {
    throw new Error(`Unknown suite "${only}". Usage: npm run test:editor -- [host|tour] [part of a file name]`);
  }
  const vsix = packageExtension();
  if (only !== 'tour') await runHostSuite(filter);
  if (only !== 'host') runTours(vsix, filter);
});

/** The workbench has hovers and redraws of its own that can swallow a click. So in CI a failed tour gets a second try. */
function runTours(vsix: string, filter: string): void {
  // Found here, so that a first install does not count against a tour's timeouts.
  const env = { ...process.env, CODE_SERVER: requireCodeServer(), CHROMIUM: requireChromium(), LEFTOFF_VSIX: vsix };
  const names = readdirSync(TOURS).filter((name) => name.endsWith('.test.ts') && name.includes(filter));
  if (names.length === 0) throw new Error(`No test file in ${TOURS} has "${filter}" in its name.`);
  const report = join(temporaryFolder().path, 'report.json');
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', `${TOURS}/vitest.config.mts`];
  const reporting = ['--reporter=verbose', '--reporter=json', `--outputFile=${report}`];
  const play = (paths: string[]): string =>
    run(process.execPath, [...vitest, ...reporting, ...paths], { env, stdio: 'inherit' });
  try {
    play(names.map((name) => `${TOURS}/${name}`));
  } catch (error) {
    const failed = process.env.CI ? failedFiles(report) : [];
    if (failed.length === 0) throw error;
    play(failed);
    console.warn(`Flaky, as they passed only the second time: ${failed.map((path) => basename(path)).join(', ')}.`);
  }
}

function failedFiles(report: string): string[] {
  const { testResults } = JSON.parse(readFileSync(report, 'utf8')) as JsonTestResults;
  return testResults.filter(({ status }) => status === 'failed').map(({ name }) => name);
}
