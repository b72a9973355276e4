/** What a heading or a label says about the text under it. */
import { roleInOtherLanguage } from './languages';
import { plain } from './prose';

/**
 * Steps come in four degrees: `next`, `open` (the rest of what is left), `plan` (which may be done by now) and `later`.
 * Under `issues` only what asks for work counts, under `other` only marked steps, and under `ignored` nothing.
 */
export type Role =
  | 'next'
  | 'open'
  | 'plan'
  | 'later'
  | 'done'
  | 'focus'
  | 'goal'
  | 'summary'
  | 'decision'
  | 'constraint'
  | 'question'
  | 'attempt'
  | 'issues'
  | 'other'
  | 'ignored';

const QUALIFIERS =
  /^(?:(?:the|my|our|some|most|full|key|main|known|important|recommended|suggested|proposed|exact|concrete|possible|potential|likely|planned|immediate|still|other|additional|overall|original|primary|project|session|what(?: s| is| are| was| were| has been| we| i)?) )+/;
const WORK =
  '(?:steps?|tasks?|jobs?|work|items?|actions?|features?|things?|todos?|priorit(?:y|ies)|implementations?|fixes)';
const WISH =
  '(?:ideas?|plans?|goals?|phases?|sessions?|versions?|releases?|milestones?|improvements?|enhancements?|extensions?|optimi[sz]ations?|updates|changes|considerations|directions?|development|scope|vision|roadmap|backlog|overview)';

// The first that fits counts. English is matched from the start, so that a heading which merely uses a word has no role.
const ROLES: [Role, english: string, chinese: string][] = [
  [
    'ignored',
    '(?:previous|prior|earlier|older|old|past) (?:\\w+ )?(?:sessions?|handoffs?|focus|context|work|tasks?|notes|plans?|steps|to ?dos?|state|status)|historical (?:progress|notes|log|context|records?|handoffs?)|archived?\\b|superseded|obsolete|deprecated$|out of scope|non ?goals?|won t|not doing|cancell?ed|dropped$|(?:acceptance|success|exit)(?:$| criteria| metrics| conditions?| gates?)|troubleshooting|definition of (?:done|finished)|done when|legend|templates?$|(?:pre ?|before )(?:commit|merg|you|each|every)',
    '[归歸][档檔]|已[废廢][弃棄]|已取消|非目[标標]|不做|(?:[验驗]收|成功)[标標][准準]|[图圖]例|^[历歷]史',
  ],
  // The last word says what a title is about: "Remaining risks" are risks.
  [
    'other',
    '(?:\\w+ ){1,2}(?:risks?|budget|memory)$|decision (?:trees?|engine|flow)',
    '(?:[风風][险險]|[记記][忆憶]|注意|按[钮鈕]|的(?:文件|[档檔]案)|[决決]策(?:[树樹]|引擎|流程))$',
  ],
  [
    'question',
    '(?:open |unresolved |outstanding |pending |remaining )?questions?\\b(?! resolved| answered)|(?:open|pending|outstanding|unresolved|deferred) (?:\\w+ )?decisions?|(?:\\w+ )?decisions? (?:still )?(?:needed|pending|required|not (?:yet )?(?:made|taken)|to (?:be )?(?:ma[dk]e|taken?|validate|confirm)|awaiting|for (?:you|the))|(?:needs?|awaiting) (?:\\w+ ){0,2}(?:decision|input)|(?:to (?:be )?|not (?:yet )?)decided?|undecided',
    '待(?:用[户戶]|使用者|你)?(?:[确確][认認](?![执執]行)|定|[决決]|拍板|[讨討][论論])|未[决決]|[开開]放.?[问問][题題]|疑[问問]|需要?.{0,4}(?:[决決][定策]|拍板|[确確][认認]$)',
  ],
  [
    'attempt',
    '(?:failed|abandoned|rejected) (?:attempts?|approach|experiments?)|failed$|dead ends?|(?:things |approaches )?(?:that )?(?:did ?n t|did not) work|(?:things |approaches )?tried (?:and|but|that)|tried$|ruled out',
    '失[败敗]的?(?:[尝嘗][试試]|方案)|[试試][过過]|走不通|[无無]效的?方[案法]|已排除',
  ],
  [
    'later',
    `(?:(?:optional )?future|(?:long|longer|medium|mid) ?term|backlog|roadmap|deferred)(?:$| (?:\\w+ ){0,2}(?:${WORK}|${WISH})\\b| (?:to|for|from|until|if|[vq]?\\d+)\\b)|later$|nice to haves?|ideas?$|someday|wish ?list|icebox|parking lot|stretch|enhancements?$|improvements$`,
    '未[来來]|[长長远遠中]期|以[后後]|路[线線][图圖]|想法|[暂暫][缓緩]',
  ],
  [
    'next',
    `(?:\\w+ ){1,3}next (?:steps?|actions?)$|next(?:$| (?:\\w+ ){0,2}${WORK}\\b| (?:up|session|time|phase|milestones?|sprint|move|development|to|for|goals?|focus|agent)\\b)|(?:up|coming) next|coming up$|on deck$|(?:path|way|going|moving) forward$|what to (?:work on|do first)|you should do$|(?:your )?first (?:${WORK}|moves?)$|after that$|then$|(?:for )?tomorrow$|(?:where to go|going) from here|(?:needs? |has )?to (?:be done|do|happen) next|do (?:this )?(?:next|first)|(?:currently )?in (?:progress|flight)$|work in progress|wip$|doing$|now$|(?:where to )?(?:resume|pick up|continue)(?: here| from here| point)?$|immediate(?:$| ${WORK})|(?:current |top )?priorities$|actions? (?:items?|points|plan|required|needed)`,
    '下一?步|接下[来來]|下一?[个個]?(?:[阶階]段|[轮輪]|任[务務]|[会會][话話])|下次|^明[天日]|行[动動][项項]|[进進]行中|正在[进進]行|立即|[马馬]上|要做的',
  ],
  [
    'open',
    `to ?dos?(?:$| list| items| for| with| before| after)|(?:remaining|pending|outstanding|open|unresolved|planned|unfinished|incomplete|upcoming|ongoing|active(?! (?:work|task)$))(?:$| (?:\\w+ )?(?:${WORK}|threads|loops|points|issues|bugs|gaps)\\b| to\\b| for\\b| before\\b)|${WORK} (?:remaining|left|to do)|left(?:$| to\\b)|remains\\b|missing(?:$| ${WORK})|(?:execution|build) order$|order of work$|punch list|must (?:do|fix)$|your tasks$|needed from |(?:partially|half) done$|not (?:yet )?(?:done|implemented|started|built|finished|completed?)|loose ends|still (?:broken|failing)|(?:work|task) queue|(?:waiting|blocked) (?:on|for) |(?:manual|owner|human) (?:steps|actions|tasks)|needs (?:the )?(?:user|owner|you|a human)\\b|before (?:\\w+ ){0,3}(?:launch|demo|release|live|production|shipping)$|(?:needs? )?to (?:be done|build|implement|fix|investigate)$|needs (?:doing|work|testing)|follow ?ups?(?:$| ${WORK})|(?:high|highest|medium|low|top) priority|short ?term|p[0-3]$`,
    '待[办辦做]|待.{0,4}[执執]行|待(?:跟[进進]|部署|上[线線])|未[达達]成|(?:[执執]行|[开開][工发發])[顺順]序|待(?:完成|[实實][现現作]|[开開][发發]|[处處]理|修|[验驗][证證收]|[测測][试試]|[优優]化|改[进進]|解[决決]|[补補])|未完成|未[实實][现現作]|尚未|剩[余餘下]|^[后後][续續]$|[后後][续續](?:工作|任[务務]|[计計][划劃畫]|步[骤驟]|建[议議]|事[项項]|方向|[优優]化|可|改[进進]|[开開][发發])|[还還][没沒需要差]|[没沒未]做|(?:上[线線]|[发發][布佈])前|(?:需要?|[须須]|[继繼][续續])(?:[验驗][证證]|[处處]理|完成|[补補]|修|跟[进進])|未[尽盡竟完]事|需要?(?:用[户戶]|使用者|你|人工|手[动動])|[遗遺]留(?:$|工作|任[务務]|事[项項])|[高中低][优優]先|短期|近期[计計][划劃畫]',
  ],
  [
    'decision',
    '(?:\\w+ ){0,3}decisions?(?:$| \\d| (?:note|made|already|taken|log|so far|this|that|locked|record|in|from|to (?:keep|preserve|remember))\\b)|why (?:we|i) did it|decided(?:$| with| on| by)|(?:resolved|answered) questions|questions (?:resolved|answered)|(?:design|technical|architecture|architectural) choices|(?:chosen|agreed) (?:approach|design)$|agreed$|adrs$|do not (?:relitigate|revisit|reopen)',
    '[决決][策定]|拍板[记記][录錄]|已拍板|定案|共[识識]$|技[术術][选選]型|取[舍捨]|已(?:[确確][认認定]|定)的?(?:方案|方向|事[项項]|[设設][计計]|[结結][论論])',
  ],
  [
    'done',
    `(?:(?:recently|already|just|work|features|tasks) )?(?:done|completed?|finished|implemented|shipped|accomplish\\w+|resolved|fixed|delivered|changed|did|built)(?:$| (?:${WORK}|this|so far|in|today|on)\\b)|(?:currently )?work(?:s|ed)$|(?:recent|latest) (?:changes|work|updates)|changes(?: made)?$|change ?log`,
    '已[经經]?完成|已[实實][现現作]|已解[决決]|已修|最近(?:完成|[变變]更|更[改新])|完成的|本次(?:完成|改[动動])|^完成$',
  ],
  [
    'constraint',
    '(?:(?:hard|ground|workflow|working|standing|user|critical) )?(?:constraints?|rules?|guardrails|preferences|instructions)$|\\w+ constraints$|do not$|don ts?$|not to do|do not (?:touch|change|break)|invariants|non negotiables?',
    '[约約]束|禁止|[红紅][线線]|[规規][则則矩]$|不要做|偏好',
  ],
  [
    'focus',
    '(?:current|active|present|today s) (?:\\w+ )?(?:focus|task|item|goal|objective|work|mission|direction)s?$|focus$|(?:(?:we|i|are|were|re|am|was|currently) )*working on$|what (?:we|i) (?:re|m|are|am|were|was) doing$',
    '(?:[当當]前|目前|本次|本[轮輪])的?(?:工作|正式|主要|核心|[开開][发發])?(?:任[务務]|目[标標]|焦[点點]|重[点點]|工作$)|[正现現们們]在在?做|工作(?:重[点點]|焦[点點])',
  ],
  [
    'goal',
    '(?:(?:specific|ultimate|end|product|sprint|user(?: s)?|your) )?(?:goals?|objectives?|mission|task|purpose|aim|request|intent)(?:$| (?:of|for) (?:this|the) (?:session|branch|work|sprint|task|pr)$)|task description$|ask$|north star$|user (?:wants|asked for)$|your job$|(?:re |are )?trying to',
    '^(?:[项項专專][目案]|[产產]品|任[务務]|核心|最[终終]|[总總][体體]?)?目[标標的](?:是什[么麼])?$|^任[务務](?:描述)?$|^用[户戶]需求$',
  ],
  [
    'summary',
    '(?:re |are )?building$|(?:current|active) (?:phase|milestone|sprint|stage)$|overview$|summary$|what (?:this|it) is$|in (?:one|a) (?:paragraph|line|sentence)$|tl ?dr|problem(?: statement)?$',
    '一句[话話]|[简簡]介$|概[述要览覽况況]|摘要',
  ],
  [
    'plan',
    '(?:(?:implementation|execution|migration|development) )?(?:plan|steps|tasks|order|phases)$|task list|recommended (?:\\w+ )?path$|implementation$|(?:phase|step|stage|milestone|task|priority) \\d+$',
    '[实實][施现現](?:步[骤驟]|[计計][划劃畫])|^步[骤驟]$|任[务務](?:列表|清[单單])|^(?:工作|[开開][发發])?[计計][划劃畫]$|接手(?:[顺順]序|步[骤驟]|[后後])|建[议議][顺順]序|^[阶階]段 ?[\\d一二三四五六]',
  ],
  [
    'issues',
    '(?:\\w+ ){0,2}(?:issues|bugs|blockers?|gaps|problems|tech(?:nical)? debt|recommendations?)$|not (?:yet )?(?:verified|tested)|unverified|untested|blocked$|(?:notes?|tips) for (?:the )?next|for the next \\w+$|where (?:i|we) (?:left off|stopped)$|(?:where to start|start here|(?:how )?to (?:continue|resume)|resume instructions|when (?:resuming|you (?:come back|return)))$',
    '已知[问問][题題]|[遗遺]留[问問][题題]|[当當]前[问問][题題]|未解[决決]|存在的?[问問][题題]|阻塞|卡[点點]|^建[议議]$|技[术術][债債]',
  ],
  [
    'other',
    '(?:\\w+ ){0,2}(?:notes?|risks?|files|commands?|references?|links|resources|environment|patterns|considerations|learnings|insights|gotchas|pitfalls|caveats|warnings|lessons(?: learned)?|context|background|status|state|structure|stack|usage|limit(?:ation)?s|tips|advice|guidelines|principles|challenges|dependencies|examples?|verification|rationale|why|timeline|estimates?)$|(?:useful|relevant|helpful) |how to|quick ?start|files? to|steps to reproduce|expected',
    '[风風][险險]|注意|[备備][注註]|[说說]明|命令|[参參]考|[环環]境|依[赖賴]|背景|[状狀][态態]|文件|[档檔]案|坑|(?:策略|原[则則])$',
  ],
];
const PATTERNS = ROLES.map(([role, english, chinese]) => ({
  role,
  english: new RegExp(`^(?:${english})`),
  chinese: new RegExp(chinese),
}));

/** A heading that fits none of those may still have a telling word anywhere in it. */
const HINTS: [Role, RegExp][] = [
  ['other', /\b(?:files|commands|prompts?|notes|context|reminders|tips|read|reading|how)\b|\b(?:risks?|budget)$/],
  ['question', /\b(?:questions|to (?:confirm|decide|clarify))\b|\bdecisions? (?:\w+ ){0,2}(?:needed|pending|open)\b/],
  [
    'next',
    /\b(?:for|do|recommended|suggested|comes|s|is) next\b(?! ?js)|^next (?!js|auth)\w+ (?:is|after)\b|\b(?:pick(?:ing)? up|resume (?:here|point|steps|plan|checklist))\b/,
  ],
  [
    'decision',
    /\b(?:decisions|trade ?offs|choices)\b|\b(?:decided|settled|locked in)\b|^decision (?:made|on|for|summary)\b/,
  ],
  [
    'open',
    /^(?:remaining|outstanding|unfinished)\b|\b(?:remaining|remains|outstanding|pending|to ?dos?|follow ?ups?|leftovers)$|\bstill (?:open|to|needed|needs|missing|left)\b|\b(?:left|yet) to\b|\bleft for\b|\bneeds? to (?:be|do|happen)\b|\bnot (?:yet )?(?:done|finished|implemented|built|started)\b|\baction (?:items|required|needed)\b|\bto (?:do|fix|finish|implement|build)$/,
  ],
  [
    'plan',
    /\b(?:implementation|execution|migration|development|deployment|rollout|launch|release|work|action|remediation|refactor(?:ing)?|fix) (?:plan|checklist|stages|phases|steps|tasks|order)$/,
  ],
  [
    'constraint',
    /\b(?:constraints|invariants|guardrails|boundaries)\b|^(?:\w+ )?(?:rules|agreements) (?:you|to|for|with|that|from)\b/,
  ],
];

/** "Pending changes (not committed)" lists work that is done. */
const UNCOMMITTED = /\b(?:uncommitted|unstaged|not (?:yet )?committed)\b|未提交/i;
/** "Completed to-dos" and "Next steps (superseded)" are no longer to do. */
const FINISHED = /^(?:completed|finished|resolved) |(?:items|tasks|steps|to ?dos) completed$|已完成/;
const OUTDATED = /[(（](?:superseded|obsolete|outdated|stale|已?[过過][时時期]|已?作[废廢])/i;

export function isStepRole(role: Role | undefined): role is 'next' | 'open' | 'plan' | 'later' {
  return role === 'next' || role === 'open' || role === 'plan' || role === 'later';
}

export function isGoalRole(role: Role): role is 'focus' | 'goal' | 'summary' {
  return role === 'focus' || role === 'goal' || role === 'summary';
}

/** "Done and next" says neither, so only the marks under it count. */
export function roleOf(title: string): Role | undefined {
  const foreign = roleInOtherLanguage(plain(title));
  if (foreign) return foreign;
  const roles = namesIn(title).flatMap((name) => roleOfName(name) ?? []);
  if (roles.length > 0 && OUTDATED.test(title)) return 'ignored';
  if (roles.some(isStepRole) && UNCOMMITTED.test(title)) return 'other';
  if (roles.includes('done') && roles.some(isStepRole)) return 'other';
  return roles.find((role) => role !== 'other' && role !== 'issues' && role !== 'plan') ?? roles[0];
}

/** After "Session:" may come its subject, or only its number or date. */
export function roleOfField({ label, value }: { label: string; value: string }): Role | undefined {
  const isSubject = /^(?:session|topic|subject)$/i.test(label) && /(?:[a-z]{2,},? ){3}/i.test(value);
  return isSubject ? 'summary' : roleOf(label);
}

/** For a section of the note itself. Within another, such a word more often names a feature. */
export function roleOfSection(title: string): Role | undefined {
  const role = roleOf(title);
  if (role && role !== 'other') return role;
  const aside = roleOf(/[(（]([^()（）]*)[)）]/.exec(title)?.[1] ?? '');
  if (!role && (aside === 'open' || aside === 'decision')) return aside;
  const names = namesIn(title);
  if (
    names.some((name) => roleOfName(name) === 'done' || FINISHED.test(name)) ||
    UNCOMMITTED.test(title) ||
    /quick ?start/i.test(title)
  )
    return role;
  const hinted = names.flatMap((name) => HINTS.find(([, pattern]) => pattern.test(name))?.[0] ?? []);
  return hinted.find((each) => each !== 'other') ?? role;
}

function namesIn(title: string): string[] {
  return plain(title)
    .toLowerCase()
    .replace(/(?<![\w./-])[\w.-]*\/[\w./-]+\.[a-z]{1,5}\b/g, ' ')
    .replace(/[(（][^()（）]*[)）]/g, ' ')
    .split(/[:：/&,，、·—–|+与與和及]| - | and | vs\.? /)
    .slice(0, 4)
    .map((part) =>
      part
        .replace(/[^a-z\d\u3400-\u9fff]+/g, ' ')
        .replace(/^[\d ]+/, '')
        .trim(),
    )
    .filter((name) => name && name.length <= 60);
}

function roleOfName(name: string): Role | undefined {
  const bare = name.replace(QUALIFIERS, '').replace(/ in (?:brief|short|(?:one|a) \w+)$/, '');
  const isChinese = name.length <= 16 && /[\u3400-\u9fff]/.test(name);
  const role = PATTERNS.find(
    ({ english, chinese }) => english.test(bare) || english.test(name) || (isChinese && chinese.test(name)),
  )?.role;
  return isStepRole(role) && FINISHED.test(name) ? 'done' : role;
}
