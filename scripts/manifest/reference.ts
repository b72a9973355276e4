/** `docs/reference.md`, from the same data as the CLI, the palette and the MCP server. */
import { Command } from 'commander';
import { addCommand, usageOf } from '../../src/cli/program';
import { operations } from '../../src/core/catalog';
import { codeSpan } from '../../src/core/text/markdown/inline';
import { tableHeader, tableRow } from '../../src/core/text/markdown/table';
import { COMMANDS } from '../../src/extension/commands/definitions';
import { listTools } from '../../src/mcp/tools';

type Described = Record<string, { description?: string; default?: unknown } | boolean>;

function table(columns: string[], rows: string[][]): string {
  return [...tableHeader(columns), ...rows.map(tableRow)].join('\n');
}

function text(plain = ''): string {
  return plain.replace(/[<*]/g, '\\$&');
}

/** An option that many commands share is explained once, above the table. */
function commandSections(): string[] {
  const commands = Object.entries(operations).map(([name, operation]) => {
    const command = addCommand(new Command(), operation);
    const options = command.options
      .filter(({ long }) => long !== '--json')
      .map(({ flags, description }) => ({ flags, line: `${codeSpan(flags)}: ${text(description)}` }));
    return { operation, options, usage: usageOf(command), title: name in COMMANDS ? operation.title : '' };
  });
  const lines = commands.flatMap(({ options }) => options.map(({ line }) => line));
  const shared = new Set(lines.filter((line) => lines.filter((other) => other === line).length > 3));
  const rows = commands.map(({ operation, options, usage, title }) => [
    codeSpan([usage, ...options.flatMap(({ flags, line }) => (shared.has(line) ? `[${flags}]` : []))].join(' ')),
    title,
    [`${text(operation.description)}.`, ...options.flatMap(({ line }) => (shared.has(line) ? [] : line))].join('<br>'),
  ]);
  return [[...shared].map((line) => `- ${line}`).join('\n'), table(['leftoff …', 'In the editor', 'Does'], rows)];
}

function settingRows(settings: Described): string[][] {
  return Object.entries(settings).map(([key, setting]) => {
    const { description, default: value } = typeof setting === 'object' ? setting : {};
    return [codeSpan(key), text(description) + (value === undefined ? '' : ` Default: ${JSON.stringify(value)}.`)];
  });
}

export function referencePage(projectSettings: Described, editorSettings: Described): string {
  const editorOnly = Object.entries(COMMANDS).filter(
    ([name, { needsTarget }]) => !needsTarget && !(name in operations),
  );
  const sections = [
    '# Reference',
    '`npm run manifest` writes this page from the catalog of operations.',
    '## Commands',
    'Each takes `--json`. Exit codes: 0 done, 1 failed, 2 bad input or not found, 3 a guard refused.',
    ...commandSections(),
    `Only in the editor: ${editorOnly.map(([, { title }]) => title).join(', ')}.`,
    '## MCP tools',
    '`leftoff mcp` serves them on stdin and stdout, in the revision 2026-07-28 and the earlier ones.',
    table(
      ['Tool', 'Arguments', 'Does'],
      listTools().map(({ name, description, inputSchema: { properties = {} } }) => [
        codeSpan(name),
        Object.keys(properties).map(codeSpan).join(', '),
        text(description),
      ]),
    ),
    '## Project settings',
    '`.leftoff.json` in the root is optional, may hold comments, and is completed by the editor. Its paths stay inside the project. Letter case and quotes round a value do not matter. Any other mistake is a finding: that setting has its default, and no new fact is shared until it is mended.',
    table(['Key', 'Means'], settingRows(projectSettings)),
    '## Editor settings',
    table(['Key', 'Means'], settingRows(editorSettings)),
  ];
  return `${sections.join('\n\n')}\n`;
}
