/** The commands that run no operation of the catalog. */
import { t } from '@vscode/l10n';
import { env } from 'vscode';
import type { Fix } from '../../core/checks/finding';
import { parseCitation } from '../../core/task/citations';
import { applyOneOf } from '../findings/commands';
import { continueIn, showInjection } from '../journal/commands';
import { log, tellQuietly } from '../messages';
import { type FilePlace, openFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import { showAllWork } from '../resume/all-work';
import { searchProject } from '../search/command';
import { resumePastSession } from '../sessions/commands';
import { restoreCompared } from '../snapshots/commands';
import { searchSynced, setUpSync, stopSync, syncNow } from '../sync/commands';
import { copyKey, enterKey } from '../travel/commands';
import type { CommandName } from './definitions';
import { runOneOf } from './lists';
import { addGroups, moreGroups } from './offers';
import { choose } from './prompts';
import type { Input, Services } from './request';

interface OwnRequest {
  services: Services;
  input: Input;
  /** As the command got it. */
  argument: unknown;
  /** It may ask, so it is called only by commands that need a project. */
  project(): Promise<ProjectModel>;
}

export const OWN_COMMANDS: Partial<Record<CommandName, (request: OwnRequest) => unknown>> = {
  add: ({ services, argument }) => runOneOf(services.projects, t`Add…`, addGroups(), argument),
  more: ({ services, argument }) => runOneOf(services.projects, t`More…`, moreGroups(), argument),

  showLog: () => log.show(),

  refresh: ({ services }) => Promise.all(services.projects.all.map((project) => project.reload())),

  reveal: async ({ project, input }) => openFile(await project(), input as unknown as FilePlace),

  async openCitedFile({ project, input }) {
    const citations = input.citations as string[];
    const choices = citations.map((value) => ({ value, label: value }));
    const citation = citations[1] ? await choose(t`Open Linked File`, t`Which file?`, choices) : `${citations[0]}`;
    const model = await project();
    const place = input.fragment
      ? await model.core('placeOfCitation', model.caller, String(input.fragment), citation)
      : parseCitation(citation);
    await openFile(model, place);
  },

  continueIn: async ({ project, input }) => continueIn(await project(), input),

  resumePastSession: async ({ project, input }) => resumePastSession(await project(), input),

  showInjection: async ({ project, input, services }) => showInjection(await project(), input, services.documents),
  async readHandoff({ services, project, input }) {
    const { core, caller } = await project();
    await services.documents.show('Handoff.md', await core('readHandoffText', caller, String(input.source)));
  },

  showTimeline: async ({ project, services }) => services.timeline.show(await project()),

  recentTasks: ({ services }) => showAllWork(services),
  sync: ({ services }) => syncNow(services),
  setUpSync: ({ services }) => setUpSync(services),
  searchSynced: ({ services, input }) => searchSynced(services, input),
  stopSync: ({ services }) => stopSync(services),

  key: async ({ project }) => copyKey(await project()),
  enterKey: async ({ project }) => enterKey(await project()),

  search: async ({ project, input, services }) => searchProject(await project(), input, services.documents),

  applyFix: fix,
  chooseFix: fix,

  async copyCommand({ input }) {
    await env.clipboard.writeText(String(input.command));
    tellQuietly(t`Copied the command.`);
  },

  restoreComparedFile: () => restoreCompared('file'),
  restoreComparedSnapshot: () => restoreCompared('all'),
};

async function fix({ project, input }: OwnRequest): Promise<unknown> {
  return applyOneOf(await project(), input.fixes as Fix[]);
}
