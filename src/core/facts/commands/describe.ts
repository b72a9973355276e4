import { t } from '@vscode/l10n';
import { term } from '../../base/terms';
import { oneLine } from '../../base/text';
import type { Fact } from '../store/fact';

/** What a list says beside a fact. One that no longer holds is always marked. */
function factLabel({ kind, state, project }: Fact): string {
  return [term(kind), state && term(state), project.name].filter(Boolean).join(', ');
}

export function describeFacts(facts: readonly Fact[]): string {
  const rows = facts.flatMap((fact) => [
    `${fact.id}  ${oneLine(fact.text)}  (${factLabel(fact)})`,
    ...(fact.why ? [`        ${t`Why: ${oneLine(fact.why)}`}`] : []),
  ]);
  return rows.join('\n');
}
