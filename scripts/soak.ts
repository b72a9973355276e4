/** `npm run soak [-- minutes seed]`: every interface at once on one repository, with faults, and then an audit. */
import { spawnSync } from 'node:child_process';
import { packageExtension } from './editor/vsix';
import { agent } from './soak/agents';
import { audit } from './soak/audit';
import { commandLine } from './soak/command-line';
import { PRIVATE_MOUNTS, whyNoSmallDisk } from './soak/disk';
import { openEditors } from './soak/editors';
import { killer } from './soak/killer';
import { mcpClient } from './soak/mcp';
import { person } from './soak/person';
import { type Actor, World } from './soak/world';
import { main } from './support/main';

const IN_NAMESPACE = 'LEFTOFF_SOAK_NAMESPACE';

main(async () => {
  const [minutes = 3, seed = Date.now() % 100_000] = process.argv.slice(2).map(Number);
  if (!(minutes > 0) || !Number.isInteger(seed)) throw new Error('Usage: npm run soak [-- minutes seed]');
  if (process.platform === 'win32') throw new Error('The soak needs signals and process groups. Use WSL.');
  const hasSmallDisk = Boolean(process.env[IN_NAMESPACE]);
  const obstacle = hasSmallDisk ? undefined : whyNoSmallDisk();
  if (!hasSmallDisk && !obstacle) {
    const again = [...PRIVATE_MOUNTS, process.execPath, ...process.execArgv, ...process.argv.slice(1)];
    process.exit(
      spawnSync('unshare', again, { stdio: 'inherit', env: { ...process.env, [IN_NAMESPACE]: '1' } }).status ?? 1,
    );
  }

  const vsix = packageExtension();
  const world = new World(seed, hasSmallDisk);
  const agents = (['claude', 'codex', 'gemini'] as const).map((client) => agent(world, client));
  const actors: Actor[] = [
    await openEditors(world, vsix),
    ...agents,
    mcpClient(world),
    commandLine(world),
    person(world),
    killer(world),
  ];
  console.log(`Soaking for ${minutes} min, with the seed ${seed}...`);
  await world.play(actors, minutes);
  await audit(world);

  console.log(world.ledger.report());
  if (obstacle) console.log(`A FULL DISK WAS NOT TRIED: ${obstacle}`);
  if (world.ledger.faults.size > 0) console.log(`The repository and the ledger are in ${world.keepEvidence()}.`);
  process.exit(world.ledger.faults.size > 0 ? 1 : 0);
});
