/** The checks that were really run, each with its last result. Only a pass on the files as they are now is ticked. */
import type { Project } from '../../base/project/project';
import { describeResult, filesChangedSince, readTestResults } from '../../task/claims/run-result';
import { standingResults } from '../../task/claims/standing-results';
import { type ClaimState, claimState } from '../../task/claims/state';
import { liveItems } from '../../task/item';
import { TEST_RUN } from '../live-sessions/closed-round';
import type { Story } from '../report/story';

export interface Check {
  isPassed: boolean;
  command?: string;
  /** The result, in words. */
  text: string;
}

const NAMES_A_RUN = /`[^`]*(?:test|spec|check|lint)[^`]*`/i;
const CLAIM_WORDS: Record<ClaimState, string> = {
  verified: 'verified',
  unverified: 'not verified',
  failed: 'its check failed',
  stale: 'verified, but its files have changed since',
};
const MOST_REPORTS = 5;

export async function readTestPlan(project: Project, { rounds, tasks }: Story): Promise<Check[]> {
  const told: Check[] = [];
  const reports = new Set<string>();
  for (const { number, isOpen, summary, handoff } of rounds) {
    const where = isOpen ? 'the open round' : `round ${number}`;
    const state = handoff.state?.split('\n') ?? [];
    for (const [, verdict, command = ''] of state.map((line) => TEST_RUN.exec(line)).filter((run) => run !== null)) {
      const text =
        verdict === 'passed' ? `passed (${where}), not checked against the present files` : `${verdict} (${where})`;
      told.push({ isPassed: false, command, text });
    }
    for (const line of [...summary.split('\n'), ...state]) {
      if (line.length < 500 && NAMES_A_RUN.test(line) && !TEST_RUN.test(line)) reports.add(line);
    }
  }
  const checked = (await readTestResults(project)).map(
    async (result): Promise<Check> => ({
      isPassed: result.passed && (await filesChangedSince(project, result))?.length === 0,
      command: result.command,
      text: await describeResult(project, result),
    }),
  );
  const runs = standingResults([...told, ...(await Promise.all(checked)).reverse()], project.root).reverse();
  const claims = tasks.flatMap((task) =>
    liveItems(task.items, 'claim').map(async (claim): Promise<Check> => {
      const state = await claimState(project, task, claim);
      return { isPassed: state === 'verified', command: claim.run, text: `${claim.text} (${CLAIM_WORDS[state]})` };
    }),
  );
  const reported = [...reports]
    .slice(-MOST_REPORTS)
    .map((line) => ({ isPassed: false, text: `Reported, not verified: ${line}` }));
  return [...runs, ...(await Promise.all(claims)), ...reported];
}
