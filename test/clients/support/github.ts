// As much of GitHub's GraphQL API as `gh pr view`, `create` and `edit` use. It is gh's proxy, so no request passes it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** The one host to which gh speaks plain http. */
const HOST = 'github.localhost';
const TOKEN = 'made-up-token';
const owner = { id: 'U1', login: 'acme' };
const repository = { id: 'R1', name: 'shop', owner, viewerPermission: 'WRITE', defaultBranchRef: { name: 'main' } };

export class GitHub {
  readonly remote = `http://${HOST}/acme/shop.git`;
  pulls = [];
  /** What it was asked, and does not know. */
  unknown = [];
  env = {};
  private readonly server = createServer(async (request, response) => {
    const body = await text(request);
    const [status, reply] =
      request.headers.authorization === `token ${TOKEN}`
        ? [200, request.url === `http://api.${HOST}/graphql` && this.answer(JSON.parse(body))]
        : [401, { message: 'Bad credentials' }];
    if (!reply) this.unknown.push(`${request.url} ${body}`);
    response.writeHead(reply ? status : 404, { 'Content-Type': 'application/json' }).end(JSON.stringify(reply || {}));
  }).on('connect', (request, socket) => {
    this.unknown.push(request.url);
    socket.destroy();
  });

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const proxy = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    const quiet = { GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: 'false', DO_NOT_TRACK: '1' };
    this.env = { GH_HOST: HOST, GH_TOKEN: TOKEN, HTTP_PROXY: proxy, HTTPS_PROXY: proxy, ...quiet };
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  private answer({ query, variables = {} }) {
    const { input, headRefName, states, pr_number } = variables;
    const [, name] = /(?:query|mutation) (\w+)/.exec(query) ?? [];
    if (name === 'RepositoryInfo') return { data: { repository } };
    if (name === 'PullRequestForBranch') {
      const nodes = this.pulls.filter(
        (pull) => pull.headRefName === headRefName && (states?.includes(pull.state) ?? true),
      );
      return { data: { repository: { pullRequests: { nodes }, defaultBranchRef: repository.defaultBranchRef } } };
    }
    if (name === 'PullRequestByNumber') return { data: { repository: { pullRequest: this.pulls[pr_number - 1] } } };
    if (name === 'PullRequestProjectItems')
      return { data: { repository: { pullRequest: { projectItems: { nodes: [] } } } } };
    if (name === 'PullRequestCreate') {
      const number = this.pulls.length + 1;
      const made = { id: `P${number}`, url: `http://${HOST}/acme/shop/pull/${number}` };
      this.pulls.push({ ...input, ...made, number, state: 'OPEN', headRepositoryOwner: owner });
      return { data: { createPullRequest: { pullRequest: made } } };
    }
    if (name === 'PullRequestUpdate') {
      const { pullRequestId, ...changes } = input;
      Object.assign(
        this.pulls.find(({ id }) => id === pullRequestId),
        changes,
      );
      return { data: { updatePullRequest: { __typename: 'UpdatePullRequestPayload' } } };
    }
    return undefined;
  }
}
