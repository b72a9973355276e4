import { t } from '@vscode/l10n';
import {
  CodeLens,
  Disposable,
  EventEmitter,
  Hover,
  languages,
  MarkdownString,
  type Position,
  Range,
  type TextDocument,
} from 'vscode';
import { groupBy } from '../../core/base/group';
import { oneLine, shorten } from '../../core/base/text';
import type { CitedLines } from '../../core/memory/citations/cited-lines';
import { existingStore } from '../../core/memory/folder';
import { escapeLine } from '../../core/text/markdown/inline';
import { Job } from '../job';
import { inertLine, logFailure } from '../messages';
import type { ProjectModel } from '../projects/project-model';
import type { Projects } from '../projects/projects';
import { lookOf } from './looks';

const MAX_CHARACTERS = 1024 * 1024;
const MOST_ON_A_LINE = 3;

interface Found {
  project: ProjectModel;
  cited: CitedLines[];
}

/** A lens and a hover on the source lines that work memory cites. Typing in any other file asks the core for nothing. */
export class CitedLineMarks implements Disposable {
  private citedFiles = new WeakMap<ProjectModel, Promise<string[]>>();
  private answers = new WeakMap<TextDocument, { version: number; found: Promise<Found | undefined> }>();
  private readonly changes = new EventEmitter<void>();
  private readonly renewal = new Job('Following cited lines', 300, async () => {
    this.citedFiles = new WeakMap();
    this.answers = new WeakMap();
    this.changes.fire();
  });
  private readonly parts: Disposable;

  constructor(private readonly projects: Projects) {
    const files = { scheme: 'file' };
    this.parts = Disposable.from(
      this.changes,
      this.renewal,
      projects.onDidChange(({ part, project }) => {
        // Any change to the files may be a rename.
        if (part === 'memory' || part === 'projects' || (part === 'files' && project && hasStore(project)))
          this.renewal.schedule();
      }),
      languages.registerCodeLensProvider(files, {
        onDidChangeCodeLenses: this.changes.event,
        provideCodeLenses: async (document) => lenses(await this.find(document)),
      }),
      languages.registerHoverProvider(files, {
        provideHover: async (document, position) => hover(await this.find(document), position),
      }),
    );
  }

  dispose(): void {
    this.parts.dispose();
  }

  private find(document: TextDocument): Promise<Found | undefined> {
    const known = this.answers.get(document);
    if (known?.version === document.version) return known.found;
    const found = this.ask(document).catch((error) => void logFailure('Finding cited lines', error));
    this.answers.set(document, { version: document.version, found });
    return found;
  }

  private async ask(document: TextDocument): Promise<Found | undefined> {
    const project = this.projects.containing(document.uri);
    await project?.firstRead;
    const path = project?.pathOf(document.uri);
    if (!project || !path || !hasStore(project)) return undefined;
    const files = this.citedFiles.get(project) ?? project.core('listCitedFiles', project.caller);
    this.citedFiles.set(project, files);
    const text = (await files).includes(path) ? document.getText() : undefined;
    if (text === undefined || text.length > MAX_CHARACTERS) return undefined;
    return { project, cited: await project.core('findCitedLines', project.caller, path, text) };
  }
}

function hasStore({ state }: ProjectModel): boolean {
  return Boolean(state && existingStore(state.project));
}

/** What is about the whole file, or has lost its place, stands above the first line. */
function lenses(found: Found | undefined): CodeLens[] {
  if (!found) return [];
  const { project, cited } = found;
  return [...groupBy(cited, ({ line = 1 }) => line)].flatMap(([line, here]) => {
    const lens = (title: string, name: string, input: object): CodeLens =>
      new CodeLens(new Range(line - 1, 0, line - 1, 0), {
        title,
        command: `leftoff.${name}`,
        arguments: [{ root: project.root, input }],
      });
    const shown = here.slice(0, MOST_ON_A_LINE).map((each) => {
      const { type, title, path } = each.fragment;
      const { icon, one } = lookOf(type);
      const note = each.isChanged ? ` (${each.line ? t`the code has changed` : t`its lines are gone`})` : '';
      return lens(`$(${icon})\u00a0${inertLine(`${one}: ${title}`, 100)}${note}`, 'reveal', { path });
    });
    const citations = here.slice(MOST_ON_A_LINE).map(({ fragment }) => fragment.path);
    return citations.length > 0 ? [...shown, lens(t`${citations.length} more`, 'openCitedFile', { citations })] : shown;
  });
}

function hover(found: Found | undefined, position: Position): Hover | undefined {
  const here = found?.cited.filter(({ line = 0, endLine = 0 }) => line <= position.line + 1 && position.line < endLine);
  return found && here?.length ? new Hover(here.map((each) => hoverText(found.project, each))) : undefined;
}

/** A fragment may have come with a clone, so its text is shown as text: no picture loads, and no link runs a command. */
function hoverText(project: ProjectModel, { fragment, text, isChanged }: CitedLines): MarkdownString {
  const { type, title, body, topic, createdAt, createdBy, path } = fragment;
  const plain = (line: string): string => escapeLine(oneLine(line));
  const address = project.uriOf(path).toString();
  const parts = [
    `**${plain(`${lookOf(type).one}: ${title}`)}**`,
    body !== title && shorten(body, 1500).split('\n').map(plain).join('\n'),
    isChanged && plain(t`The code has changed since it was cited as ${text}.`),
    `${plain([topic, createdAt, createdBy].filter(Boolean).join(' · '))} · [${t`Open`}](<${address}>)`,
  ];
  return new MarkdownString(parts.filter(Boolean).join('\n\n'));
}
