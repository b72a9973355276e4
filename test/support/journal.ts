/** A round as devlog-tracker writes it. `rest` stands before its summary, and `more` after. */
export function round(number, summary, traits = {}) {
  const { at = '2026-03-02T09:00:00+0800', input = 'Go on', status = 'DONE', rest = '', more = '' } = traits;
  return `## Round ${number} — ${at}\n\n### User Input\n\`\`\`text\n${input}\n\`\`\`\n\n${rest}### Summary\n${summary}\n${more}\n### Status\n${status}\n\n`;
}
