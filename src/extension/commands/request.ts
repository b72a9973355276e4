import type { Fields } from '../../core/operation';
import type { Documents } from '../documents';
import type { TimelinePanel } from '../journal/timeline-panel';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import type { BriefPanel } from '../resume/brief-panel';
import type { BackgroundSync } from '../sync/background-sync';
import type { WaitingItem } from '../travel/waiting-item';
import type { Trail } from '../work/trail';
import type { CommandName } from './definitions';

export type Input = Record<string, unknown>;

export interface Services {
  projects: Projects;
  trail: Trail;
  brief: BriefPanel;
  timeline: TimelinePanel;
  documents: Documents;
  sync: BackgroundSync;
  waiting: WaitingItem;
}

/** One run of a command. */
export interface Request {
  name: CommandName;
  title: string;
  project: ProjectModel;
  /** What is known so far. An empty string stands for "ask for this one". */
  input: Input;
  /** It came from a text editor's menu, so it is about the cursor's line even without a selection. */
  isFromEditor: boolean;
  services: Services;
}

/** Asks for what the input lacks. */
export type Collector = (fields: Fields, request: Request) => Promise<Input>;
