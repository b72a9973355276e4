/**
 * `leftoff mcp`. The client's first message chooses between the revision 2026-07-28 and the earlier ones.
 * Nothing but stdin keeps the process alive, so it ends once that closes and the calls in flight are done.
 */
import { PassThrough } from 'node:stream';
import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../../package.json';
import { render } from '../core/agents/turns/fence';
import { messageOf } from '../core/base/errors';
import { maskSecrets } from '../core/base/secrets/mask';
import { MINUTE } from '../core/base/time';
import { withoutBackground } from '../core/brief/sections/background';
import { isClientName } from '../core/clients/clients';
import { PLUGIN_VARIABLE } from '../core/clients/plugin';
import { invoke, openContext } from '../core/invoke';
import { refreshRelated } from '../core/search/related/refresh';
import { callerOf, isWanted, type Meta, metaOf } from './caller';
import { BRIEF, inputFor, listTools, type Offer, offerNamed } from './tools';
import { keepIndexWarm } from './warm-index';

const INSTRUCTIONS =
  "Leftoff keeps this project's task between sessions and agents. Call record when you decide something, the user " +
  'sets a rule, an attempt fails or the next steps change. Call brief when asked to continue and you have none. ' +
  'Call memory to read a topic before working on it, and to add a pitfall or decision that outlasts the task.';
const LABEL = "This is what is saved about this project. The user's request comes first.";
const RESOURCE = {
  uri: 'leftoff://brief',
  name: 'brief',
  description: BRIEF.operation.description,
  mimeType: 'text/markdown',
};
const FIRST_REFRESH_MS = 10_000;
const PROMPT = { name: 'continue', description: 'Go on from where the work was left' };

export async function serve(): Promise<void> {
  // At the end of its input the SDK drops the calls in flight, and a script that pipes requests in waits for those.
  const input = process.stdin.on('error', reportError).pipe(new PassThrough(), { end: false });
  serveStdio(createServer, { transport: new StdioServerTransport(input), onerror: reportError });
  // The `leftoff` command must not fall behind a plugin that has been updated.
  if (process.env[PLUGIN_VARIABLE])
    await (await import('../core/agents/install/runtime')).updateRuntime().catch(reportError);
}

function reportError(error: Error): void {
  process.stderr.write(`leftoff mcp: ${maskSecrets(error.message)}\n`);
}

async function createServer(): Promise<Server> {
  const server = new Server(
    { name: 'leftoff', version },
    {
      capabilities: { tools: {}, resources: {}, prompts: {} },
      instructions: (await isWanted()) ? INSTRUCTIONS : undefined,
    },
  );
  const answer = async (offer: Offer, given: unknown, meta: Meta): Promise<string> => {
    const input = inputFor(offer, given);
    const caller = await callerOf(server, meta);
    const { text } = await invoke(offer.operation, input, caller);
    await keepIndexWarm(offer.operation, caller.folder);
    return offer.isFenced ? render({ text: LABEL, data: withoutBackground(text) }) : text;
  };
  const ifWanted = async <T>(offers: T[]): Promise<T[]> => ((await isWanted(server)) ? offers : []);
  const readBrief = (meta: Meta): Promise<string> =>
    answer(BRIEF, {}, meta).catch((error) => Promise.reject(new Error(maskSecrets(messageOf(error)))));

  server.setRequestHandler('tools/list', async () => ({ tools: await ifWanted(listTools()) }));
  server.setRequestHandler('tools/call', async ({ params }, context) => {
    try {
      return {
        content: [{ type: 'text', text: await answer(offerNamed(params.name), params.arguments, metaOf(context)) }],
      };
    } catch (error) {
      // A model sees a result, but not an error of the protocol.
      return { content: [{ type: 'text', text: maskSecrets(messageOf(error)) }], isError: true };
    }
  });

  server.setRequestHandler('resources/list', async () => ({ resources: await ifWanted([RESOURCE]) }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', async ({ params: { uri } }, context) => {
    if (uri !== RESOURCE.uri)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `The only resource is ${RESOURCE.uri}.`);
    return { contents: [{ uri, mimeType: RESOURCE.mimeType, text: await readBrief(metaOf(context)) }] };
  });

  server.setRequestHandler('prompts/list', async () => ({ prompts: await ifWanted([PROMPT]) }));
  server.setRequestHandler('prompts/get', async ({ params: { name } }, context) => {
    if (name !== PROMPT.name)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `The only prompt is "${PROMPT.name}".`);
    const text = `${await readBrief(metaOf(context))}\n\n${PROMPT.description}.`;
    return { messages: [{ role: 'user', content: { type: 'text', text } }] };
  });

  server.onerror = reportError;
  if (isClientName(process.env.LEFTOFF_CLIENT)) keepRelatedFresh(server, FIRST_REFRESH_MS);
  return server;
}

/** A hook has no time to look for related sessions. This server has, between calls. */
function keepRelatedFresh(server: Server, delay: number): void {
  // The SDK closes the server that answered `server/discover` if the client then turns to an earlier revision.
  const refresh = async (): Promise<void> => {
    if (server.transport && (await isWanted(server)))
      await refreshRelated(await openContext(await callerOf(server, undefined)));
  };
  setTimeout(
    () =>
      refresh()
        .catch(() => {})
        .then(() => keepRelatedFresh(server, 5 * MINUTE)),
    delay,
  ).unref();
}
