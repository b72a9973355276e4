import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { type BuildOptions, build, type Metafile, transform } from 'esbuild';
import { contentHash } from '../src/core/base/hash';
import { TRANSLATIONS } from '../src/core/base/locale';
import { joinChunks } from './bundle-chunks';
import { NOTICES, noticesFor } from './bundle-notices';
import {
  lazyBuiltins,
  lighterLibraries,
  scriptsAsText,
  sqliteBinary,
  timelinePage,
  withoutClientParts,
  withoutOperations,
  withoutSdk,
  withoutSqlite,
} from './bundle-plugins';

export interface Bundle {
  files: { path: string; code: string }[];
  /** Every source file with its imports. */
  inputs: Metafile['inputs'];
}

const COMMON_JS = { format: 'cjs', target: 'node20', minify: true, supported: { 'dynamic-import': false } } as const;

async function compile(options: BuildOptions): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    outdir: 'dist',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: ['vscode'],
    // The lock library needs none of its patches, and they slow every write's start.
    alias: { 'graceful-fs': 'node:fs' },
    ...options,
    plugins: [timelinePage, scriptsAsText, withoutSqlite, ...(options.plugins ?? [])],
    bundle: true,
    metafile: true,
    write: false,
  });
  return {
    files: outputFiles.map(({ path, text }) => ({ path: relative('dist', path), code: text })),
    inputs: metafile.inputs,
  };
}

/**
 * The editor's code is split at each `import()`, so that activation loads almost nothing. esbuild splits only
 * ES modules, and the editor loads CommonJS, hence the second pass.
 */
async function editorBundle(): Promise<Bundle> {
  const entryPoints = {
    extension: 'src/extension/main.ts',
    'language-server': 'src/language-server/main.ts',
  };
  const { files, inputs } = await compile({
    entryPoints,
    chunkNames: 'editor-[name]-[hash]',
    plugins: [withoutOperations, withoutClientParts],
    splitting: true,
    format: 'esm',
  });
  const converted = files.map(async ({ path, code }) => ({ path, code: (await transform(code, COMMON_JS)).code }));
  return { files: await Promise.all(converted), inputs };
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** The parts of each program: the module that a part starts with, and the launcher that asks for it. */
const PROGRAMS = {
  cli: {
    cli: { main: 'src/cli/main.ts', launcher: 'src/cli/launcher.ts' },
    worker: { main: 'src/extension/background/worker.ts', launcher: 'src/extension/background/launcher.ts' },
  },
  hook: { hook: { main: 'src/hook/main.ts', launcher: 'src/hook/launcher.ts' } },
};

/** One script, which its launchers run from a code cache. */
async function cachedBundle(name: keyof typeof PROGRAMS): Promise<Bundle> {
  const parts = Object.entries(PROGRAMS[name]);
  const { files, inputs } = await compile({
    entryPoints: Object.fromEntries(parts.map(([part, { main }]) => [part, main])),
    chunkNames: '[hash]',
    plugins: [lazyBuiltins, lighterLibraries, name === 'hook' ? withoutOperations : withoutSdk],
    splitting: true,
    format: 'esm',
    minify: true,
    legalComments: 'inline',
  });
  // esbuild leaves regular expressions unescaped. An ASCII script is read several times faster.
  const code = (await joinChunks(files, Object.keys(PROGRAMS[name]))).replace(/[\u0080-\uffff]/g, unicodeEscape);
  const program = { files: [{ path: `${name}-program.js`, code }], inputs };
  const define = { PROGRAM_HASH: JSON.stringify(contentHash(code)), CHUNK_COUNT: String(files.length) };
  const entryPoints = Object.fromEntries(parts.map(([part, { launcher }]) => [part, launcher]));
  return joined(
    program,
    await compile({ ...COMMON_JS, entryPoints, define, plugins: [lazyBuiltins, lighterLibraries] }),
  );
}

/** Only what `src/mcp` uses, as all of zod would double the file. */
function mcpBundle(): Promise<Bundle> {
  const exported = [
    "export { CLIENT_INFO_META_KEY, ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';",
    "export * from '@modelcontextprotocol/server/stdio';",
    "export { array, boolean, coerce, prettifyError, strictObject, string, toJSONSchema } from 'zod';",
  ];
  const stdin = { contents: exported.join('\n'), resolveDir: '.' };
  return compile({ ...COMMON_JS, stdin, plugins: [lighterLibraries], outdir: undefined, outfile: 'dist/mcp.js' });
}

function sqliteBundle(): Promise<Bundle> {
  const entryPoints = { sqlite: 'src/core/clients/records/sqlite/engine.ts' };
  // The library would look for its binary from there.
  return compile({ ...COMMON_JS, entryPoints, define: { 'import.meta.url': '""' }, plugins: [sqliteBinary] });
}

function joined(a: Bundle, b: Bundle): Bundle {
  return { files: [...a.files, ...b.files], inputs: { ...a.inputs, ...b.inputs } };
}

export async function bundle(): Promise<Bundle> {
  return (
    await Promise.all([editorBundle(), cachedBundle('cli'), cachedBundle('hook'), mcpBundle(), sqliteBundle()])
  ).reduce(joined);
}

export function writeBundle({ files, inputs }: Bundle, folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  for (const { path, code } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), code, { mode: code.startsWith('#!') ? 0o755 : 0o644 });
  }
  writeFileSync(join(folder, NOTICES), noticesFor(inputs));
  copyFileSync(join('l10n', TRANSLATIONS), join(folder, TRANSLATIONS));
}
