/** What stands round the page's body: its style, and the script that reports clicks and takes new versions. */
import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { shownLanguage } from '../../../core/base/locale';

const STYLE = `
  body { --muted: var(--vscode-descriptionForeground); --line: var(--vscode-contrastBorder, var(--vscode-panel-border));
    --comment: #6a9955; --string: #ce9178; --number: #b5cea8; --keyword: #569cd6;
    max-width: 52em; padding: 14px 18px 40px; line-height: 1.45; overflow-wrap: anywhere; }
  body.vscode-light, body.vscode-high-contrast-light {
    --comment: #007100; --string: #a31515; --number: #096d48; --keyword: #0000ff; }
  h1 { font-size: 1.3em; font-weight: 600; line-height: 1.3; margin: 0; }
  h2 { font-size: 0.85em; font-weight: 600; letter-spacing: 0.04em; text-transform: uppercase; margin: 0 0 5px; }
  h2, summary, time, small, .about, .label { color: var(--muted); }
  p { margin: 3px 0 0; }
  ul { list-style: none; margin: 0; padding: 0; }
  li + li, details > ul, section > details { margin-top: 6px; }
  section { margin-top: 18px; }
  main > details { margin-top: 10px; }
  section + details { margin-top: 22px; }
  summary { cursor: pointer; }
  summary h2 { display: inline; }
  time, small { font-size: 0.92em; }
  time { white-space: nowrap; }
  small, .quotes .label { display: block; }
  .quotes .label { font-size: 0.92em; font-weight: 600; }
  .list li { margin-left: 1em; list-style: disc; }
  .list .label::after, :is(header, #next) .label::after { content: ':'; }
  .list li::marker { color: var(--muted); }
  .urgent { color: var(--vscode-list-warningForeground, var(--vscode-editorWarning-foreground)); font-weight: 600; }
  code { font: 0.92em var(--vscode-editor-font-family); color: inherit; background: none; padding: 0; }
  #note .text { font-size: 1.1em; }
  #last-request .text { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 4; overflow: hidden; }
  #last-request .text:focus { -webkit-line-clamp: none; outline: none; }

  #next { padding: 9px 12px 11px; border-radius: 4px; background: var(--vscode-textBlockQuote-background);
    border: 1px solid var(--line); border-left: 3px solid var(--vscode-focusBorder); }
  .actions { margin-top: 4px; }
  #next .actions { margin-top: 8px; }
  button { font: inherit; cursor: pointer; text-align: left; padding: 2px 10px; border-radius: 3px;
    color: var(--vscode-foreground); background: none; border: 1px solid var(--line); }
  button:hover { background: var(--vscode-toolbar-hoverBackground); }
  button.primary { padding: 3px 12px; color: var(--vscode-button-foreground); background: var(--vscode-button-background);
    border-color: var(--vscode-button-border, transparent); }
  button.primary:hover { background: var(--vscode-button-hoverBackground); }
  button.link { padding: 0; border: 0; background: none; }
  button.link b { font-weight: 600; color: var(--vscode-textLink-foreground); }
  button.link:hover { text-decoration: underline; }
  :focus-visible { outline: 1px solid var(--vscode-focusBorder); outline-offset: 2px; }
  .step { display: flex; gap: 8px; align-items: start; }
  .step input { flex: none; margin: 3px 0 0; cursor: pointer; accent-color: var(--vscode-button-background); }
  .step input:checked + div { color: var(--muted); text-decoration: line-through; }
  .vscode-dark input, .vscode-high-contrast:not(.vscode-high-contrast-light) input { color-scheme: dark; }

  #edits li + li { margin-top: 10px; }
  .head, #terminal li { display: flex; gap: 8px; align-items: baseline; }
  .head time, #terminal time { margin-left: auto; }
  #terminal li { flex-wrap: wrap; row-gap: 0; }
  #terminal code { max-width: calc(100% - 2em); }
  .passed { color: var(--vscode-testing-iconPassed); }
  .failed { color: var(--vscode-errorForeground); }
  .diff { margin-top: 3px; border: 1px solid var(--line); border-radius: 4px; overflow: hidden; }
  .diff > div { display: flex; cursor: pointer; align-items: baseline; color: var(--vscode-editor-foreground); }
  .diff i { flex: none; width: 1.5em; font-style: normal; text-align: center; color: var(--muted); }
  .diff code { white-space: pre-wrap; tab-size: 2; font-size: 0.88em; line-height: 1.6; }
  .diff :is(.added, .removed) code { padding-left: 2em; text-indent: -2em; }
  .diff .context code { white-space: pre; overflow: hidden; text-overflow: ellipsis; }
  .diff small { padding-left: 1.6em; }
  .added { background: var(--vscode-diffEditor-insertedLineBackground); }
  .removed { background: var(--vscode-diffEditor-removedLineBackground); }
  .vscode-high-contrast .added { box-shadow: inset 3px 0 var(--vscode-diffEditor-insertedTextBorder); }
  .vscode-high-contrast .removed { box-shadow: inset 3px 0 var(--vscode-diffEditor-removedTextBorder); }
  .diff mark, .diff mark span { color: inherit; border-radius: 2px; }
  .added mark { background: var(--vscode-diffEditor-insertedTextBackground, transparent);
    outline: 1px dashed var(--vscode-diffEditor-insertedTextBorder, transparent); }
  .removed mark { background: var(--vscode-diffEditor-removedTextBackground, transparent);
    outline: 1px dashed var(--vscode-diffEditor-removedTextBorder, transparent); }
  .comment { color: var(--comment); }
  .string { color: var(--string); }
  .number { color: var(--number); }
  .keyword { color: var(--keyword); }
`;

/** A new version of the same subject keeps the place, the focus and what was unfolded. Only a new version ticks a box. */
const SCRIPT = `
  const editor = acquireVsCodeApi();
  const main = document.querySelector('main');
  let shown;
  addEventListener('click', (event) => {
    const key = event.target.closest('[data-key]')?.dataset.key;
    if (!key) return;
    event.preventDefault();
    const isSelecting = event.target.closest('.diff') && String(getSelection());
    if (event.detail < 2 && !isSelecting) editor.postMessage({ key });
  });
  addEventListener('message', ({ data: { body, subject } }) => {
    if (!body || body === shown) return;
    const unfolded = [...main.querySelectorAll('details[open]')].map(({ id }) => id);
    const focused = document.hasFocus() && document.activeElement.dataset.key;
    main.innerHTML = shown = body;
    if (editor.getState() !== subject) scrollTo(0, 0);
    editor.setState(subject);
    for (const id of unfolded) document.getElementById(id)?.setAttribute('open', '');
    // A long quote unfolds when it is clicked or reached by the keyboard.
    for (const quote of main.querySelectorAll('#last-request .text')) quote.tabIndex = 0;
    if (focused) main.querySelector('[data-key="' + focused + '"]')?.focus({ preventScroll: true });
  });
  editor.postMessage({});
`;

export function pageDocument(): string {
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="${shownLanguage()}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
<title>${t`Brief`}</title><style nonce="${nonce}">${STYLE}</style></head>
<body><main></main><script nonce="${nonce}">${SCRIPT}</script></body></html>`;
}
