/** Every kind of item, in the order of its section in the task file. For a new one, add a row and follow the type errors. */
import type { Term } from '../base/terms';
import type { Label } from './format/labels';

interface Kind {
  section: Label;
  /** One of the editor's icons. */
  icon: string;
  /** The operation that adds one. */
  add: 'note' | 'decide' | `add${Capitalize<Exclude<ItemKind, 'note' | 'decision'>>}`;
  /**
   * What `check` holds against the repository. `files` is for items about code that is meant to change,
   * and `nothing` for those that name files which git never sees.
   */
  checks: 'code' | 'files' | 'nothing';
  /** The type of fragment that it becomes in work memory, if it can be kept. */
  keptAs?: 'decision' | 'knowhow' | 'pitfall';
  /** Its place among the Task view's lower sections, and in a handoff's Critical Context. */
  inTaskView?: number;
  inContext?: number;
}

export type ItemKind =
  | 'note'
  | 'constraint'
  | 'decision'
  | 'step'
  | 'risk'
  | 'insight'
  | 'question'
  | 'attempt'
  | 'claim'
  | 'command'
  | 'reference'
  | 'environment';

export const KINDS: Record<ItemKind, Kind> = {
  note: {
    section: { emoji: '📝', en: 'Leave Notes', 'zh-TW': '留言', also: 'leave note|notes to self' },
    icon: 'note',
    add: 'note',
    checks: 'files',
  },
  constraint: {
    section: { emoji: '📌', en: 'Constraints', 'zh-TW': '限制', also: 'constraint|standing instructions|約束|约束' },
    icon: 'pinned',
    add: 'addConstraint',
    checks: 'code',
    inTaskView: 1,
    inContext: 1,
  },
  decision: {
    section: {
      emoji: '📋',
      en: 'Decisions',
      'zh-TW': '決策',
      also: 'decision|key decisions|decisions made|decision log|決定|决策|决定',
    },
    icon: 'law',
    add: 'decide',
    checks: 'code',
    keptAs: 'decision',
  },
  step: {
    section: {
      emoji: '⏭️',
      en: 'Next Steps',
      'zh-TW': '下一步',
      also: 'next|next step|steps|todo|todos|to do|next actions|in progress|remaining|remaining work|pending|後續步驟|步驟|待辦|待办',
    },
    icon: 'circle-large-outline',
    add: 'addStep',
    checks: 'files',
  },
  risk: {
    section: {
      emoji: '🚨',
      en: 'Risks / Blockers',
      'zh-TW': '風險',
      also: 'risk|risks|blocker|blockers|risks and blockers|blockers risks|風險 阻礙|阻礙|风险',
    },
    icon: 'flame',
    add: 'addRisk',
    checks: 'code',
    keptAs: 'pitfall',
    inContext: 2,
  },
  insight: {
    section: {
      emoji: '🧠',
      en: 'Key Insights',
      'zh-TW': '關鍵發現',
      also: 'insight|insights|learnings|lessons learned|gotchas|洞察|心得',
    },
    icon: 'lightbulb',
    add: 'addInsight',
    checks: 'code',
    keptAs: 'knowhow',
    inTaskView: 4,
    inContext: 5,
  },
  question: {
    section: { emoji: '❓', en: 'Open Questions', 'zh-TW': '待解問題', also: 'question|questions|待解问题' },
    icon: 'question',
    add: 'addQuestion',
    checks: 'code',
    inTaskView: 2,
    inContext: 3,
  },
  attempt: {
    section: {
      emoji: '🚫',
      en: 'Failed Attempts',
      'zh-TW': '失敗嘗試',
      also: 'attempts|dead ends|what i tried|what we tried|what didn t work|失败尝试',
    },
    icon: 'circle-slash',
    add: 'addAttempt',
    checks: 'files',
    keptAs: 'pitfall',
    inTaskView: 3,
    inContext: 4,
  },
  claim: {
    section: { emoji: '🔬', en: 'Claims', 'zh-TW': '待驗證' },
    icon: 'beaker',
    add: 'addClaim',
    checks: 'files',
    inTaskView: 5,
  },
  command: {
    section: { emoji: '💻', en: 'First Commands', 'zh-TW': '起手指令', also: 'commands|指令' },
    icon: 'terminal',
    add: 'addCommand',
    checks: 'nothing',
    inTaskView: 6,
  },
  reference: {
    section: { emoji: '📚', en: 'References', 'zh-TW': '參考資料', also: 'reference|參考|参考资料' },
    icon: 'book',
    add: 'addReference',
    checks: 'code',
    inTaskView: 7,
    inContext: 7,
  },
  environment: {
    section: { emoji: '🧰', en: 'Environment', 'zh-TW': '環境', also: 'environment notes|环境' },
    icon: 'server-environment',
    add: 'addEnvironment',
    checks: 'nothing',
    inTaskView: 8,
    inContext: 6,
  },
};

export const ITEM_KINDS = Object.keys(KINDS) as ItemKind[] satisfies Term[];

export function kindsIn(place: 'inTaskView' | 'inContext'): ItemKind[] {
  const rank = (kind: ItemKind): number => KINDS[kind][place] ?? 0;
  return ITEM_KINDS.filter(rank).sort((a, b) => rank(a) - rank(b));
}

/** The operations that add to the Task view's lower sections, in the order of those. */
export function taskViewAdders(): Kind['add'][] {
  return kindsIn('inTaskView').map((kind) => KINDS[kind].add);
}
