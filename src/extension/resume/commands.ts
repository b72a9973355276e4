import { window } from 'vscode';
import type { Resumed } from '../../core/brief/resume';
import type { KeyedFinding } from '../../core/checks/findings';
import type { Fields, Outcome } from '../../core/operation';
import { type Citation, citationsOf, looksLikePath, parseCitation } from '../../core/task/citations';
import { liveItems } from '../../core/task/item';
import type { Input, Request } from '../commands/request';
import { applyOneOf } from '../findings/commands';
import { remediesFor } from '../findings/remedies';
import { inert } from '../messages';
import type { ProjectModel } from '../projects/project-model';
import { briefPage } from './brief-page';

const MOST_STEP_FILES = 3;

/** Resuming moves the leave point, and so ends the findings about lost work. They are read first, to offer their fixes. */
export async function collectFindings(_fields: Fields, { project, input }: Request): Promise<Input> {
  return { ...input, findings: await project.core('readBriefFindings', project.caller) };
}

export async function presentBrief(request: Request, { data }: Outcome<Resumed>): Promise<void> {
  const { services, project } = request;
  const findings = (request.input.findings ?? []) as KeyedFinding[];
  const places = data.places.length > 0 ? data.places : nextStepFiles(project);
  await services.brief.show(project, briefPage(data, project.root), places);
  const losses = findings.filter(({ code, severity }) => code === 'workspace-drift' && severity !== 'info');
  void offerRemedies(request, losses);
}

/** An open brief must not go on saying that there is no task or no goal, nor tell of a task that was left. */
export async function renewBrief({ project, services: { brief } }: Request): Promise<void> {
  if (!brief.isOutdated(project)) return;
  const { data } = await project.core('invoke', project.caller, 'resume', { peek: true });
  if (brief.isOutdated(project)) brief.draw(project, briefPage(data as Resumed, project.root));
}

/** Work in a terminal, by an agent or on another machine leaves no cursors. */
function nextStepFiles({ task }: ProjectModel): Citation[] {
  const [step] = liveItems(task?.items ?? [], 'step');
  return step ? citationsOf(step).filter(looksLikePath).slice(0, MOST_STEP_FILES).map(parseCitation) : [];
}

/** One at a time. */
async function offerRemedies({ project }: Request, losses: KeyedFinding[]): Promise<void> {
  for (const loss of losses) {
    const remedies = remediesFor(loss);
    if (remedies.length === 0) continue;
    const chosen = await window.showWarningMessage(inert(loss.message), ...remedies.map(({ title }) => title));
    await applyOneOf(
      project,
      remedies.filter(({ title }) => title === chosen),
    );
  }
}
