/** What the plugin's files and the programs that they start agree on. */

/** Follows the event in the command of a plugin's hook. */
export const PLUGIN_ARGUMENT = 'plugin';

/** Names the client whose plugin has started this process. */
export const PLUGIN_VARIABLE = 'LEFTOFF_PLUGIN';

/** A client passes on the call as it was typed, or in words of its own with the skill's text after them. */
const CONNECT_CALL = /^(?:[/$]leftoff:connect$|The user explicitly invoked the "\/leftoff:connect" skill\.)/;

/** A prompt that only mentions the skill is no consent. */
export function callsConnect(prompt: unknown): boolean {
  return typeof prompt === 'string' && CONNECT_CALL.test(prompt.trim());
}
