/** What a path alone says about whether a tool wrote it. `generated.ts` looks closer. */

import { installedFolderOf } from '../../base/paths';

const OUTPUT_FOLDER =
  /(^|\/)(\.[^/]+|dist([-_.][^/]*)?|_*(auto)?gen(erated)?_*|[^/]+[-_.](generated|dist)|generated[-_][^/]+|codegen|__pycache__|__pypackages__|_build|_site|htmlcov|storybook-static|styled-system|paraglide|_?vendor|third[-_]party|[^/]+\.egg-info)(\/|$)/;
// Inside `src` these are as often a feature's name, which an ignore rule swallowed by accident.
const OUTPUT_FOLDER_OUTSIDE_SOURCES = /^((?!src\/)[^/]+\/)*(build|out|output|target|coverage|compiled)(\/|$)/;
const GENERATED_FILE =
  /([-_./]|^)(generated|gen|min|bundled?|compiled|pb|pb2|pb2_grpc|grpc|_*version_*|build[-_]?info|git[-_]?info|aws-exports|amplify_outputs|amplifyconfiguration|parsetab|lextab)\.\w+$|\.d\.[cm]?ts$|\.wasm$|(^|\/)(ui_\w+|\w+_(ui|rc))\.py$/i;

export function isInstalled(path: string): boolean {
  return installedFolderOf(path) !== undefined;
}

export function isOutputFolder(folder: string): boolean {
  return isInstalled(folder) || OUTPUT_FOLDER.test(folder) || OUTPUT_FOLDER_OUTSIDE_SOURCES.test(folder);
}

export function hasGeneratedName(path: string): boolean {
  return GENERATED_FILE.test(path) || isOutputFolder(path.slice(0, path.lastIndexOf('/') + 1));
}
