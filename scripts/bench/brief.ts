/** The brief of a project whose agents have left long transcripts. */
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setConnected } from '../../src/core/clients/connection';
import { createRepository, type Repository } from '../support/repository';
import { claudeFolder, createProject, makeDirty, type Size, sentence, sourcePath } from './project';
import { type Case, HOOK, measure, plain } from './timing';

const MEGABYTE = 2 ** 20;
const DAY = 86_400_000;

/** A session of Claude Code, with the shares of prose and tool output that published ones have. */
class Transcript {
  readonly path: string;
  private readonly id = randomUUID();
  private readonly cwd: string;
  private parentUuid: string | null = null;

  constructor(
    project: Repository,
    private readonly daysAgo = 0,
  ) {
    this.cwd = realpathSync(project.path);
    this.path = join(claudeFolder(project, this.cwd), `${this.id}.jsonl`);
    mkdirSync(dirname(this.path), { recursive: true });
  }

  addTurn(): void {
    const say = (text: string): string => this.row('assistant', [{ type: 'text', text }]);
    const prose = (sentences: number): string => Array.from({ length: sentences }, () => `${sentence()}.`).join(' ');
    const rows = [this.row('user', prose(2))];
    for (let call = 0; call < 10; call++) {
      const id = randomUUID();
      const file_path = join(this.cwd, sourcePath(101 + call));
      const [name, input] =
        call % 5 === 4 ? ['Bash', { command: 'npm test' }] : [call % 2 ? 'Edit' : 'Read', { file_path }];
      if (call % 3 === 0) rows.push(say(prose(1)));
      rows.push(this.row('assistant', [{ type: 'tool_use', id, name, input }]));
      rows.push(this.row('user', [{ type: 'tool_result', tool_use_id: id, content: `${prose(80)}\n12 passed` }]));
    }
    rows.push(say(`${prose(3)}\n\n${Array.from({ length: 6 }, () => `- ${prose(2)}`).join('\n')}`));
    appendFileSync(this.path, rows.join(''));
  }

  growTo(bytes: number): this {
    do this.addTurn();
    while (statSync(this.path).size < bytes);
    utimesSync(this.path, this.time(), this.time());
    return this;
  }

  private time(): Date {
    return new Date(Date.now() - this.daysAgo * DAY);
  }

  private row(type: string, content: unknown): string {
    const { parentUuid, cwd, id: sessionId } = this;
    this.parentUuid = randomUUID();
    const rest = {
      uuid: this.parentUuid,
      timestamp: this.time().toISOString(),
      cwd,
      sessionId,
      gitBranch: 'feat/coupons',
    };
    return `${JSON.stringify({ parentUuid, type, message: { role: type, content }, ...rest })}\n`;
  }
}

function measureGrowing(size: Size): void {
  console.log('\nThe standard project, 20 dirty files, and a session of 50 MB; against node -e ""');
  const project = createProject(size);
  makeDirty(project, 20);
  setConnected(project.path, 'claude', true);
  const transcript = new Transcript(project).growTo(50 * MEGABYTE);
  const start = {
    script: HOOK,
    input: () => JSON.stringify({ session_id: 'next', cwd: project.path, source: 'resume' }),
  };
  const afterTurn =
    (...args: string[]): Case['prepare'] =>
    () => {
      transcript.addTurn();
      return args;
    };
  measure(project, [
    plain(4, 'resume', '--peek'),
    { ...plain(4, 'claude', 'SessionStart'), name: 'session start', ...start },
    { name: 'resume, after a further turn', target: 4, prepare: afterTurn('resume', '--peek') },
    { name: 'session start, after the same', target: 4, prepare: afterTurn('claude', 'SessionStart'), ...start },
  ]);
}

/** Compiled code is kept, as it is for any second command. */
function measureFirst(sessions: number): void {
  console.log(`\nNo task, and 40 MB of transcripts in ${sessions}; against node -e ""`);
  const project = createRepository('shop');
  project.commit(
    'Open the shop',
    Object.fromEntries(Array.from({ length: 2000 }, (_, file) => [sourcePath(file), sentence()])),
  );
  project.env.LEFTOFF_HOME = join(project.path, '..', 'leftoff-home');
  project.git('switch', '--create', 'feat/coupons');
  for (let session = 0; session < sessions; session++)
    new Transcript(project, session).growTo((40 * MEGABYTE) / sessions);
  const cache = join(project.env.LEFTOFF_HOME, 'cache');
  project.leftoff('resume', '--peek');
  const withoutCache = (): string[] => {
    for (const name of readdirSync(cache)) if (name !== 'code') rmSync(join(cache, name), { recursive: true });
    return ['resume', '--peek'];
  };
  measure(project, [{ name: 'the first brief', target: 6, prepare: withoutCache }]);
}

export function measureBrief(size: Size): void {
  measureGrowing(size);
  for (const sessions of [20, 1]) measureFirst(sessions);
}
