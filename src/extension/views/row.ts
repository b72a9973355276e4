import { t } from '@vscode/l10n';
import { ThemeColor, ThemeIcon, TreeItem, TreeItemCheckboxState, TreeItemCollapsibleState } from 'vscode';
import { oneLine, shorten } from '../../core/base/text';
import type { CommandName } from '../commands/definitions';
import type { Input } from '../commands/request';
import type { FilePlace } from '../projects/files';
import type { ProjectModel } from '../projects/project-model';

/** The commands that a row offers, each with its input. The manifest's menus show exactly these. */
type Actions = Partial<Record<CommandName, Input | false>>;

export interface RowContent {
  /** Tells the row from its siblings, so that it keeps its place and stays expanded. */
  key: string;
  text: string;
  description?: string;
  /** Plain lines for the tooltip, below the whole text. */
  details?: (string | false | undefined)[];
  icon?: string;
  color?: string;
  /** What a click opens. */
  place?: FilePlace;
  /** What a click runs, for something that is no file here. */
  click?: [CommandName, Input];
  isTicked?: boolean;
  actions?: Actions;
  /** A function is called when the row is expanded. */
  children?: RowContent[] | (() => Promise<RowContent[]>);
  isExpanded?: boolean;
}

/** Labels, descriptions and tooltips are plain strings, in which VS Code reads neither Markdown nor icons. */
export class Row extends TreeItem {
  constructor(
    readonly project: ProjectModel,
    readonly content: RowContent,
    id: string,
  ) {
    const { text, description, details = [], icon, color, place, isTicked, actions = {} } = content;
    super(shorten(oneLine(text), 300), stateOf(content));
    // VS Code remembers a row without children as collapsed, and would hide its first child.
    this.id = `${id} ${this.collapsibleState}`;
    this.description = description && shorten(oneLine(description), 300);
    this.tooltip = shorten([text, ...details].filter(Boolean).join('\n'), 2000);
    this.accessibilityInformation = { label: [this.label, this.description].filter(Boolean).join(', ') };
    this.iconPath = icon && new ThemeIcon(icon, color ? new ThemeColor(color) : undefined);
    if (isTicked !== undefined) {
      const state = isTicked ? TreeItemCheckboxState.Checked : TreeItemCheckboxState.Unchecked;
      this.checkboxState = { state, accessibilityInformation: { label: t`Done: ${String(this.label)}` } };
    }
    this.contextValue = Object.entries(actions)
      .flatMap(([name, input]) => (input ? name : []))
      .join(' ');
    const [name, input] = content.click ?? ['reveal', place];
    this.command = input && { title: t`Open`, command: `leftoff.${name}`, arguments: [{ root: project.root, input }] };
  }
}

function stateOf({ children = [], isExpanded }: RowContent): TreeItemCollapsibleState {
  if (Array.isArray(children) && children.length === 0) return TreeItemCollapsibleState.None;
  return isExpanded ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed;
}

export function problemRow(message: string, place?: FilePlace): RowContent {
  return { key: 'problem', text: message, icon: 'error', color: 'problemsErrorIcon.foreground', place };
}
