/** The CLI and the hooks. They are not run with `spawnSync`, as the sync service has to answer meanwhile. */
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { operations } from '../../../src/core/catalog';
import { commandWords } from '../../../src/core/operation';
import { peakOf, peakProbe } from '../timing';
import type { Desk } from './day';
import { Samples } from './samples';

export const BARE_NODE = 'node -e ""';

export class Processes {
  readonly commands = new Samples();
  readonly hooks = new Samples();
  private readonly probe: string[];

  constructor(
    private readonly dist: string,
    private readonly root: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    this.probe = peakProbe(root);
  }

  readonly call: Desk['call'] = async (name, input = {}) => {
    const { command } = operations[name];
    const args = commandWords(operations[name], input);
    await this.node(this.commands, BARE_NODE, ['-e', '']);
    return JSON.parse(await this.node(this.commands, command, [join(this.dist, 'cli.js'), ...args, '--json']));
  };

  readonly hook: Desk['hook'] = async (event, fields) => {
    const payload = JSON.stringify({ session_id: 'bench', cwd: this.root, ...fields });
    await this.node(this.hooks, event, [join(this.dist, 'hook.js'), 'claude', event], payload);
  };

  private async node(samples: Samples, name: string, args: string[], input?: string): Promise<string> {
    const start = (): ReturnType<typeof execute> => {
      const running = execute(process.execPath, [...this.probe, ...args], {
        cwd: this.root,
        env: this.env,
        maxBuffer: 2 ** 28,
      });
      running.child.stdin?.end(input);
      return running;
    };
    const { stdout } = await samples.time(name, start, (output) => ({
      megabytes: peakOf(output.stderr),
      bytes: input ? Buffer.byteLength(output.stdout) : undefined,
    }));
    return String(stdout);
  }
}

const execute = promisify(execFile);
