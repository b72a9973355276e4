import { posix } from 'node:path';
import { memoized } from '../../base/memoized';
import { escapeRegExp } from '../../base/text';
import { foldersAbove, isPython, type SourceTree } from './files';
import type { LocalFiles } from './local-files';
import { withoutStrings } from './python-imports';

/** A clone has these anyway, so a local `random.py` that shadows one is not needed there. */
const STANDARD_LIBRARY = new Set(
  `abc aifc argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2
  cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall concurrent
  configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal
  difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch
  fractions ftplib functools gc getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib
  imghdr imp importlib inspect io ipaddress itertools json keyword linecache locale logging lzma mailbox mailcap
  marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath numbers
  opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib
  posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pyexpat queue quopri random re readline
  reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib
  sndhdr socket socketserver spwd sqlite3 ssl stat statistics string stringprep struct subprocess sunau symtable
  sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap threading time timeit tkinter token
  tokenize tomllib trace traceback tracemalloc tty turtle types typing unicodedata unittest urllib uu uuid venv
  warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib
  zoneinfo`.split(/\s+/),
);

/** Where a Python import may lead, if that can be a local file. Nothing records the search path, so this tries the customary ones. */
export class PythonTargets {
  /** The import roots of the repository's other projects, which are usually installed side by side. */
  private readonly projectRoots = new Set<string>();

  constructor(
    private readonly tree: SourceTree,
    private readonly local: LocalFiles,
  ) {
    const folders = new Set([...local.candidates.keys()].filter(isPython).flatMap(foldersAbove));
    for (const folder of folders) {
      const isProject = ['pyproject.toml', 'setup.py'].some((name) => this.isTracked(posix.join(folder, name)));
      if (isProject) this.projectRoots.add(folder).add(posix.join(folder, 'src'));
    }
  }

  of(importer: string, specifier: string): string[] {
    const [, dots = '', dotted = '', name] = /^(\.*)([^:]*):?(.+)?/.exec(specifier) ?? [];
    const modules = dots
      ? [posix.join(importer, '../'.repeat(dots.length), dotted.replaceAll('.', '/'), '.').replace(/\/$/, '')]
      : this.absoluteModules(importer, dotted);
    const own = modules.flatMap((module) => filesOf(module, dotted !== ''));
    if (!name) return own;
    const possible = modules.flatMap((module) => filesOf(posix.join(module, name)));
    if (![...own, ...possible].some((path) => this.local.candidates.has(path))) return [];
    const submodules = possible.filter(this.tree.hasFile);
    return submodules.length > 0 && !own.some((path) => this.defines(path, name)) ? submodules : own;
  }

  private absoluteModules(importer: string, dotted: string): string[] {
    const [top = ''] = dotted.split('.');
    if (STANDARD_LIBRARY.has(top)) return [];
    const elsewhere = [...this.projectRoots].filter((root) => this.isPackage(posix.join(root, top)));
    const roots = new Set([...this.rootsAbove(posix.dirname(importer)), ...elsewhere]);
    return [...roots].map((root) => posix.join(root, dotted.replaceAll('.', '/')));
  }

  private readonly rootsAbove = memoized((start) =>
    foldersAbove(`${start}/`).flatMap((folder) => {
      if (folder === '.' || this.tree.isPackageRoot(folder)) return [folder, posix.join(folder, 'src')];
      return this.isPackage(folder) && posix.basename(folder) !== 'src' ? [] : [folder];
    }),
  );

  private readonly code = memoized((path) => withoutStrings(this.tree.text(path)));

  private isPackage(folder: string): boolean {
    return this.tree.hasFile(posix.join(folder, '__init__.py'));
  }

  private isTracked(path: string): boolean {
    return this.tree.hasFile(path) && !this.local.has(path);
  }

  /** `from package import name` takes what the package defines before a module of that name. */
  private defines(path: string, name: string): boolean {
    const word = escapeRegExp(name);
    const definition = `^((async +)?def|class) +${word}\\b|^${word} *[:=]|^from +\\.*\\w\\S* +import\\b.*\\b${word}\\b`;
    const ownPackage = new RegExp(
      `^from +(\\S*\\.)?${escapeRegExp(posix.basename(posix.dirname(path)))} +import.*`,
      'gm',
    );
    const code = this.code(path).replace(ownPackage, '');
    return new RegExp(definition, 'm').test(code);
  }
}

function filesOf(module: string, mayBeFile = true): string[] {
  return [posix.join(module, '__init__.py'), ...(mayBeFile ? [`${module}.py`] : [])];
}
