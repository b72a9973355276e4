/** The commonest headings in Spanish, Portuguese, French, German, Russian, Japanese and Korean. */
import type { Role } from './roles';

const HEADINGS: [Role, RegExp][] = [
  [
    'question',
    /^(?:preguntas|perguntas|questões|questions ouvertes|offene fragen|decis\S+ pend|décisions à|открытые вопросы|要確認|미결)/,
  ],
  [
    'next',
    /^(?:pr[óo]ximos? pas|siguientes? pas|prochaines? [ée]tape|n[äa]chste[rn]? schritt|следующи[ей] шаг|что дальше|次の(?:ステップ|作業|アクション|タスク)|次に?(?:やる|行う|する)こと|다음 ?(?:단계|작업|할 ?일))/,
  ],
  [
    'open',
    /^(?:(?:tareas |tarefas )?pend(?:ientes?|entes?|ências)$|(?:ce qui )?reste à faire|à faire|offene (?:punkte|aufgaben)|что осталось|残(?:り|タスク|作業|課題)|未完了|남은 (?:작업|일)|할 ?일$)/,
  ],
  [
    'decision',
    /^(?:decisiones|decisões|décisions|(?:\S+ )?entscheidungen|(?:принятые |ключевые |активные )?решения|(?:주요 |핵심 )?결정)/,
  ],
  ['done', /^(?:completado|concluído|terminé|erledigt|сделано|выполнено|完了|완료)/],
  [
    'focus',
    /^(?:(?:foco|enfoque) ac?tual|focus actuel|aktueller fokus|текущ\S+ (?:фокус|задача)|現在の(?:作業|フォーカス|タスク|焦点)|현재 (?:작업|목표))/,
  ],
  ['goal', /^(?:objetivos?|objectifs?|ziel|цель|ゴール|목표)$/],
];

export function roleInOtherLanguage(title: string): Role | undefined {
  const name = title
    .toLowerCase()
    .replace(/^[\d.) ]+/, '')
    .replace(/ ?[(（:：].*/, '');
  return HEADINGS.find(([, pattern]) => pattern.test(name))?.[0];
}
