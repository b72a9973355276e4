import { execFileSync } from 'node:child_process';
import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contentHash } from '../../../src/core/base/hash';
import { Agent, connected } from '../../hook/support';
import { Folder, ORIGINAL_STATE, repository } from '../../support/repository';
import { furnished, link, Outside, PRIVATE, TOPIC, useEverything } from './support';

const NOTE = `---\ntitle: ${PRIVATE}\ntype: pitfall\n---\n## Goal\n\n${PRIVATE}\n\n## Next Steps\n\n- ${PRIVATE}\n`;
const FILES = [
  ORIGINAL_STATE,
  'dev-task-state.md',
  'docs/_meta/dev-task-state.other.md',
  'docs/_meta/.gitignore',
  'docs/_meta/interruption_log.md',
  'docs/retros/2026-03-04-coupons-handoff.md',
  'AgentCommands/Tasks/tasks/0008.md',
  'AgentCommands/WorkMemory/_tombstones.md',
  ...['_index.md', 'decision_cents.md'].map((name) => `${TOPIC}/${name}`),
  'AgentCommands/WorkMemory/gift-wrap/_topic.md',
  ...['CLAUDE.md', 'AGENTS.md', 'TODO.md', '.devlogignore', '.devlog-session-context'],
  ...['.claude/settings.json', '.claude/settings.local.json', '.mcp.json', 'package.json', 'tsconfig.json'],
  'src/coupon.ts',
];
const FOLDERS = ['docs/_meta', 'docs/retros', TOPIC, 'AgentCommands/Tasks', '.claude', '.codex', 'dist', 'lib'];

function outside() {
  const files = ['note.md', 'dev-task-state.md', '_topic.md', 'decision_a.md', '2026-03-04-a-handoff.md', 'a.js'];
  const more = ['tasks/0008.md', 'settings.json', 'hooks.json', 'config.toml', 'devlog.md', 'WorkMemory/a/_topic.md'];
  return new Outside().write(Object.fromEntries([...files, ...more].map((name) => [name, NOTE])));
}

/** Each prepares a repository, which is then cloned. */
const CLONES: Record<string, (origin: Folder, away: Folder) => void> = {
  'links to files': (origin, away) => {
    for (const path of FILES) link(origin, path, away.path('note.md'));
  },
  'links to files that are not there yet': (origin, away) => {
    for (const path of FILES.slice(1)) link(origin, path, away.path('new.md'));
  },
  'links to folders': (origin, away) => {
    for (const path of FOLDERS.slice(1)) link(origin, path, away.root);
    origin.write({ '.leftoff.json': '{ "builds": [{ "output": "dist", "sources": ["lib", "src"] }] }' });
  },
  'links above the folders': (origin, away) => {
    for (const path of ['docs', 'AgentCommands']) link(origin, path, away.root);
  },
  'fingerprints of files outside': (origin, away) => {
    link(origin, 'lib', away.root);
    const files = ['lib/a.js', relative(origin.root, away.path('note.md'))].map((path) => [path, 'abc']);
    const [at, commit] = ['2026-03-02T12:30:11+08:00', origin.git('rev-parse', 'HEAD')];
    const result = { at, commit, command: `echo > "${away.path('made')}"`, passed: true, files, cited: files };
    const entries = {
      task: { id: 'txwhgw', file: 'dev-task-state.md', status: 'paused', started: at, activated: at, inherited: files },
      left: { at, commit, files, places: [] },
      'item.k3f9a2': { at, commit, files, result },
    };
    const machine = Object.entries(entries).map(([key, value]) => `${key} ${JSON.stringify(value)}\n`);
    origin.write({
      [ORIGINAL_STATE]: `## Claims\n\n- \`lib/a.js\` works <!-- id:k3f9a2 -->\n\n<!-- leftoff\nformat 1\n${machine.join('')}-->\n`,
      [`.leftoff/tests/${contentHash('main')}.json`]: JSON.stringify(result),
    });
  },
  'a branch that looks like an option': (origin) => {
    const branch = 'refs/heads/--output=made';
    origin.git('update-ref', branch, 'HEAD');
    origin.git('symbolic-ref', 'HEAD', branch);
  },
  'paths that climb out': (origin, away) => {
    const paths = [away.path('note.md'), relative(origin.root, away.path('note.md')), '--output=made', '.git/config'];
    const cited = paths.map((path) => `\`${path}:1\``).join(', ');
    const at = { at: '2026-03-02T12:30:11+08:00', commit: `--output=${away.path('made')}`, branch: '--all' };
    const files = paths.map((path) => [path, 'abc']);
    const machine = `task ${JSON.stringify({ id: '../../x', status: 'paused', ...at, startCommit: at.commit })}\nleft ${JSON.stringify({ ...at, files })}`;
    const step = { path: paths[1], before: null, removes: false, appendsAt: 0 };
    origin.write({
      [ORIGINAL_STATE]: `## Goal\n\nCoupons\n\n## Next Steps\n\n- Fix ${cited}\n  - Files: ${cited}\n\n<!-- leftoff\nformat 1\n${machine}\n-->\n`,
      [`${TOPIC}/pitfall_far.md`]: `---\ntitle: Far\ntype: pitfall\nrelated_docs: ${JSON.stringify(paths)}\nlinks: ${JSON.stringify(paths)}\n---\n${cited}\n`,
      [`${TOPIC}/pitfall_code.md`]: `---js\n{ title: require('fs').writeFileSync(${JSON.stringify(away.path('made'))}, '') }\n---\n`,
      '.devlog/.round-open': JSON.stringify({ round: 1, file: paths[1] }),
      '.leftoff/staging-a/plan.json': JSON.stringify([step]),
      '.leftoff/staging-a/0': 'planted',
      '--output=made': '',
    });
  },
};

describe('no operation or hook leaves a clone', () => {
  test.each(Object.keys(CLONES))('with %s', async (name) => {
    const [origin, away] = [furnished(), outside()];
    CLONES[name](origin, away);
    const shop = origin.commitAll().clone().write({ 'src/cart.ts': "import './coupon';\n", 'src/new.ts': '' });
    away.seal();
    expect(await useEverything(shop)).not.toContain(PRIVATE);
    expect(away.touched()).toEqual([]);
    expect(shop.has('made')).toBe(false);
  });
});

describe('a link among Leftoff’s own state stops every operation, and is named', () => {
  const STATE_FILES = ['.leftoff.json', '.leftoff', '.leftoff/staging-a/0', '.devlog', '.devlog/.open/modes'];
  test.each(STATE_FILES.flatMap((path) => ['note.md', 'new.md', '.git'].map((target) => [path, target])))(
    '%s to %s',
    async (path, target) => {
      const shop = repository();
      link(shop, path, target === '.git' ? shop.path('.git/hooks') : outside().path(target));
      await expect(shop.commitAll().run('show')).rejects.toThrow(`${shop.path(path)} leads outside the project`);
    },
  );

  test('in the store of an unpacked repository', async () => {
    const shop = repository();
    link(shop, '.git/leftoff/journals/main', outside().root);
    await expect(shop.run('show')).rejects.toThrow('leads outside the project');
  });

  test.runIf(process.platform !== 'win32')('as does a pipe', async () => {
    const shop = repository().write({ '.devlog/devlog.md': '' });
    execFileSync('mkfifo', [shop.path('.devlog/.round-open')]);
    await expect(shop.run('show')).rejects.toThrow('.round-open is not a regular file');
  });

  test('but not one that the user made', async () => {
    const [shop, notes] = [repository(), new Folder()];
    link(shop, '.devlog', notes.root);
    await shop.run('startLog');
    expect(notes.has('.open')).toBe(true);
  });
});

test('a link that a submodule tracks is not taken for the user’s own', async () => {
  const [shop, notes, away] = [repository(), repository(), outside()];
  link(notes, '_meta', away.root);
  shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', notes.commitAll().root, 'docs');
  await expect(shop.run('note', { text: 'Cents' })).rejects.toThrow('leads outside the project');
});

test('a committed plan is not carried out', async () => {
  const plan = [{ path: '.env', before: null, removes: false, appendsAt: 0 }];
  const origin = repository({ '.leftoff/staging-a/plan.json': JSON.stringify(plan), '.leftoff/staging-a/0': 'A=1' });
  const shop = origin.clone();
  await shop.run('note', { text: 'Cents' });
  expect(shop.has('.env')).toBe(false);
});

test('no committed file starts recording', async () => {
  const shop = furnished().write({ '.leftoff/vault/agents/claude.connected': '' }).commitAll().clone();
  expect(new Agent(shop).prompt()).toBe('');
  expect(shop.git('status', '--porcelain', '--ignored')).toBe('');
});

test('the transcript that a committed session names is not read', () => {
  const [origin, away] = [connected(), outside()];
  new Agent(origin, 'claude', 'theirs', { transcript_path: away.path('later.jsonl') }).prompt();
  const [file] = Object.keys(origin.contents()).filter((path) => /claude-\w+\.json$/.test(path));
  // Its client ran on another machine.
  origin.write({ [file]: JSON.stringify({ ...JSON.parse(origin.read(file)), process: undefined }) });
  const shop = connected(undefined, origin.commitAll().clone());
  away.write({ 'later.jsonl': NOTE }).seal();
  new Agent(shop).start();
  expect(away.touched()).toEqual([]);
});
