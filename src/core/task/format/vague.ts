import { splitWords } from '../../text/words';

// A step is vague when nothing is left of it but these.
const EMPTY_WORDS = new Set(
  `continue continuing keep keeping going go on carry finish finishing complete wrap up work working do fix fixing improve
  improving optimize optimise polish refine clean cleanup tidy look into at check see handle figure out sort proceed resume
  implement implementing implementation next later more further rest remaining other some any all everything it this that
  these them things thing stuff task tasks step steps code bug bugs issue issues problem problems misc etc wip as needed if
  necessary the a an and or of with to then again`.split(/\s+/),
);
const EMPTY_CHINESE =
  /繼續|继续|持續|持续|完成|優化|优化|改進|改进|之後|之后|再看|再說|再说|視情況|视情况|調整|调整|待確認|待确认|推進|推进|處理|处理|剩下的?|其他|工作|一下|[做完並和的]/g;

export function isVague(text: string): boolean {
  const words = splitWords(text.toLowerCase().replace(EMPTY_CHINESE, ' '));
  // In backticks, even "task" or "code" is the name of something.
  return !text.includes('`') && words.every((word) => EMPTY_WORDS.has(word));
}
