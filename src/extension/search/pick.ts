/** The list that answers as you type. */
import { t } from '@vscode/l10n';
import { CancellationError, ThemeIcon, window } from 'vscode';
import { attempt } from '../../core/base/attempt';
import { messageOf } from '../../core/base/errors';
import type { Progress } from '../../core/operation';
import type { TypedFilters } from '../../core/search/filters';
import type { Found } from '../../core/search/hits';
import type { Hit } from '../../core/search/model';
import type { Facets } from '../background/search';
import { inert } from '../messages';
import type { ProjectModel } from '../projects/project-model';
import { describeFilters } from './filters';
import { emptyItem, hitItems, noteItem, type SearchItem } from './items';

/** A hit was chosen, or the filters are to be changed; without `facets`, to take in all projects. */
type Ending = { hit: Hit } | { query: string; facets?: Facets };

const LIMIT = '20';

/** Closing it cancels the indexing too. What was indexed by then is kept. */
export function showSearchPick(project: ProjectModel, query: string, filters: TypedFilters): Promise<Ending> {
  const controller = new AbortController();
  const pick = Object.assign(window.createQuickPick<SearchItem>(), {
    title: inert([t`Search ${project.name}`, ...describeFilters(filters)].join(' · ')),
    placeholder: t`Words, a name from the code, or a question`,
    value: query,
    buttons: [{ iconPath: new ThemeIcon('filter'), tooltip: t`Filter by Kind, Agent, Branch or Date` }],
    matchOnDetail: true,
  });
  // Else titles that spell the query come first. The API is only proposed, though no editor so far refuses it.
  attempt(() => Object.assign(pick, { sortByLabel: false }));
  const progress = ({ message }: Progress): void => {
    // A short update must not make the hits flicker.
    if (pick.items.some(({ hit }) => hit)) return;
    pick.items = [{ ...noteItem(message, 'sync~spin'), description: t`Press Escape to cancel.`, cancels: true }];
  };
  const caller = { ...project.caller, signal: controller.signal, progress };
  const facets = project.core('prepareSearch', caller).catch((): Facets => ({ agent: [], branch: [] }));

  const itemsFor = async (typed: string): Promise<SearchItem[]> => {
    if (!typed.trim()) return [];
    const { data } = await project.core('invoke', caller, 'search', { ...filters, query: typed, limit: LIMIT });
    const { hits, problems } = data as Found;
    return [
      ...(hits.length > 0 ? hitItems(hits) : [emptyItem(filters)]),
      ...problems.slice(0, 1).map((problem) => noteItem(t`Not searched: ${problem}`, 'warning')),
    ];
  };
  // One search at a time, and then one more for whatever was typed meanwhile.
  const answer = async (): Promise<void> => {
    if (pick.busy) return;
    pick.busy = true;
    await facets;
    for (let typed: string | undefined; typed !== pick.value && !controller.signal.aborted; ) {
      typed = pick.value;
      pick.items = await itemsFor(typed).catch((error) => [noteItem(messageOf(error), 'error')]);
    }
    pick.busy = false;
  };

  return new Promise<Ending>((resolve, reject) => {
    pick.onDidChangeValue(answer);
    pick.onDidTriggerButton(async () => resolve({ facets: await facets, query: pick.value }));
    pick.onDidAccept(() => {
      const { hit, cancels, widens } = pick.selectedItems[0] ?? {};
      if (hit) resolve({ hit });
      else if (widens) resolve({ query: pick.value });
      else if (cancels) pick.hide();
    });
    pick.onDidHide(() => reject(new CancellationError()));
    pick.show();
    void answer();
  }).finally(() => {
    controller.abort();
    pick.dispose();
  });
}
