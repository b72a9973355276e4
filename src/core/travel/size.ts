import { t } from '@vscode/l10n';
import { LeftoffError } from '../base/errors';
import { section } from '../snapshots/describe';
import { MEGABYTE } from '../snapshots/manifest';
import { MOST_MEGABYTES } from './parcel';

export interface Weight {
  name: string;
  bytes: number;
}

export function isOverLimit(parts: Pick<Weight, 'bytes'>[]): boolean {
  return totalOf(parts) > MOST_MEGABYTES * MEGABYTE;
}

export function tooLarge(parts: Weight[]): LeftoffError {
  const largest = parts.toSorted((a, b) => b.bytes - a.bytes).slice(0, 5);
  const heading = t`Nothing was sent: the work has ${sizeOf(totalOf(parts))}, and the limit is ${MOST_MEGABYTES} MB. The largest:`;
  const lines = largest.map(({ name, bytes }) => `${name} (${sizeOf(bytes)})`);
  const remedy = t`Have git ignore what need not travel, or commit it and use git push.`;
  return new LeftoffError('refused', [...section(heading, lines), remedy].join('\n'));
}

export function totalOf(parts: Pick<Weight, 'bytes'>[]): number {
  return parts.reduce((sum, { bytes }) => sum + bytes, 0);
}

function sizeOf(bytes: number): string {
  return bytes < MEGABYTE ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / MEGABYTE).toFixed(1)} MB`;
}
