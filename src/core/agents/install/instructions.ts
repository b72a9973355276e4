/** What an agent is told with the brief. It is in no settings file, so that only a connected project has it. */
import type { ClientName } from '../../clients/clients';
import { launcherWord } from './launchers';

/** The full path works whatever the agent's shell makes of the PATH. */
export function whereIsLeftoff(client: ClientName): string {
  return `(Its full path: ${launcherWord('cli', client)})`;
}

export function instructionsFor(client: ClientName): string {
  return (
    'Record what git cannot show with its record tool, or `leftoff decide <text> --why <reason>`, ' +
    `\`leftoff constraint|attempt|step add\`. ${whereIsLeftoff(client)}`
  );
}
