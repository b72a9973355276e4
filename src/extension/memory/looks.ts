import { t } from '@vscode/l10n';

interface TypeLook {
  one: string;
  many: string;
  icon: string;
  purpose?: string;
}

/** A type that someone made up is shown by its name. */
export function lookOf(type: string): TypeLook {
  const looks = new Map<string, TypeLook>([
    ['decision', { one: t`Decision`, many: t`Decisions`, icon: 'law', purpose: t`What was settled, and why` }],
    ['knowhow', { one: t`Know-how`, many: t`Know-how`, icon: 'lightbulb', purpose: t`How it is best done` }],
    ['pitfall', { one: t`Pitfall`, many: t`Pitfalls`, icon: 'flame', purpose: t`What bites, and how to avoid it` }],
    ['state', { one: t`State`, many: t`States`, icon: 'pulse', purpose: t`How things stand for now` }],
    ['pointer', { one: t`Pointer`, many: t`Pointers`, icon: 'link', purpose: t`Where to read more` }],
  ]);
  return looks.get(type) ?? { one: type, many: type, icon: 'file' };
}
