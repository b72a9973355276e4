/** The fields that operations on a task share. */

import type { Field } from '../operation';

export const TASK = { type: 'text', description: 'the id of another open task' } as const;

export const FILES = {
  type: 'files',
  description: 'a file that it is about, as path or path:line; may be repeated',
} as const;

export function words(description: string, prompt: string) {
  return { type: 'words', positional: true, required: true, description, prompt } as const;
}

export function itemId(prompt: string, picks: Field['picks'] = {}) {
  return {
    type: 'text',
    positional: true,
    required: true,
    description: 'the id that "show" lists',
    prompt,
    picks,
  } as const;
}

export const ADD_FIELDS = { text: words('the text', ''), file: FILES, task: TASK };
