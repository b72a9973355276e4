import { anyOf } from './phrases';

const VERBS = new Set(
  `add address adjust allow analyse analyze apply archive ask assign audit automate avoid begin benchmark bring build bump cache call change
  check choose clean close commit compare complete configure confirm connect consider continue convert copy cover create debug
  decide define delete deploy design develop diagnose disable document draft drop enable enhance ensure evaluate expand explore
  export expose extend extract figure fill finalize find finish fix flip generate get give handle harden hide hook implement
  import improve include initialize install integrate introduce investigate land launch let load look make map measure merge
  migrate modify monitor move open optimise optimize parse patch pick polish port post prepare prevent profile publish push put
  read rebase rebuild record reduce refactor regenerate register release remove rename repair replace reproduce rerun
  research resolve restore retry return revert review rewrite rework rotate run scaffold send set setup ship show simplify speed
  split start stop support swap switch sync tag test track translate try tune turn update upgrade use validate verify wire
  write activate adopt align announce approve attach backfill capture collect compile consolidate contact coordinate decouple deliver demo
  deprecate determine download embed enforce establish estimate execute exercise formalize gather identify inspect instrument iterate kick
  mark notify obtain perform persist pin plug point populate produce promote prototype prove provide provision prune pull purge raise
  redeploy redesign redo refine refresh reorganize request reset restart restructure resume retest revise revisit revoke roll schedule
  secure seed select standardize streamline submit suspend tackle teach tidy tighten triage trigger troubleshoot tweak unblock unify upload
  wait wrap`.split(/\s+/),
);
const CHINESE_VERB = anyOf(
  [
    /添加|新增|增加|加/,
    /实[现作]/,
    /修|改/,
    /重[构写]/,
    /优化|完善|完成|补|编?写|创建|建立|删|移除/,
    /迁移|升级|更新|部署|测试|验证|检查|排查|接入/,
    /集成|整合/,
    /支[持援]/,
    /配置|设计|开发|处理|解决|调|确认|来?做|把/,
    /[将给]/,
  ],
  /^…/,
);

/** It starts like an order: "Add…", "修复…". */
export function isImperative(text: string): boolean {
  const verb = /^(?:(?:then|first|finally|optionally|manually|fully),? )?(?:re-(?=\w{3}))?([a-z]+)(?= )/.exec(
    text.toLowerCase(),
  );
  return VERBS.has(verb?.[1] ?? '') || CHINESE_VERB.test(text);
}
