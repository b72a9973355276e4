import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import { opencode } from './opencode';
import { pi } from './pi';
import { qwen } from './qwen';

export const SEVEN = [claude, codex, gemini, opencode, copilot, qwen, pi];

/** The work goes round, so that each client hands over once and takes over once. */
export const after = (client) => SEVEN[(SEVEN.indexOf(client) + 1) % SEVEN.length];
