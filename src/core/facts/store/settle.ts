/** Works out what holds from any set of versions. Their order does not matter, so all machines come to agree. */
import { type Fact, IMPORTED, isFact, type Mark, type ProjectIdentity, slotOf, type Version } from './fact';

interface Settled {
  /** One for each fact that is not gone. */
  facts: Fact[];
  /** The last version in each slot, without the facts that were forgotten. */
  latest: Version[];
  /** The same for all clones of a project. */
  projectKey(project: ProjectIdentity): string;
}

/** Of two versions with the same time, the one that is listed first wins. */
export function settle(versions: readonly Version[]): Settled {
  const slots = lastBy(versions, slotOf);
  const withOrigin = slots.filter(({ project }) => project.origin);
  const origins = new Map(
    lastBy(withOrigin, ({ project }) => project.id).map(({ project }) => [project.id, project.origin]),
  );
  const projectKey = ({ id, origin }: ProjectIdentity): string => origins.get(id) ?? origin ?? id;
  const factKey = ({ project, id }: Mark): string => `${projectKey(project)}/${id}`;
  const forgetting = slots.filter((version) => !isFact(version) && version.gone === 'forgotten');
  const forgottenAt = new Map(lastBy(forgetting, factKey).map((version) => [factKey(version), version.changed]));
  // An import knows its project only by name, and gives way to a task that has, or had, the same fact.
  const byName = ({ project, id }: Mark): string => `${project.name}/${id}`;
  const inTasks = new Set(slots.filter(({ task }) => task !== IMPORTED).map(byName));
  const isCancelled = (fact: Fact): boolean =>
    fact.at <= (forgottenAt.get(factKey(fact)) ?? '') || (fact.task === IMPORTED && inTasks.has(byName(fact)));
  const latest = slots.filter((version) => !isFact(version) || !isCancelled(version));
  return { facts: lastBy(latest.filter(isFact), factKey), latest, projectKey };
}

function lastBy<T extends Mark>(versions: readonly T[], keyOf: (version: T) => string): T[] {
  const last = new Map<string, T>();
  for (const version of versions) {
    const key = keyOf(version);
    const other = last.get(key);
    if (!other || isLater(version, other)) last.set(key, version);
  }
  return [...last.values()];
}

function isLater(a: Mark, b: Mark): boolean {
  return a.changed === b.changed ? slotOf(a) > slotOf(b) : a.changed > b.changed;
}
