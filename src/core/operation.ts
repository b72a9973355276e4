/** An operation is data and one function. The CLI and the palette build their flags and prompts from the data. */
import type { Project } from './base/project/project';
import { kebabCase } from './base/text';
import type { ItemKind } from './task/item';

export interface Actor {
  /** The person's login, or the agent's name. */
  name: string;
  session?: string;
  /** The command that continues the session. */
  resumeCommand?: string;
  /** An agent, even if its session is not known. */
  isAgent?: boolean;
}

export interface Progress {
  /** A sentence for a person. */
  message: string;
  done?: number;
  total?: number;
}

/** For long work. An operation that calls `progress` must also heed `signal`, as the editor then offers to cancel. */
export interface Steering {
  signal?: AbortSignal;
  progress?(progress: Progress): void;
}

export interface Context extends Steering {
  project: Project;
  /** Where relative paths start. */
  folder: string;
  now: Date;
  actor: Actor;
  /** Where the request came from, if from a person or a model. */
  surface?: 'cli' | 'editor' | 'mcp';
}

/** After the repository has changed, what git said before no longer counts. */
export function lookAgain(context: Context): Context {
  return { ...context, project: { ...context.project }, now: new Date() };
}

export interface Field {
  /** `words` is text that may be typed without quotes. `files` are paths, which reach the function from the root. */
  type: 'text' | 'words' | 'flag' | 'files' | 'texts' | 'records';
  /** The fields of each of the `records`. Only MCP can give those; the CLI takes `texts` as arguments. */
  of?: Fields;
  description: string;
  required?: boolean;
  /** The text is a number, and a model gives it as one. */
  isNumber?: boolean;
  /** The text is a list with commas, so an option that is repeated adds to it. */
  isList?: boolean;
  /** For text that is no prose, and may be longer than the usual limit. */
  maxLength?: number;
  /** An argument on the command line, not an option. */
  positional?: boolean;
  /** What the editor asks. A field without it is not asked for. */
  prompt?: string;
  /** The editor lets a person add it later. */
  optionalInEditor?: boolean;
  /** The text is the id of one of these, so the editor offers a list. */
  picks?: 'task' | 'handoff' | 'snapshot' | 'session' | 'overwritten' | { kinds?: readonly ItemKind[]; done?: boolean };
}

export type Fields = Record<string, Field>;
type ValueOf<F extends Field> = F['type'] extends 'flag'
  ? boolean
  : F['type'] extends 'files' | 'texts'
    ? string[]
    : F extends { type: 'records'; of: infer Each extends Fields }
      ? Input<Each>[]
      : F['required'] extends true
        ? F['optionalInEditor'] extends true
          ? string | undefined
          : string
        : string | undefined;
export type Input<F extends Fields> = { [Name in keyof F]: ValueOf<F[Name]> };

export interface Outcome<Data extends object = object> {
  /** What `--json` prints. The editor shows its `warning`, if it has one. */
  data: Data;
  /** What a person reads. */
  text: string;
  /** The operation ran, and its answer is "no". */
  failed?: boolean;
}

export type Run<F extends Fields, Data extends object> = (input: Input<F>, context: Context) => Promise<Outcome<Data>>;

export interface Operation<F extends Fields = Fields, Data extends object = object> {
  /** As typed after `leftoff`. */
  command: string;
  /** As shown in the palette. */
  title: string;
  description: string;
  effect: 'read' | 'write';
  /** It always needs git's status, which then runs while the function loads. */
  readsStatus?: boolean;
  /** Its answer is a secret that the user has asked to see, and is not masked. */
  printsSecret?: boolean;
  fields: F;
  /** Loads the function, so that a process pays only for what it runs. */
  load(): Promise<Run<F, Data>>;
}

export function defineOperation<const F extends Fields, Data extends object>(
  operation: Operation<F, Data>,
): Operation<F, Data> {
  return operation;
}

export const YES = { type: 'flag', description: 'confirm; without it, only say what would happen' } as const;

/** `insteadOf` is `--instead-of` on the command line. */
export function optionName(field: string): string {
  return `--${kebabCase(field)}`;
}

/** What follows `leftoff` to run it with this input. `spell` writes each value, which is empty if one is lacking. */
export function commandWords(
  { command, fields }: Operation,
  input: Record<string, string | boolean | string[]>,
  spell: (text: string, field: string) => string = (text) => text,
): string[] {
  const words = Object.entries(fields).flatMap(([name, field]) => {
    const value = input[name] ?? (field.required ? '' : false);
    if (typeof value === 'boolean') return value ? optionName(name) : [];
    return [value].flat().flatMap((text) => [...(field.positional ? [] : [optionName(name)]), spell(text, name)]);
  });
  return [...command.split(' '), ...words];
}
