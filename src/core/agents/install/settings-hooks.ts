import { attempt } from '../../base/attempt';
import { readText } from '../../base/store/read';
import type { ClientName } from '../../clients/clients';
import { placesOf } from '../../clients/places';
import { LAUNCHERS } from './launchers';

/** Hooks in the user's settings come before the plugin's. Each of its hooks asks, so the file is not parsed. */
export function hasHooksInSettings(client: ClientName): boolean {
  return Boolean(attempt(() => readText(placesOf(client).hooksFile))?.includes(`/${LAUNCHERS.hook}`));
}
