/**
 * The notation of the tables of phrases. A phrase is a short pattern, in which letter case does not count.
 * `<work>` stands for any word of that list below, and a simplified Chinese character also for its traditional forms.
 */

const WORDS = {
  work: 'steps?, tasks?, jobs?, work, items?, actions?, features?, things?, todos?, priorit(y|ies), implementations?, fixes',
  wish: `ideas?, plans?, goals?, phases?, sessions?, versions?, releases?, milestones?, improvements?, enhancements?,
    extensions?, optimi[sz]ations?, updates, changes, considerations, directions?, development, scope, vision, roadmap,
    backlog, overview`,
  aim: 'goals?, objectives?, mission, task, purpose, aim, request, intent',
  occasion: 'session, branch, work, sprint, task, pr',
  schedule: 'plan, checklist, stages, phases, steps, tasks, order',
  rules: 'constraints?, rules?, guardrails, preferences, instructions',
  advice:
    'notes?, risks?, considerations, insights, learnings, gotchas, pitfalls, caveats, lessons, rationale, why, status',
  chose:
    'decided (to|on|against|not|that), chosen?, opted (for|to|against), went with, settled on, picked, agreed (to|on)',
  note: 'hand-?o(ff|ver), active ?context, progress, to-?dos?, plan, next steps, checklist, tasks, roadmap',
  whose: 'session, project, agent, implementation, development, engineering',
  hedge: 'not, yet, be, when, until, once, partially, partly, half, mostly, almost, nearly',

  // What a heading says of the work under it.
  earlier: 'previous, prior, earlier, older, old, past',
  far: '(optional )?future, (long|longer|medium|mid) ?term, backlog, roadmap, deferred',
  unfinished: `remaining, pending, outstanding, open, unresolved, planned, unfinished, incomplete, upcoming, ongoing,
    active(?! (work|task)$)`,
  achieved: '<finished>, accomplish[a-z]+, delivered, changed, did, built',
  finished: 'done, completed?, finished, implemented, shipped, resolved, fixed',

  // The status of one task.
  done: '<finished>, merged, closed, 已?完成, 已做, 已通过, 已实[现作], 已修复, 已解决, 已上线',
  dropped: "cancell?ed, dropped, won'?t[ _-]?(do|fix), obsolete, 不做了, 已取消",
  busy: 'in[ _-]?progress, wip, 进行中',
  waiting: `to ?do, pending, not (yet )?(started|done|implemented), planned, next, start here,
    待[办做], 待开[始发工], 未开始, 未完成, 待实[现作]`,
};

/** Each simplified character that a table uses, with its traditional forms. */
const FORMS = new Map(
  `为為 么麼 选選 来來 办辦 还還 继繼 续續 没沒 实實 现現 写寫 测測 应應 该該 议議 验驗 证證 补補 当當 终終 请請
  们們 户戶 经經 后後 决決 采採 将將 择擇 虑慮 确確 认認 废廢 弃棄 须須 别別 开開 优優 级級 号號 编編 负負 责責
  约約 暂暫 无無 务務 项項 让讓 时時 间間 备備 注註 标標 准準 轮輪 会會 话話 过過 复復 线線 发發 进進 状狀 态態
  计計 划劃 画畫 构構 创創 删刪 迁遷 试試 检檢 设設 处處 调調 给給 吗嗎 归歸 档檔 图圖 历歷 风風 险險 记記 忆憶
  钮鈕 树樹 执執 讨討 论論 问問 题題 败敗 尝嘗 长長 远遠 缓緩 个個 阶階 动動 马馬 达達 顺順 余餘 骤驟 布佈 尽盡
  遗遺 录錄 识識 术術 舍捨 结結 变變 红紅 规規 则則 点點 专專 产產 总總 体體 简簡 览覽 况況 单單 债債 说說 参參
  环環 赖賴`
    .split(/\s+/)
    .map((forms) => [forms.charAt(0), forms]),
);

/** Matches any of the phrases, where the frame has its `…`. */
export function anyOf(phrases: RegExp[], frame = /…/): RegExp {
  const source = sourceOf(frame).replace('…', () => `(${phrases.map(sourceOf).join('|')})`);
  return new RegExp(withWords(source).replace(/\\.|\[(?:\\.|[^\]\\])*\]|[\u3400-\u9fff]/g, inEitherScript), 'i');
}

/** The build writes every character outside ASCII as an escape. */
function sourceOf({ source }: RegExp): string {
  return source.replace(/\\u([\da-f]{4})/gi, (_all, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function withWords(source: string): string {
  return source.replace(
    /<([a-z]+)>/g,
    (_all, list: keyof typeof WORDS) => `(${withWords(WORDS[list]).replace(/,\s+/g, '|')})`,
  );
}

/** `token` is an escape, a class or a character. */
function inEitherScript(token: string): string {
  if (token.startsWith('[')) return token.replace(/[\u3400-\u9fff]/g, (character) => FORMS.get(character) ?? character);
  return FORMS.has(token) ? `[${FORMS.get(token)}]` : token;
}
