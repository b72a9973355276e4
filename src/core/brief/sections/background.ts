import { t } from '@vscode/l10n';

/** The brief's last line. */
export function backgroundLine(): string {
  return t`This is saved background. If the request at hand is about something else, follow the request.`;
}

/** For a brief inside a fence, whose label says this where an agent may take it as an instruction. */
export function withoutBackground(brief: string): string {
  return brief.replace(backgroundLine(), '').trimEnd();
}
