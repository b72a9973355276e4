import { execFile } from 'node:child_process';
import { t } from '@vscode/l10n';
import { systemCode } from '../../base/errors';
import { NEUTRAL_FOLDER } from '../../base/programs';
import { oneLine, shorten } from '../../base/text';

const TIMEOUT = 10_000;

type ImageAge = { builtAt: number } | { unknownBecause: string } | undefined;

/** Asks Docker when an image was built, and starts no container. Nothing if there is no such image. */
export function readImageAge(image: string): Promise<ImageAge> {
  const settings = { cwd: NEUTRAL_FOLDER, timeout: TIMEOUT, killSignal: 'SIGKILL', windowsHide: true } as const;
  return new Promise<ImageAge>((resolve) => {
    execFile('docker', ['image', 'inspect', '--', image], settings, (error, stdout, stderr) => {
      if (!error) return resolve(ageIn(stdout));
      if (/no such image|image not known/i.test(stderr)) return resolve(undefined);
      if (systemCode(error) === 'ENOENT') return resolve({ unknownBecause: t`Docker is not installed.` });
      const cause = error.killed ? t`it took too long.` : shorten(oneLine(stderr || error.message), 200);
      resolve({ unknownBecause: t`docker failed: ${cause}` });
    });
  }).catch((error: Error) => ({ unknownBecause: t`docker cannot start: ${error.message}` }));
}

function ageIn(answer: string): ImageAge {
  try {
    const [{ Created, Metadata }] = JSON.parse(answer);
    // A build that is served from the cache keeps the old creation time, but tags the image again.
    const builtAt = Math.max(Date.parse(Created) || 0, Date.parse(Metadata?.LastTagTime) || 0);
    // Reproducible builds give 1970 or 1980.
    return builtAt > Date.UTC(2000, 0) ? { builtAt } : { unknownBecause: t`it does not say when it was built.` };
  } catch {
    return { unknownBecause: t`the answer of docker is not the JSON that was expected.` };
  }
}
