/** The words by which two lines are compared, to tell whether they speak of the same work. */

export const FILLER = new Set(
  `a an the to of for in on at by with from and or but is are was be it its this that these those we i you our my me can could would
  will should please also now then so as into up do does let lets s ok okay yes yeah just all some maybe`.split(/\s+/),
);

/** Rough English stems, and pairs of Chinese characters. */
export function wordsOf(text: string): Set<string> {
  const words = (text.toLowerCase().match(/[\u3400-\u9fff]+|[a-z\d]+/g) ?? []).flatMap((word) => {
    if (word < '\u3400') return FILLER.has(word) ? [] : word.replace(/(?<=...)(?:ing|ed|es|(?<!s)s|e)$/, '');
    const characters = [...word.replace(/^(?:添加|新增|增加|[实實][现現作]|完成|[编編][写寫])|[的了]/g, '')];
    return characters.slice(1).map((character, at) => characters[at] + character);
  });
  return new Set(words);
}
