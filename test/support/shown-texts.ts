/** Every English text that is looked up in the translations. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst } from 'vitest/node';
import { manifest } from '../../scripts/manifest/files';
import { TERMS } from '../../src/core/base/terms';
import { operations } from '../../src/core/catalog';

/** The texts of `t`'s templates and calls, and what `count` makes of its nouns. */
function textsOfNode(node): string[] {
  if (node.type === 'TaggedTemplateExpression' && node.tag.name === 't') {
    return [node.quasi.quasis.map(({ value }, index) => (index > 0 ? `{${index - 1}}` : '') + value.cooked).join('')];
  }
  if (node.type !== 'CallExpression') return [];
  const [first, noun, plural = `${noun}s`] = node.arguments.map(({ value }) => value);
  if (node.callee.name === 't' && first) return [first];
  return node.callee.name === 'count' && noun ? [`{0} ${noun}`, `{0} ${plural}`] : [];
}

function textsBelow(node): string[] {
  return node && typeof node === 'object' ? [...textsOfNode(node), ...Object.values(node).flatMap(textsBelow)] : [];
}

export function textsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.d)\.ts$/.test(path))
    .sort()
    .map((path) => readFileSync(join(folder, path), 'utf8'))
    .filter((source) => /@vscode\/l10n|\bcount\(/.test(source))
    .flatMap((source) => textsBelow(parseAst(source, { lang: 'ts' })));
}

export function shownTexts(): Set<string> {
  const inCatalog = Object.values(operations).flatMap(({ description, fields }) => [
    description,
    ...Object.values(fields).flatMap((field) => [field.description, field.prompt ?? []].flat()),
  ]);
  return new Set([...textsIn('src'), ...TERMS, ...inCatalog, ...manifest.texts]);
}
