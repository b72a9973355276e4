import { basename, dirname } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { build, type Plugin } from 'esbuild';
import { wasmBinary } from '../src/core/clients/records/sqlite/binary';

/** The timeline's script and style go into each page that the core writes, so the core gets them as text. */
export const timelinePage: Plugin = {
  name: 'timeline-page',
  setup(builder) {
    builder.onResolve({ filter: /^leftoff:timeline-page$/ }, ({ path }) => ({ path, namespace: 'page' }));
    builder.onLoad({ filter: /./, namespace: 'page' }, async () => {
      const [script, style] = await Promise.all(
        ['main.ts', 'page.css'].map(async (name) => {
          const options = { entryPoints: [`src/timeline-page/${name}`], bundle: true, minify: true };
          return (await build({ ...options, write: false })).outputFiles[0]?.text;
        }),
      );
      return { contents: JSON.stringify({ script, style }), loader: 'json' };
    });
  },
};

/**
 * Node takes up to 2 ms to load each of these, and they are imported by modules that may never call them. So each
 * loads when something is first read from it. esbuild's import keeps the prototype, which is why the proxy is there.
 * Not for the editor's code: the language client copies a module's own properties, and would find none.
 */
export const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  setup(builder) {
    const filter = /^(node:)?(child_process|crypto|fs\/promises|readline|timers\/promises|tty|v8|worker_threads|zlib)$/;
    builder.onResolve({ filter }, ({ path, namespace }) =>
      namespace === 'lazy' ? { external: true } : { path: path.replace('node:', ''), namespace: 'lazy' },
    );
    builder.onLoad({ filter, namespace: 'lazy' }, ({ path }) => ({
      contents: `let real;
        const get = (_, key) => (key === '__esModule' ? undefined : (real ??= require('node:${path}'))[key]);
        module.exports = Object.create(new Proxy({}, { get }));`,
    }));
  },
};

/** What stands in for one import of a library, by the library and the import's path. */
const STAND_INS: Record<string, Record<string, string>> = {
  'signal-exit': {
    // It checks the type of its one argument, and Node takes 3 ms to load `assert`.
    assert: 'exports.equal = () => {};',
    // Listening for all 18 takes 1 ms. After any other, the lock goes stale as it does after a kill.
    './signals.js': "module.exports = ['SIGHUP', 'SIGINT', 'SIGTERM'];",
  },
  // The MCP SDK would load Ajv, a third of its size, to check answers to questions that we never ask.
  server: {
    '@modelcontextprotocol/server/_shims':
      'export const process = globalThis.process; export class DefaultJsonSchemaValidator {}',
  },
  // A default import of a built-in module makes a getter of each of its properties.
  'env-paths': {
    'node:process': 'export default process;',
    'node:os': "export default require('node:os');",
    'node:path': "export default require('node:path');",
  },
};

export const lighterLibraries: Plugin = {
  name: 'lighter-libraries',
  setup(builder) {
    builder.onResolve({ filter: /./, namespace: 'file' }, ({ path, importer }) => {
      const contents = STAND_INS[basename(dirname(importer).replace(/[\\/]dist$/, ''))]?.[path];
      return contents ? { path, namespace: 'stand-in', pluginData: contents } : undefined;
    });
    builder.onLoad({ filter: /./, namespace: 'stand-in' }, ({ pluginData }) => ({ contents: pluginData }));
  },
};

/** For code that reads the catalog and runs no operation. Their functions would double its size. */
export const withoutOperations = withoutLoadsOf('operations.ts');

/** The editor's own code needs only a client's names and commands. */
export const withoutClientParts = withoutLoadsOf('client.ts');

function withoutLoadsOf(file: string): Plugin {
  return {
    name: `without-loads-of-${file}`,
    setup: (builder) =>
      builder.onResolve({ filter: /^\./ }, ({ kind, importer }) =>
        kind === 'dynamic-import' && basename(importer) === file ? { external: true } : undefined,
      ),
  };
}

/** The MCP server's libraries are a file of their own, so that no other command pays for reading them. */
export const withoutSdk: Plugin = {
  name: 'without-sdk',
  setup: (builder) =>
    builder.onResolve({ filter: /^(@modelcontextprotocol\/|zod$)/ }, () => ({ path: './mcp.js', external: true })),
};

/** So is SQLite, which the CLI and the hooks share. */
export const withoutSqlite: Plugin = {
  name: 'without-sqlite',
  setup: (builder) =>
    builder.onResolve({ filter: /^\.\/engine$/ }, ({ importer }) =>
      basename(dirname(importer)) === 'sqlite' ? { path: './sqlite.js', external: true } : undefined,
    ),
};

/** As text, since the hooks' runtime is copied as text. Brotli makes the `.vsix` 35 KB smaller than its own zip would. */
export const sqliteBinary: Plugin = {
  name: 'sqlite-binary',
  setup: (builder) =>
    builder.onLoad({ filter: /sqlite[\\/]binary\.ts$/ }, () => {
      const params = { [constants.BROTLI_PARAM_QUALITY]: 10 };
      const packed = brotliCompressSync(wasmBinary(), { params }).toString('base64');
      return {
        contents: `export const wasmBinary = () => require('node:zlib').brotliDecompressSync(Buffer.from('${packed}', 'base64'));`,
      };
    }),
};

/** `file.ts?raw` is the text of a script that another program loads, with all that it imports. */
export const scriptsAsText: Plugin = {
  name: 'scripts-as-text',
  setup: (builder) =>
    builder.onLoad({ filter: /(extension|plugin)\.ts$/ }, async ({ path, suffix }) => {
      if (suffix !== '?raw') return undefined;
      const options = { bundle: true, write: false, format: 'esm', platform: 'node', target: 'node20' } as const;
      const { outputFiles } = await build({ ...options, entryPoints: [path] });
      return { contents: outputFiles[0]?.text, loader: 'text' };
    }),
};
