import { applyFixes } from 'markdownlint';
import { lint } from 'markdownlint/sync';
import { format } from 'prettier';

const prettier = (text) => format(text, { parser: 'markdown' });
const markdownlint = (text) => applyFixes(text, lint({ strings: { text } }).text);

/** What an editor runs on save, with the default settings. */
export const FORMATTERS = {
  Prettier: prettier,
  markdownlint,
  both: async (text) => markdownlint(await prettier(markdownlint(text))),
};
