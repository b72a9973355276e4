/** Every label of the task file, in both languages: what is written, and what else is read. */
import type { Language } from '../../base/project/settings';
import type { ItemFields } from '../item';
import { ITEM_KINDS, type ItemKind, KINDS } from '../kinds';

export interface Label extends Record<Language, string> {
  /** Other spellings, in lower case, with `|` between them. */
  also?: string;
  emoji?: string;
}

export const SECTION_ORDER = ['goal', 'doneWhen', ...ITEM_KINDS, 'files', 'git', 'lineage'] as const;
export type SectionKey = (typeof SECTION_ORDER)[number];

const SECTIONS: Record<SectionKey, Label> = {
  goal: { emoji: '🎯', en: 'Goal', 'zh-TW': '目標', also: 'goals|objective|current goal|目标' },
  doneWhen: {
    emoji: '🏁',
    en: 'Done When',
    'zh-TW': '完成條件',
    also: 'definition of done|acceptance criteria|完成条件',
  },
  ...(Object.fromEntries(ITEM_KINDS.map((kind) => [kind, KINDS[kind].section])) as Record<ItemKind, Label>),
  files: { emoji: '📂', en: 'Files touched', 'zh-TW': '變更的檔案', also: 'changed files|files changed' },
  git: { emoji: '🌿', en: 'Git state', 'zh-TW': 'Git 狀態', also: 'git|git status' },
  lineage: { emoji: '🔗', en: 'Session Lineage', 'zh-TW': '工作階段' },
};

export type FieldKey = keyof ItemFields | 'files';

const FIELDS: Record<FieldKey, Label> = {
  why: { en: 'Why', 'zh-TW': '原因', also: 'reason|rationale|because|理由|為什麼|为什么|點解' },
  when: { en: 'When', 'zh-TW': '時間', also: 'date|时间|日期' },
  insteadOf: {
    en: 'Alternative considered',
    'zh-TW': '未採用的方案',
    also: 'alternatives considered|alternative|alternatives|instead of|rejected|其他方案|替代方案',
  },
  deviatesFrom: { en: 'Deviates from', 'zh-TW': '偏離計畫' },
  run: { en: 'Run', 'zh-TW': '執行' },
  files: { en: 'Files', 'zh-TW': '檔案', also: 'file|文件' },
  status: { en: 'Status', 'zh-TW': '狀態', also: '状态' },
  supersededBy: { en: 'Superseded by', 'zh-TW': '已被取代' },
};

export const FIELD_ORDER = Object.keys(FIELDS) as FieldKey[];

const MACHINE_FIELDS = {
  branch: { en: 'Branch', 'zh-TW': '分支' },
  commit: { en: 'Last commit', 'zh-TW': '最新提交' },
  uncommitted: { en: 'Uncommitted changes', 'zh-TW': '未提交的變更', also: 'working tree' },
  session: { en: 'Current session ID', 'zh-TW': '目前的工作階段' },
  parentSession: { en: 'Parent session ID', 'zh-TW': '上一個工作階段' },
  resumeCommand: { en: 'Resume command', 'zh-TW': '恢復指令' },
  lastSave: { en: 'Last save timestamp', 'zh-TW': '上次儲存', also: 'last save|last saved' },
} satisfies Record<string, Label>;

export type MachineField = keyof typeof MACHINE_FIELDS;

export const FILE_COLUMNS: Record<Language, string[]> = {
  en: ['File', 'Status', 'Last edit'],
  'zh-TW': ['檔案', '狀態', '最後編輯'],
};

function normalise(label: string): string {
  return label
    .toLowerCase()
    .replace(/[^a-z\u3400-\u9fff]+/g, ' ')
    .trim();
}

function lookup<Key extends string>(table: Record<Key, Label>): (label: string) => Key | undefined {
  const keys = new Map<string, Key>();
  for (const [key, label] of Object.entries<Label>(table)) {
    for (const name of [label.en, label['zh-TW'], ...(label.also?.split('|') ?? [])])
      keys.set(normalise(name), key as Key);
  }
  return (label) => keys.get(label.toLowerCase()) ?? keys.get(normalise(label));
}

const sectionNamed = lookup(SECTIONS);
export const fieldNamed = lookup(FIELDS);
export const machineFieldNamed = lookup(MACHINE_FIELDS);

/** A heading counts by its name, whatever surrounds it. After the section's own emoji, its first word is enough. */
export function sectionTitled(title: string): SectionKey | undefined {
  const name = title.replace(/[(（:：].*| [-–—] .*/s, '');
  const hasEmoji = (key: SectionKey): boolean => title.startsWith(SECTIONS[key].emoji?.replace('\ufe0f', '') ?? '');
  const byFirstWord = sectionNamed(normalise(name).split(' ')[0] ?? '');
  return sectionNamed(name) ?? (byFirstWord && hasEmoji(byFirstWord) ? byFirstWord : undefined);
}

export function sectionTitle(key: SectionKey, language: Language): string {
  return `${SECTIONS[key].emoji} ${sectionName(key, language)}`;
}

export function sectionName(key: SectionKey, language: Language = 'en'): string {
  return SECTIONS[key][language];
}

export function fieldLabel(key: FieldKey, language: Language): string {
  return FIELDS[key][language];
}

export function machineFieldLabel(key: MachineField, language: Language): string {
  return MACHINE_FIELDS[key][language];
}
