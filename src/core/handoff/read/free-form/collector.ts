/** Walks a note's tree, and collects what each block is by the headings and labels above it. */

import { shorten } from '../../../base/text';
import { splitLabel } from '../../../task/format/list-syntax';
import { saysNothing } from '../../../task/format/placeholders';
import { isVague } from '../../../task/format/vague';
import { isBlank } from '../outline';
import { allBlocks, type Block } from './blocks';
import { announcedStep, saysStillOpen, statesChoice } from './cues';
import { decisionIn, entryText, fieldOf, isDecisionRow, isNumbered, isUndecided, labelOf, titleOf } from './entries';
import { dateIn, type Statement, statementOf, statementUnder } from './goal';
import { markOf, reportsWork } from './marks';
import { isImperative, plain, sentencesOf } from './prose';
import { type Remark, remarksIn } from './remarks';
import { isGoalRole, isStepRole, type Role, roleOf, roleOfField } from './roles';
import {
  isEntryBesideList,
  isHeadingOfStep,
  isNumberedWork,
  isProse,
  listsWork,
  roleOfGroup,
  roleWithin,
} from './structure';

interface Scope {
  role?: Role;
  /** Of the dated section that it lies in. */
  date?: string;
  /** The line on which its entry of a log starts. */
  entry?: number;
  /** It reports how things stand, as open issues and a 🔄 in a status table do. */
  isReport?: boolean;
}
export type Found = Statement &
  Omit<Scope, 'role'> & {
    /** `topical` is an order in a list whose title does not say that it is work. */
    role?: Role | Remark['role'] | 'topical';
    why?: string;
    /** By its own box or mark, whatever its heading says. */
    isMarkedOpen?: boolean;
  };

const NO_WORK =
  /^(?:none|nothing|n\/a|no (?:\w+ ){0,3}(?:tasks?|steps?|work|items?|questions?|decisions?|blockers?)|all (?:\w+ ){0,2}(?:done|complete)|see \S+$|read this (?:hand-?off|file|doc\w*))\b|^(?:[暂暫]?[无無]|[没沒]有)(?:$|[。，,（(待未]|[^。；]{0,16}(?:工作|任[务務]|事[项項]))/i;
const UNFILLED = /^`?(?:\{\{[^{}]*\}\}|\S*-XXX\b\S*)`?$/;
const LOOKS_AHEAD =
  /\b(?:next|(?:needs?|wants?) to|should|must|(?:you|we) can now|recommend\w*|waiting (?:for|on))\b|需要|下一步|建[议議]|[继繼][续續]/i;
const ASKS_WHY =
  /^why (?:we (?:chose|use|went|picked)\b|.+ (?:instead of|over|rather than|and not) )|^[为為]什[么麼](?:[选選]|用|不用)/i;
const FORBIDS = /^(?:(?:do not|don['’]t|never) (?!forget)|不要(?!忘)|禁止|[请請]勿)/i;
const REVERSED =
  /\((?:superseded|reversed|reverted)\b|[:：] ?(?:superseded|reversed|rejected)\b|已[废廢][弃棄]|已推翻/i;
const RULE =
  /\b(?:never|always|must|only|do not|don't|should|no|keep|avoid|use|prefer)\b|不|禁止|必[须須]|只|勿|[别別]/i;

export class Collector {
  readonly found: Found[] = [];

  /** In a plan, a numbered heading may be a step. */
  constructor(private readonly isPlan: boolean) {}

  readAll(blocks: Block[], scope: Scope): void {
    const hasList = blocks.some(({ type }) => type !== 'paragraph');
    for (const block of blocks) this.read(block, scope, hasList);
  }

  private read(block: Block, outer: Scope, hasList: boolean): void {
    const { type } = block;
    const date = type === 'heading' && dateIn(block.text);
    const scope = date ? { ...outer, date, entry: roleOf(block.text) ? outer.entry : block.line } : outer;
    const role = roleOfGroup(block, outer.role);
    const isPlanned = this.isPlan && type === 'heading' && outer.role === 'issues' && isNumberedWork(block, role);
    if (isPlanned && !isStepRole(role)) this.readPlanned(block, scope);
    else if (role) this.readSection(block, role, scope);
    else if (isProse(scope.role) && (isDecisionRow(block) || (type === 'heading' && ASKS_WHY.test(titleOf(block)))))
      this.readDecision(block, { ...scope, role: 'decision' });
    else if (!scope.role && !scope.date && listsWork(block)) this.readTopical(block, scope);
    else if (!this.readLabelled(block, scope)) this.readEntry(block, scope, hasList);
  }

  private readTopical({ children }: Block, scope: Scope): void {
    for (const child of children) {
      const isOrder = child.type === 'item' && !markOf(child) && !FORBIDS.test(titleOf(child));
      if (isOrder) this.add(child, entryText(child), { ...scope, role: 'topical' });
      else this.read(child, scope, true);
    }
  }

  private readPlanned(block: Block, scope: Scope): void {
    const isWhole = markOf(block) !== 'done' && !allBlocks(block.children).some(({ type }) => type === 'heading');
    if (isWhole) this.add(block, entryText(block), { ...scope, role: 'plan' });
    else this.readStep(block, { ...scope, role: 'plan' });
  }

  private readEntry(block: Block, scope: Scope, hasList: boolean): void {
    const { role } = scope;
    const isInProse = isProse(role) || role === 'done';
    const remarks = isInProse && block.tick !== ' ' && markOf(block) !== 'open' ? remarksIn(block, role) : [];
    for (const remark of remarks) this.add(block, remark.text, { ...scope, role: remark.role });
    // Its details are in it.
    if (role === 'issues' && remarks.length > 0 && block.type === 'item') return;
    if (block.type === 'paragraph' && hasList && !isEntryBesideList(block, role)) return;
    if (scope.role === 'decision') this.readDecision(block, scope);
    else if (scope.role === 'constraint' || scope.role === 'question' || scope.role === 'attempt')
      this.readPlain(block, scope);
    else this.readStep(block, scope);
  }

  /** It may be an entry after all, as "Decision 2: Use SQLite" and "Step 1: Add the table" are. */
  private readSection(block: Block, role: Role, scope: Scope): void {
    const subject = /^(?:[^:：(（]|[(（][^)）]*[)）])*[:：]\s*(.+)/.exec(plain(block.text))?.[1];
    const isNamed = subject && !roleOf(subject) && /\p{L}/u.test(subject);
    if (role === 'ignored') return;
    if (isGoalRole(role)) {
      this.readGoalSection(block, role, scope, isNamed ? subject : undefined);
    } else if (isNamed && role === 'decision' && /^decision\b|^[决決][策定]/i.test(plain(block.text))) {
      this.readDecision({ ...block, text: subject }, { ...scope, role });
    } else if (role === 'plan' && isNumbered(block) && /\p{L}/u.test(titleOf(block)) && scope.role !== 'done') {
      this.readStep(block, { ...scope, role: isStepRole(scope.role) ? scope.role : role });
    } else if (isNamed && isStepRole(role) && isImperative(subject)) {
      const within = role === 'plan' && (isStepRole(scope.role) || scope.role === 'done') ? scope.role : role;
      this.readStep(
        { ...block, text: markOf(block) === 'done' ? `✅ ${subject}` : subject },
        { ...scope, role: within },
      );
    } else {
      // "Next task: The search page" says what its text goes on to explain.
      if (isNamed && role === 'next' && /\b(?:task|step|action)\W*[:：]/i.test(block.text) && markOf(block) !== 'done')
        this.add(block, subject, { ...scope, role });
      const isDone = isStepRole(role) && markOf(block) === 'done';
      const isReport = scope.isReport || (isProse(scope.role) && /\b(?:issues|bugs|gaps)\b/i.test(block.text));
      this.readAll(block.children, {
        ...scope,
        isReport,
        role: isDone ? 'done' : roleWithin(scope.role, role, block.text, this.isPlan),
      });
    }
  }

  /** `subject` is what the title itself says, as in "Goal: Accept coupons". */
  private readGoalSection(block: Block, role: Role, scope: Scope, subject: string | undefined): void {
    const statement = subject ? statementOf(subject, block.line) : statementUnder(block);
    // The goal of one phase or one step is not the note's.
    if (statement && !isStepRole(scope.role) && scope.role !== 'done')
      this.found.push({ ...statement, ...scope, role });
    const isOfNext = role === 'goal' && scope.role === 'next' && block.children[0]?.type === 'paragraph';
    if (statement && isOfNext) this.found.push({ ...statement, role: 'summary' });
    const holdsSteps = isStepRole(scope.role) && !subject && !(isOfNext && block.type === 'heading');
    const below = role === 'focus' && scope.role !== 'done' ? 'issues' : undefined;
    this.readAll(block.children, { ...scope, role: holdsSteps ? scope.role : below });
  }

  /** "Next: run the migration", or a row "Goal | …". */
  private readLabelled(block: Block, scope: Scope): boolean {
    const [key, value] = block.cells?.length === 2 ? block.cells.map(([, cell]) => cell) : [];
    const field = key && value ? { label: key, value } : labelOf(block.text);
    const role = field?.value && block.type !== 'heading' && block.tick === undefined ? roleOfField(field) : undefined;
    if (!field || !role || scope.role === 'constraint' || (role === 'issues' && fieldOf(block) !== 'status'))
      return false;
    // "Filter rules: …" among steps names a feature.
    if (role === 'constraint' && isStepRole(scope.role) && !/^(?:constraints?|rules?|[约約]束)$/i.test(field.label))
      return false;
    // It tells of its section, and is nothing to do.
    if (fieldOf(block) === 'status') return true;
    const inner = { ...block, type: 'item' as const, text: field.value, cells: undefined };
    if (isGoalRole(role)) {
      const statement = scope.role === 'done' ? undefined : statementOf(field.value, block.line);
      if (isStepRole(scope.role) || scope.role === 'decision') {
        // The goal of what comes next will do, if the note has none.
        if (statement && scope.role === 'next' && role === 'goal') this.found.push({ ...statement, role: 'summary' });
        return block.type === 'paragraph';
      }
      if (statement) this.found.push({ ...statement, ...scope, role });
      if (block.type === 'paragraph') this.readEntry(inner, { ...scope, role: undefined }, false);
    } else if (role === 'decision') {
      // "Decisions: this; that" lists several.
      const isSeveral = /decisions/i.test(field.label) && block.children.length === 0;
      for (const text of isSeveral ? field.value.split(/[;；] ?(?![^()]*\))/) : [field.value])
        this.readDecision({ ...inner, text }, { ...scope, role });
    } else if (role === 'question' || role === 'constraint' || (role === 'attempt' && !/^failed$/i.test(field.label)))
      this.readPlain(inner, { ...scope, role });
    else if (role === 'done' || (role === 'later' && scope.role !== 'next')) this.readStep(inner, { ...scope, role });
    else if (isStepRole(scope.role) && block.type !== 'paragraph')
      return /^(?:notes?|why|[备備][注註]|注意)$/i.test(field.label);
    else if ((role === 'next' || role === 'open') && !/priority|^p\d|^now$|^active$|^open$|[优優]先/i.test(field.label))
      this.readStep(inner, { ...scope, role });
    else return false;
    return true;
  }

  private readStep(block: Block, scope: Scope): void {
    const { type, children, tick } = block;
    const [title, mark] = [titleOf(block), markOf(block)];
    const isListed = isStepRole(scope.role);
    const hasMarkedParts = allBlocks(children).some((child) => child.tick !== undefined);
    const isPlainParent = !isListed && tick === undefined && children.length > 0;
    if (type === 'heading' || type === 'label' || hasMarkedParts || isPlainParent) {
      const isOneStep =
        !hasMarkedParts && type !== 'item' && (isListed || /^\[ \]/.test(block.text)) && isHeadingOfStep(block);
      const isLastOpen = tick === ' ' && !allBlocks(children).some((child) => markOf(child) === 'open');
      if (mark !== 'done' && (isOneStep || isLastOpen))
        this.add(block, isLastOpen ? title : entryText(block), { ...scope, role: isListed ? scope.role : 'open' });
      else {
        // Parts of an open step are open too.
        const role = mark === 'done' ? 'done' : tick === ' ' && !isListed ? 'open' : scope.role;
        this.readAll(children, { ...scope, role });
      }
    } else if (mark === 'done' || (tick === undefined && (scope.role === 'done' || (isListed && reportsWork(title))))) {
      if (type !== 'paragraph') this.add(block, entryText(block), { ...scope, role: 'done' });
    } else if (isListed && type === 'paragraph') {
      this.readParagraphOfSteps(block, scope);
    } else if (isListed) {
      const isFinished =
        children.length > 0 && tick === undefined && children.every((child) => markOf(child) === 'done');
      const isRule = scope.role === 'next' && FORBIDS.test(title);
      if (!isFinished) this.add(block, entryText(block), isRule ? { role: 'constraint' } : scope);
    } else if (mark === 'open' && type !== 'paragraph')
      this.add(block, entryText(block), { ...scope, role: 'open', isReport: tick === undefined });
  }

  /** Unless it is an order as a whole, only its sentences that look ahead count. */
  private readParagraphOfSteps(block: Block, scope: Scope): void {
    const title = titleOf(block);
    const isWhole = isImperative(title) || block.text.startsWith('**');
    const orders = sentencesOf(title)
      .filter((sentence) => isWhole || isImperative(sentence) || saysStillOpen(sentence) || LOOKS_AHEAD.test(sentence))
      .map((sentence) => announcedStep(sentence) ?? sentence);
    if (orders.length > 0) this.add(block, shorten(orders.join(' '), 500), scope);
  }

  private readDecision(block: Block, scope: Scope): void {
    const { type, children } = block;
    const hasFields = children.some((child) => ['why', 'decision'].includes(fieldOf(child) ?? ''));
    const isGroup = (type === 'heading' || type === 'label') && !hasFields && children[0]?.type !== 'paragraph';
    const [lead = '', ...rest] = sentencesOf(titleOf(block));
    // It decides something, and the list below only backs that up.
    if (type === 'label' && rest.length > 0 && (statesChoice(lead) || isImperative(lead) || FORBIDS.test(lead)))
      this.add(block, lead, scope);
    else if (isGroup || children.some((child) => child.type === 'heading' && !roleOf(child.text)))
      this.readAll(children, scope);
    else if (fieldOf(block) === 'why') {
      const last = this.found.at(-1);
      if (last?.role === 'decision') last.why ??= plain(splitLabel(block.text)?.value ?? '');
    } else if (!/^~~/.test(block.text) && block.tick !== ' ' && (fieldOf(block) ?? 'decision') === 'decision') {
      const { text, why } = decisionIn(block);
      const isOnlyTopic = children.length > 0 && !why && text === titleOf(block);
      const isReversed = REVERSED.test(entryText(block));
      if (!isUndecided(text) && !isOnlyTopic && !isReversed) this.add(block, text, scope, why);
    }
  }

  private readPlain(block: Block, scope: Scope): void {
    const isGroup = block.type === 'label' || (block.type === 'heading' && block.children[0]?.type !== 'paragraph');
    const text = entryText(block);
    if (isGroup) this.readAll(block.children, scope);
    else if (scope.role === 'constraint' ? RULE.test(text) : markOf(block) !== 'done') this.add(block, text, scope);
  }

  private add(block: Block, text: string, scope: Pick<Found, keyof Scope>, why?: string): void {
    const isEmpty =
      !/\p{L}/u.test(text) || isBlank(text) || UNFILLED.test(text) || saysNothing(text) || NO_WORK.test(text);
    if (isEmpty || (scope.role !== 'decision' && scope.role !== 'done' && isVague(text))) return;
    this.found.push({ ...scope, text, line: block.line, why, isMarkedOpen: markOf(block) === 'open' });
  }
}
