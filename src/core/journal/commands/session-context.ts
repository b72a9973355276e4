/** Whether agents are told anything in this work tree. The switch is devlog-tracker's file. */
import { t } from '@vscode/l10n';
import { SESSION_CONTEXT_FILE } from '../../base/project/project';
import { transact } from '../../base/store/transaction';
import type { Context, Outcome } from '../../operation';

type Switched = Promise<Outcome<{ inject: boolean }>>;

export async function turnContextOff(_input: object, { project }: Context): Switched {
  await transact(project, (transaction) => transaction.write(SESSION_CONTEXT_FILE, 'off'));
  return {
    data: { inject: false },
    text: t`Agents get no brief here while ${SESSION_CONTEXT_FILE} is there. Their work is still recorded.`,
  };
}

export async function turnContextOn(_input: object, { project }: Context): Switched {
  await transact(project, (transaction) => transaction.remove(SESSION_CONTEXT_FILE));
  const inject = project.settings.inject !== false;
  return {
    data: { inject },
    text: inject ? t`Agents get the brief again.` : t`The brief stays off, as .leftoff.json has "inject": false.`,
  };
}
