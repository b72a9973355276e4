/** The findings about one file of work memory. For an open file, the language server reports them. */
export const REFERENCE_CODES = {
  link: 'memory-broken-link',
  reference: 'memory-broken-reference',
  unreadable: 'memory-unreadable',
};
