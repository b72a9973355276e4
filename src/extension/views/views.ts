import { t } from '@vscode/l10n';
import { commands, Disposable, TreeItemCheckboxState } from 'vscode';
import { count } from '../../core/base/text';
import type { Projects, ProjectsChange } from '../projects/projects';
import { decisionRows } from './decision-rows';
import { journalRows } from './journal-rows';
import { memoryRows } from './memory-rows';
import { openRiskCount, riskRows } from './risk-rows';
import type { Row } from './row';
import { taskRows } from './task-rows';
import { Tree } from './tree';

export class Views implements Disposable {
  readonly task: Tree;
  readonly decisions: Tree;
  readonly risks: Tree;
  readonly memory: Tree;
  readonly journal: Tree;
  private readonly parts: Disposable;

  constructor(
    private readonly projects: Projects,
    activatedAt: number,
  ) {
    this.task = new Tree('leftoff.task', projects, taskRows, activatedAt);
    this.decisions = new Tree('leftoff.decisions', projects, decisionRows, activatedAt);
    this.risks = new Tree('leftoff.risks', projects, riskRows, activatedAt);
    this.memory = new Tree('leftoff.memory', projects, memoryRows, activatedAt);
    this.journal = new Tree('leftoff.journal', projects, journalRows, activatedAt);
    this.parts = Disposable.from(
      projects.onDidChange((change) => this.follow(change)),
      this.task.view.onDidChangeCheckboxState(({ items }) => this.tick(items)),
      this.task,
      this.decisions,
      this.risks,
      this.memory,
      this.journal,
    );
  }

  dispose(): void {
    this.parts.dispose();
  }

  private follow({ part }: ProjectsChange): void {
    const { task, decisions, risks, memory, journal } = this;
    const stale: Tree[] = {
      projects: [task, decisions, risks, memory, journal],
      state: [task, decisions, risks],
      findings: [task, risks],
      memory: [memory],
      journal: [journal],
      ages: [journal],
      leftAt: [],
      files: [],
    }[part];
    for (const tree of stale) void tree.refresh();
    if (stale.includes(risks)) this.summarise();
  }

  private summarise(): void {
    const { all } = this.projects;
    const value = all.reduce((sum, project) => sum + openRiskCount(project), 0);
    const isOffering =
      all.some(({ state }) => state?.otherTasks[0] || state?.handoffs[0]) && !all.some(({ task }) => task);
    this.task.view.message = isOffering ? t`No task is open here. Take up one of these, or start a new one.` : '';
    const tooltip = count(value, 'open risk or warning', 'open risks and warnings');
    // VS Code keeps a badge that is taken away, and hides one of zero.
    if (value > 0 || this.risks.view.badge) this.risks.view.badge = { value, tooltip };
  }

  private async tick(boxes: readonly [Row, TreeItemCheckboxState][]): Promise<void> {
    for (const [row, state] of boxes) {
      const command = state === TreeItemCheckboxState.Checked ? 'leftoff.tickStep' : 'leftoff.reopen';
      const argument = { root: row.project.root, input: { id: row.content.key } };
      // A box whose write failed goes back to what the file says.
      if (!(await commands.executeCommand(command, argument))) this.task.redraw();
    }
  }
}
