/** The fields that operations on the journal share. */

export const WITH_INPUT = { type: 'flag', description: 'include the prompts' } as const;
