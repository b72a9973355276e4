// Environments in which the built `leftoff` meets a sandbox or a kill.
import { Folder } from './repository';

function preloading(script) {
  const path = new Folder().write({ 'preload.cjs': `const fs = require('fs');\n${script}` }).path('preload.cjs');
  return { env: { ...process.env, NODE_OPTIONS: `-r ${JSON.stringify(path)}` } };
}

/** These folders can be read but not written, whoever runs the tests. */
export function readOnly(...folders) {
  return preloading(`
    const isClosed = (path) => ${JSON.stringify(folders)}.some((folder) => String(path).startsWith(folder));
    for (const name of ['mkdirSync', 'writeFileSync', 'appendFileSync', 'renameSync', 'rmSync', 'rmdirSync', 'unlinkSync']) {
      const real = fs[name];
      fs[name] = (...args) => {
        const path = args.slice(0, name === 'renameSync' ? 2 : 1).find(isClosed);
        if (path) throw Object.assign(new Error('read-only file system'), { code: 'EROFS', path });
        return real(...args);
      };
    }`);
}

/** The process dies at its nth rename or removal. Its locks are made old, so that no test waits for them to go stale. */
export function killedAt(nth) {
  return preloading(`
    const { mkdirSync } = fs;
    const locks = new Set();
    fs.mkdirSync = (path, ...rest) => {
      const made = mkdirSync(path, ...rest);
      if (require('path').basename(path) === 'lock') locks.add(path);
      return made;
    };
    const die = () => {
      for (const lock of locks) if (fs.existsSync(lock)) fs.utimesSync(lock, 1, 1);
      process.kill(process.pid, 'SIGKILL');
    };
    let count = 0;
    for (const name of ['renameSync', 'rmSync']) {
      const real = fs[name];
      fs[name] = (...args) => (++count === ${nth} ? die() : real(...args));
    }`);
}

/** From its nth write of a file on, the disk is full. */
export function fullDiskAt(nth) {
  return preloading(`
    let count = 0;
    const real = fs.writeFileSync;
    fs.writeFileSync = (path, ...rest) => {
      if (++count < ${nth}) return real(path, ...rest);
      throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC', syscall: 'write' });
    };`);
}
