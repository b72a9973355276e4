import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readStatus } from '../../../src/core/base/git/status';
import { openProject } from '../../../src/core/base/project/project';
import { workspaceOf } from '../../../src/core/journal/format/workspace';
import { withJournal } from '../../../src/core/journal/journal';
import { identifyProcess } from '../../../src/core/journal/live-sessions/process';

export const LOG = '.devlog/devlog.md';

/** One session, driven as the hooks drive it. */
export class Agent {
  constructor(
    readonly folder,
    readonly key = { agent: 'claude', id: 'one' },
  ) {}

  async act(plan, now = new Date()) {
    const project = await openProject(this.folder.root);
    const head = await readStatus(project);
    return withJournal({ project, now }, (journal) => plan(journal.session(this.key), journal, head));
  }

  prompt(prompt, options = {}) {
    return this.act((session, journal, head) => journal.beginTurn(session, { prompt, head, ...options }));
  }

  stop(reply = 'Done.', facts = {}, onRound = {}) {
    return this.act((session, journal, head) => {
      Object.assign(session.round, onRound);
      return journal.endTurn(session, { reply, workspace: workspaceOf(head), ...facts });
    });
  }

  async turn(prompt, reply = 'Done.', facts = {}) {
    await this.prompt(prompt);
    return this.stop(reply, facts);
  }

  /** Gives the session a real client process, and returns what kills it. */
  async runInProcess() {
    const client = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    await this.act((session) => Object.assign(session, { process: identifyProcess(client.pid) }));
    return () => client.kill('SIGKILL') && once(client, 'exit');
  }
}

export async function roundsOf(folder, input = {}) {
  return (await folder.run('listRounds', { withInput: true, ...input })).rounds;
}

export function manyRounds(amount) {
  const round = (_, index) =>
    `## Round ${index + 1} — 2026-03-02T09:00:00+0800\n\n### User Input\n\`\`\`text\n第 ${index + 1} ${'word '.repeat(150)}\n\`\`\`\n\n### Summary\nDid ${index + 1}.\n\n### Status\nDONE\n`;
  return Array.from({ length: amount }, round).join('\n');
}
