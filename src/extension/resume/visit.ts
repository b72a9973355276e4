import { t } from '@vscode/l10n';
import { CancellationError, commands, type ViewColumn } from 'vscode';
import type { BriefEntry, Section } from '../../core/brief/sections/part';
import type { Item } from '../../core/task/item';
import type { Page } from '../background/page';
import { runGit } from '../git-terminal';
import { confirm } from '../messages';
import { type FilePlace, openFile } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';
import { keepsCommands } from '../work/terminal';
import { type Act, Drawing, keyOf } from './page/drawing';
import { pageBody } from './page/layout';
import { filesOfStep } from './page/next-action';

/** Resuming ends some of their entries, which the reader has yet to read. */
const OF_THE_TIME_AWAY = ['header', 'note', 'findings'];

/** The brief from one click on Resume to the next: what it shows, and what its buttons do. */
export class Visit {
  isSettled = false;
  private body = '';
  private readonly began = Date.now();
  private drawing = new Drawing();
  /** What only the first version had. */
  private kept: Section[] = [];
  /** A step that is ticked stays in sight, so that the tick can be taken back. */
  private readonly seenSteps = new Set<string>();
  private readonly running = new Set<string>();
  private readonly first: Page;

  constructor(
    readonly project: ProjectModel,
    private page: Page,
    /** A task that is shown although the branch has another. */
    private taskId?: string,
  ) {
    this.first = page;
    this.draw();
  }

  /** For the page's script, which goes back to the top for a new subject. */
  message(): { body: string; subject: string } {
    return { body: this.body, subject: [this.began, this.page.branch, this.page.taskId].join() };
  }

  /** Work in a terminal, by an agent or on another machine leaves no cursors. */
  places(): FilePlace[] {
    if (this.page.places.length > 0) return this.page.places;
    return filesOfStep(this.steps().find(({ done }) => !done));
  }

  settle(): void {
    this.isSettled = true;
  }

  async renew(): Promise<void> {
    const { project, first } = this;
    if (project.state?.head.branch !== first.branch) this.taskId = undefined;
    const page = await project.core('readPage', project.caller, this.taskId);
    if (page.taskId !== first.taskId || page.branch !== first.branch) this.kept = [];
    else if (!this.isSettled) this.kept = missingFrom(page, first);
    // What was advised then may be wrong after a commit or a stash.
    if (page.gitState !== first.gitState) this.dropKept(({ action }) => Boolean(action));
    this.page = page;
    this.draw();
  }

  /** A second click, or one on a button that has gone meanwhile, does nothing. */
  async act(key: string, viewColumn: ViewColumn, renew: () => Promise<void>): Promise<void> {
    const act = this.drawing.acts.get(key);
    if (!act || this.running.has(key)) return;
    if ('open' in act) return openFile(this.project, act.open, { viewColumn });
    this.running.add(key);
    try {
      if (await perform(this.project, act)) this.dropKept((entry) => keyOf(this.drawing.actOf(entry)) === key);
    } catch (error) {
      if (!(error instanceof CancellationError)) throw error;
    } finally {
      await renew();
      this.running.delete(key);
    }
  }

  private steps(): Item[] {
    const task = this.page.taskId ? this.project.taskNamed(this.page.taskId) : undefined;
    return task?.items.filter(({ kind }) => kind === 'step') ?? [];
  }

  private dropKept(isOver: (entry: BriefEntry) => boolean): void {
    this.kept = this.kept.map((section) => ({ ...section, entries: section.entries.filter((each) => !isOver(each)) }));
  }

  private draw(): void {
    const { page, project } = this;
    const sections = new Map(page.sections.map((section) => [section.id, section]));
    for (const { id } of sections.get('steps')?.entries ?? []) if (id) this.seenSteps.add(id);
    for (const section of this.kept.filter(({ entries }) => entries.length > 0)) {
      const present = section.id === 'header' ? [] : (sections.get(section.id)?.entries ?? []);
      sections.set(section.id, { ...section, entries: [...present, ...section.entries] });
    }
    const steps = this.steps();
    this.drawing = new Drawing();
    this.body = pageBody(this.drawing, {
      ...page,
      sections: [...sections.values()],
      commands: keepsCommands() ? page.commands : [],
      steps,
      ticked: steps.filter(({ id, done }) => done && this.seenSteps.has(id)),
      heard: project.journal.state?.sessions.find(({ id }) => id === page.session?.id),
    });
  }
}

function missingFrom(page: Page, first: Page): Section[] {
  return first.sections
    .filter(({ id }) => OF_THE_TIME_AWAY.includes(id))
    .map((section) => {
      const present = page.sections.find(({ id }) => id === section.id)?.entries ?? [];
      return { ...section, entries: section.entries.filter(({ text }) => !present.some((each) => each.text === text)) };
    });
}

/** Resolves to whether it was done. */
async function perform(project: ProjectModel, act: Exclude<Act, { open: unknown }>): Promise<boolean> {
  if ('command' in act) {
    return Boolean(await commands.executeCommand(`leftoff.${act.command}`, { root: project.root, input: act.input }));
  }
  await confirm(t`Run`, t`This runs in ${project.root}:\n${act.line}`);
  const isDone = await runGit(project, act.line, act.git);
  await project.refresh();
  return isDone;
}
