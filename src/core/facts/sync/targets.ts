/** Where facts are sent. Only the user's own file says so; nothing in a project is ever asked. */

import { t } from '@vscode/l10n';
import * as v from 'valibot';
import { fileError, LeftoffError } from '../../base/errors';
import { parseJsonc } from '../../base/jsonc';
import { readText } from '../../base/store/read';
import { replaceFile } from '../../base/store/user-file';
import { addressProblem, SERVICE_NAMES, SERVICES, type ServiceName, syncSettingsPath } from './services';

export interface Target {
  service: ServiceName;
  /** Without a closing slash. */
  url: string;
  /** Machines that give the same one share their facts. */
  user: string;
  /** Honcho's. */
  workspace: string;
  allowHttp: boolean;
  timeoutSeconds: number;
}

const name = v.optional(v.pipe(v.string(), v.trim(), v.regex(/^[\w-]{1,100}$/)), 'leftoff');
// Strict, so that a key that someone puts here is refused, and a mistyped `url` does not mean the hosted service.
const targetSchema = v.strictObject({
  url: v.optional(v.pipe(v.string(), v.trim())),
  user: name,
  workspace: name,
  allowHttp: v.optional(v.boolean(), false),
  timeoutSeconds: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(600)), 30),
});

export function serviceNamed(typed: string): ServiceName {
  const service = SERVICE_NAMES.find((known) => known === typed.toLowerCase());
  if (service) return service;
  throw new LeftoffError('bad-input', t`There is no service "${typed}". There are: ${SERVICE_NAMES.join(', ')}.`);
}

export function targetFrom(service: ServiceName, settings: unknown): Target {
  // valibot would take a list for an object.
  const { success, output: data, issues } = v.safeParse(targetSchema, Array.isArray(settings) ? null : settings);
  if (!success) {
    const field = String(issues[0].path?.[0].key ?? service);
    const problem = ['user', 'workspace'].includes(field)
      ? t`The ${field} takes up to 100 letters, digits, "-" and "_".`
      : t`"${field}" is not valid. A service takes url, user, workspace, allowHttp and timeoutSeconds, and never a key.`;
    throw new LeftoffError('bad-input', problem);
  }
  const url = data.url || SERVICES[service].url;
  if (!url) throw new LeftoffError('bad-input', t`${service} needs the url of your server.`);
  const problem = addressProblem(url, data.allowHttp);
  if (problem) throw new LeftoffError('bad-input', problem);
  return { ...data, service, url: new URL(url).href.replace(/\/$/, '') };
}

/** None until the user sets one up. */
export function readTargets(): Target[] {
  const path = syncSettingsPath();
  const { value: settings, problem } = parseJsonc(readText(path)?.trim() || '{}');
  try {
    if (problem || !settings || typeof settings !== 'object' || Array.isArray(settings)) {
      throw new LeftoffError('bad-input', t`It is not a JSON object. Correct it, or delete it.`);
    }
    return Object.entries(settings).map(([service, each]) => targetFrom(serviceNamed(service), each));
  } catch (error) {
    throw error instanceof LeftoffError ? new LeftoffError(error.kind, `${path}: ${error.message}`) : error;
  }
}

export function writeTargets(targets: readonly Target[]): void {
  const settings = Object.fromEntries(targets.map(({ service, ...rest }) => [service, rest]));
  try {
    replaceFile(syncSettingsPath(), `${JSON.stringify(settings, null, 2)}\n`);
  } catch (error) {
    throw fileError('write', syncSettingsPath(), error);
  }
}
