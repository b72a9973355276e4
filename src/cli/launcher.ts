#!/usr/bin/env node
/** The `leftoff` bin. */
import { loadProgram } from '../core/base/code-cache';

const args = process.argv.slice(2);
const [command = 'help', second] = args.filter((word) => /^[a-z][a-z-]{0,19}$/.test(word));
// What a group's commands need differs widely, and a look needs none of the code that writes.
const variant = ['memory', 'log'].includes(command) ? `-${second}` : args.includes('--peek') ? '-peek' : '';

loadProgram('cli', 'cli', command + variant);
