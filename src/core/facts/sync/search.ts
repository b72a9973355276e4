/** Asks the services, which search by meaning. It stores nothing. */
import { t } from '@vscode/l10n';
import { LeftoffError } from '../../base/errors';
import { maskSecrets } from '../../base/secrets/mask';
import { shorten } from '../../base/text';
import type { Outcome } from '../../operation';
import { describeFacts } from '../commands/describe';
import { type Fact, slotOf } from '../store/fact';
import { ALL_PROJECTS } from '../store/scope';
import { settle } from '../store/settle';
import { readVersions } from '../store/store';
import { assertMayCall } from './exchange';
import { RemoteError } from './http';
import { readLedger } from './outbox';
import { connect } from './remotes/connect';
import type { Keys } from './services';
import { syncIsOff } from './sync';
import { readTargets } from './targets';
import { fromNote, MAX_PART_LENGTH } from './wire';

const MOST_FACTS = 10;
/** Tombstones and other tools' notes take some of the places. */
const ASKED_FOR = 30;

export async function searchTargets(
  query: string,
  keys: Keys = {},
  { covers, notes } = ALL_PROJECTS,
): Promise<Outcome<{ facts: Fact[]; problems: string[] }>> {
  const targets = readTargets();
  if (!targets[0]) throw new LeftoffError('bad-input', syncIsOff());
  const problems: string[] = [];
  const answers = await Promise.all(
    targets.map(async (target) => {
      try {
        assertMayCall(readLedger(target));
        const answer = await connect(target, keys).search(shorten(maskSecrets(query), MAX_PART_LENGTH), ASKED_FOR);
        return answer.flatMap((note) => fromNote(note) ?? []);
      } catch (error) {
        if (!(error instanceof RemoteError)) throw error;
        problems.push(`${target.service}: ${error.message}`);
        return [];
      }
    }),
  );
  const found = answers.flat();
  // A service may still hold what was changed or forgotten here.
  const holding = new Map(settle([...readVersions(), ...found]).facts.map((fact) => [slotOf(fact), fact]));
  const facts = [...new Set(found.flatMap((version) => holding.get(slotOf(version)) ?? []))]
    .filter(({ project }) => covers(project))
    .slice(0, MOST_FACTS);
  const text = [describeFacts(facts), ...problems].filter(Boolean).join('\n') || t`Nothing was found.`;
  return { data: { facts, problems }, text: [text, ...notes].join('\n'), failed: problems.length > 0 };
}
