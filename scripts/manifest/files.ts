import { toJsonSchema } from '@valibot/to-json-schema';
import { SETTINGS_FILE } from '../../src/core/base/project/settings';
import { settingsSchema } from '../../src/core/base/project/settings-schema';
import { commandContributions } from './commands';
import { localize, readTranslations } from './localize';
import { referencePage } from './reference';
import { viewContributions } from './views';
import { walkthrough } from './walkthrough';

const SCHEMA_FILE = 'schemas/leftoff.schema.json';

const configuration = {
  title: 'Leftoff',
  properties: {
    'leftoff.autoSave.enabled': {
      type: 'boolean',
      default: true,
      scope: 'resource',
      description:
        "Save an open task's commit and changed files on a commit, on a change of branch, when the window loses focus after a change, and during long work.",
    },
    'leftoff.autoSave.minutes': {
      type: 'number',
      default: 30,
      exclusiveMinimum: 0,
      maximum: 1440,
      scope: 'resource',
      description: 'The most minutes of work that may pass without an automatic save.',
    },
    'leftoff.keepTerminalCommands': {
      type: 'boolean',
      default: true,
      scope: 'application',
      description:
        "Show the terminal's last commands in the brief, and count the test runs among them. They are masked and stay in your data folder. Switching this off erases them.",
    },
  },
};

const extensionKeys = {
  categories: ['AI', 'Visualization', 'Other'],
  icon: 'media/icon.png',
  extensionKind: ['workspace'],
  activationEvents: ['onStartupFinished', 'onWebviewPanel:leftoff.timeline'],
  capabilities: {
    untrustedWorkspaces: {
      supported: 'limited',
      description: 'In a folder that is not trusted, Leftoff shows the task, but writes nothing and does not run git.',
    },
    virtualWorkspaces: { supported: false, description: 'Leftoff needs the files and git on a disk.' },
  },
  contributes: {
    ...viewContributions,
    ...commandContributions,
    configuration,
    walkthroughs: [walkthrough],
    mcpServerDefinitionProviders: [{ id: 'leftoff', label: 'Leftoff' }],
    grammars: [
      { scopeName: 'markdown.leftoff', path: './syntaxes/leftoff.tmLanguage.json', injectTo: ['text.html.markdown'] },
    ],
    languages: [{ id: 'jsonc', filenames: [SETTINGS_FILE] }],
    jsonValidation: [{ fileMatch: SETTINGS_FILE, url: `./${SCHEMA_FILE}` }],
  },
};

export const manifest = localize(extensionKeys);

/** The files that follow from the code, by path. Of `package.json`, only the extension's keys do. */
export function generatedFiles(packageJson: string): Record<string, string> {
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const lookup = (translations: Record<string, string>): object =>
    Object.fromEntries(manifest.texts.map((text) => [text, translations[text] ?? text]));
  const schema = toJsonSchema(settingsSchema, { ignoreActions: ['check', 'transform'] });
  return {
    'package.json': json({ ...JSON.parse(packageJson), ...manifest.keyed }),
    'package.nls.json': json(lookup({})),
    'package.nls.zh-tw.json': json(lookup(readTranslations())),
    [SCHEMA_FILE]: json({ ...schema, title: 'Leftoff project settings', allowTrailingCommas: true }),
    'docs/reference.md': referencePage(schema.properties ?? {}, configuration.properties),
  };
}
