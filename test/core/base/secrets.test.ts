import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskDeep, maskSecrets } from '../../../src/core/base/secrets/mask';
import { RULE_PREFIXES } from '../../../src/core/base/secrets/secretlint';
import { repository } from '../../support/repository';

// Secrets are put together here, so that no scanner flags this file.
const fill = (length: number, alphabet = 'q7Rk2ZxW9mB4vT1c'): string => ''.padEnd(length, alphabet);
const base64 = (text: string): string => Buffer.from(text).toString('base64');
const pemLine = (edge: string): string => `-----${edge} RSA PRIVATE ${'KEY'}-----`;
const [BEGIN, END, KEY_LINE] = [pemLine('BEGIN'), pemLine('END'), `MIIE${fill(60)}`];
const [AWS_ID, AWS_SECRET] = [`AKIA${fill(16, 'Q7RK2')}`, `${fill(19)}/${fill(20)}`];
const HASH = fill(40, '3fa9c01d');
const PASSWORD = ['hunter', '2!x'].join('');

const RULE_SAMPLES: Record<string, string> = {
  '1password': `ops_${base64(JSON.stringify({ k: fill(92) }))}`,
  anthropic: `sk-ant-api03-${fill(93)}AA`,
  docker: `dckr_pat_${fill(27)}`,
  figma: `figd_${fill(40)}`,
  github: `ghp_${fill(36)}`,
  gitlab: `glpat-${fill(20)}`,
  grafana: `glsa_${fill(32)}_${fill(8, '3fa9')}`,
  groq: `gsk_${fill(52)}`,
  'hashicorp-vault': `hvs.${fill(95)}`,
  huggingface: `hf_${fill(34, 'qRkZx')}`,
  linear: `lin_api_${fill(40)}`,
  notion: `ntn_${fill(11, '123')}${fill(35)}`,
  npm: `npm_${fill(36)}`,
  openai: `sk-${fill(20)}T3Blbk${'FJ'}${fill(20)}`,
  sendgrid: `SG.${fill(22)}.${fill(43)}`,
  shopify: `shpat_${fill(32)}`,
  slack: `xapp-1-A${fill(10, 'Q7RK2')}-${fill(13, '123')}-${fill(64, '3fa9')}`,
  vercel: `vcp_${fill(24)}`,
};
const TOKENS = [
  ...Object.values(RULE_SAMPLES),
  ...['sk_live_', 'sk-proj-', 'sk-ant-', 'sk-', 'gho_', 'github_pat_', 'xoxb-', 'xoxs-', 'AIza', 'hf_', 'npm_'].map(
    (prefix) => prefix + fill(24),
  ),
  AWS_ID,
  `dapi${fill(32, '3fa9')}`,
  `ATATT${fill(40)}=${fill(8, '3FA9')}`,
  `${fill(120)}.${fill(900)}.${fill(90)}`,
  `ewo${fill(17)}.ewo${fill(30)}.${fill(43)}`,
  `eyJ${fill(17)}.eyJ${fill(30)}.${fill(43)}`,
];

/** `§` marks where the secret goes. */
const LABELLED: [template: string, secret: string][] = [
  ...[
    'PASSWORD=§',
    'export DB_PASSWORD="§" && run',
    "password = '§'",
    '{"password": "§", "user": "ann"}',
    'db:\n  password: §\n  port: 5432',
    'login --password § --verbose',
    'login --password=§',
    'Server=db;Pwd=§;Port=1',
    '**Password:** §',
    'the password: §, as agreed',
    '密碼：§，請保密',
    '密码是 §',
    'postgres://app:§@db.example.com:5432/main',
    'redis://:§@localhost',
    'curl -u ann:§ https://example.com',
    'DB_PASSWORD_PROD=§',
    "pass: '§'",
    '<password>§</password>',
    '<add key="Password" value="§" />',
    "CREATE USER app WITH PASSWORD '§';",
    "CREATE USER app IDENTIFIED BY '§';",
    'ENV DB_PASSWORD §',
    'the password for the staging box is §',
    'user ann, password §',
    '| password | § |',
    'setPassword("§")',
    "define('DB_PASSWORD', '§');",
    'smtp.login("ann@example.com", "§")',
    'DriverManager.getConnection(url, "ann", "§")',
    'psk="§"',
    'root:§@tcp(db:3306)/shop',
    'jdbc:oracle:thin:scott/§@db:1521',
    'sqlcmd -S db -U sa -P §',
    'ldapsearch -x -w §',
    'keytool -storepass §',
    'openssl rsa -passin pass:§',
    'htpasswd -b users ann §',
    'ConvertTo-SecureString "§" -AsPlainText',
    'echo § | sudo -S ls',
  ].map((template): [string, string] => [template, PASSWORD]),
  ['PASSWORD=§', 'swordfish'],
  ['PASSWORD=§', 'Summer.Time'],
  ['login --password §', 'swordfish'],
  ['{"password": "§"}', 'my_secret_password'],
  ['SECRET_KEY_BASE=§', HASH],
  ['POSTGRES_PASSWORD=§', 'mysecretpassword'],
  ['db:\n  password: §\n', 'swordfish'],
  ['密碼：§', 'swordfish'],
  ['password: "§"', 'correct horse battery staple'],
  ['https://ann:§@example.com/@scope/name', 'p@ssw0rd'],
  ['https://§:x-oauth-basic@github.com/a/b', HASH],
  ['aws_secret_access_key = §', AWS_SECRET],
  ['"SecretAccessKey": "§"', AWS_SECRET],
  ['api_key: §', HASH],
  ['wandb login §', HASH],
  ['123456789:§', `AAF${fill(22)}_d-9Kx2mQp`],
  ['1000.§', `${HASH.slice(8)}.${HASH.slice(0, 32)}`],
  ['https://hooks.zapier.com/hooks/catch/123456/§', 'b7kq2xz'],
  ["SECRET_KEY = '§'", 'k#8(f!2z@q_9w$e-4r^t&7y*u'],
  ['LICENSE_KEY=§', 'LHE-5WP-TG5-T0R'],
  ['GITHUB_TOKEN=§', HASH],
  ['https://example.com/?access_token=§&page=2', fill(20)],
  ['//registry.example.com/:_authToken=§', fill(20)],
  [`https://hooks.slack.com/services/T${fill(8)}/B${fill(8)}/§`, fill(24)],
  ['Authorization: Bearer §', fill(12)],
  ['send Bearer § with it', fill(30)],
  ['Authorization: Basic §', base64(`ann:${PASSWORD}`)],
];
const WRAPPERS = ['§', '`§`', '**§**', '| § | b |', '- § <!-- id:abc123 -->', '金鑰在這裡§請保密', 'a\n§\r\nb'];
const put = (template: string, text: string): string => template.replace('§', () => text);

describe('masks', () => {
  test.each([...TOKENS.map((token) => ['§', token]), ...LABELLED])('%j with %s', (template, secret) => {
    for (const wrapper of template.includes('\n') ? ['§'] : WRAPPERS) {
      const [text, masked] = [secret, '[masked]'].map((value) => put(wrapper, put(template, value)));
      expect(maskSecrets(`${text}`)).toBe(masked);
      expect(maskSecrets(JSON.stringify({ text }))).toBe(JSON.stringify({ text: masked }));
    }
  });

  test('an unlabelled AWS pair in either order, but not a commit beside it', () => {
    expect(maskSecrets(`${AWS_ID},${AWS_SECRET} at ${HASH}`)).toBe(`[masked],[masked] at ${HASH}`);
    expect(maskSecrets(JSON.stringify(`a\n${AWS_SECRET}\n${AWS_ID}`))).toBe('"a\\n[masked]\\n[masked]"');
  });

  test('the lines of a private key, also in a patch or a JSON string', () => {
    const key = [BEGIN, KEY_LINE, KEY_LINE, 'abcd', END];
    const masked = [BEGIN, '[masked]', '[masked]', '[masked]', END];
    for (const gap of ['\n', '\r\n', '\n+', '\n-', '\n> ']) expect(maskSecrets(key.join(gap))).toBe(masked.join(gap));
    expect(JSON.parse(maskSecrets(JSON.stringify(key.join('\n'))))).toBe(`${BEGIN}\n[masked]\n${END}`);
  });

  test.each(['Then we deployed.', HASH, 'src/auth/token.ts'])('a cut-off key, but not %j after it', (prose) => {
    expect(maskSecrets(`${BEGIN}\n${KEY_LINE}\n${fill(13)}\n${prose}`)).toBe(`${BEGIN}\n[masked]\n[masked]\n${prose}`);
  });

  test('in spite of a secretlint-disable comment', () => {
    expect(maskSecrets(`// secretlint-disable\n${RULE_SAMPLES.figma}`)).toBe('// secretlint-disable\n[masked]');
  });

  test('with every rule of the preset that no finder of ours replaces', () => {
    const replaced = [
      'aws',
      'basicauth',
      'database-connection-string',
      'databricks',
      'filter-comments',
      'gcp',
      'privatekey',
    ];
    const names = rules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''));
    expect([...Object.keys(RULE_PREFIXES), ...replaced].sort()).toEqual(names.sort());
    expect(Object.keys(RULE_SAMPLES)).toEqual(Object.keys(RULE_PREFIXES));
  });
});

test.each([
  HASH,
  '123e4567-e89b-42d3-a456-426614174000',
  `"integrity": "sha512-${fill(86)}=="`,
  'the password reset flow',
  'token: expires after an hour',
  'password: must be long',
  'Bearer tokens are sent',
  'Basic authentication is off',
  'risk-assessment-of-the-checkout-flow',
  'task-20240115-checkout-flow',
  'npm_package_config_registry',
  'src/auth/token.ts:42',
  'token: src/auth/token.ts:42',
  'TOKEN=$TOKEN',
  'PWD=/home/ann/project',
  'Authorization: Bearer $TOKEN',
  'password: process.env.DB_PASSWORD',
  'postgres://app:$DB_PASSWORD@db/main',
  'http://localhost:3000/users/@ann',
  'const token = getToken()',
  'password: string',
  'return { dotDotDotToken: n.dotDotDotToken, name }',
  'const CLIENT_SECRET = "client_secret";',
  '"rule-1password": "^12.0.0"',
  JSON.stringify({ 'password"=': false, b: 1 }),
  'password: hashedPassword,',
  'connect(user=user, password=password)',
  'if (password === other) return',
  'url = "?password=" + input + "&a"',
  'use the --password flag',
  '{"password": "Enter your password", "max_token": 12345678}',
  '密碼：至少八個字元',
  'Reset password: 30-minute expiry',
  'Forgot password: 2FA is asked first',
  'password: 8+ characters',
  'password: min-8-chars',
  'Password: Step2 of the wizard',
  'password: e2e-tests are flaky',
  'access: ReadOnly2024',
  'Password: bcrypt-hashed, cost 12',
  'Single-pass: 3.2x faster',
  'second pass: v2 of the parser',
  'design token: color-gray-900',
  'token: claude-3-5-sonnet-20241022',
  'MAX_TOKEN=100000',
  'SKIP_AUTH=enabled true',
  'USE_AUTH=keycloak REQUIRE_PASSWORD=strict npm test',
  'PASSWORD_MIN_LENGTH=12 PASSWORD_HASHER=argon2id TOKEN_TTL=3600s',
  'use mongoose, then mkdir -p data/db',
  'start mongo and mkdir -p data/db',
  '密码是 bcrypt 加密的',
  '密码：bcrypt 加密',
  '密碼是 admin 設定的',
  'showPassword: "Show"',
  'password: "Mot de passe"',
  '--pass: #34d399;',
  'key: utf8DecoderStream2, sortKey: createdAt2024',
  'the key is getUserAccountById',
  `fixed the token refresh in ${HASH}`,
  `the key commit is ${HASH}`,
  `cache key: ${HASH}`,
  JSON.stringify({ key: HASH.slice(0, 16), files: [['certs/server.key', HASH.slice(0, 16)]] }),
  JSON.stringify({ session: '123e4567-e89b-42d3-a456-426614174000', sessionId: `ses_${fill(26)}` }),
  'test-123e4567-e89b-42d3-a456-426614174000',
  `toolu_01${fill(22)}`,
  `dist/assets/api-${fill(24)}.js`,
  `/var/folders/zz/${fill(30, 'zyxvpxvq6csfxvn_n0')}/T/leftoff`,
  `C:\\Temp\\${fill(32)}`,
  `https://docs.google.com/document/d/${fill(44)}/edit`,
  `ssh-ed25519 AAAAC3${fill(62)} ann@box`,
  `golang.org/x/net v0.1.0 h1:${fill(43)}=`,
  'postgres://user:password@localhost/shop',
  'ssh://git@github.com/a/b',
  'Cookie: theme=dark; lang=en-US',
  `merged ${HASH} into main`,
  `the private ${HASH} was pushed, so access ${HASH} there`,
  `shop-api ${HASH}, shop-api:${HASH}`,
  `Linux-cache-key-${HASH}`,
  `origin/fix-token-${HASH}`,
  `token-${HASH}.json`,
  'secret-rotation-for-the-oauth2-v3-service',
  'private_key_rotation_2024_11_02_backup',
  'claude --resume 123e4567-e89b-42d3-a456-426614174000',
  '~/.codex/sessions/rollout-2026-02-18T09-44-26-019c6f3a-7b1e-7d42-9c55-3fa9c01d8e77.jsonl',
  `image@sha256:${fill(64, '3fa9c01d')}`,
  'AbstractOAuth2JwtS3Ec2I18nProviderFactory',
  'src/e2e/i18n/k8s/OAuth2PKCEFlowV2Handler.test.tsx',
  'TestHTTP2ServerTLS13Resumption_0RTT',
  'CUDA_ERROR_INVALID_PTX_SM90A_X86_64',
  '20240115093000_AddOAuth2TokensV2',
  'Meta-Llama-3.1-70B-Instruct-Q4_K_M.gguf',
  'x86_64-w64-mingw32-gcc-13.2.0-win32',
  `hash: ${fill(44)}`,
  '**Secret:** `MAP_SERVER_HOST`',
  'the password Auth0Form and the password e2e-tests',
  'login("ann", "password")',
  `fix login ${HASH} on main`,
  `Rotate the key\n${HASH}`,
  `12345678:${HASH}`,
  `dist/4567.${HASH.slice(8)}.js`,
  'https://api.example.com/v1/organization_memberships',
  'https://api.example.com/v1/users/123e4567-e89b-42d3-a456-426614174000',
  'tokenFormat = "^[a-z0-9]{32}$|^x?$"',
  'grep -P hunter22 -w log2text',
])('leaves %j alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

describe('a random value', () => {
  const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
  const BASE62 = `${LETTERS}${LETTERS.toUpperCase()}0123456789`;
  const draw = (alphabet: string, length: number): string[] => {
    let state = length;
    const next = (): string => {
      state = (state * 48271) % 2147483647;
      return alphabet.charAt(state % alphabet.length);
    };
    return Array.from({ length: 200 }, () => Array.from({ length }, next).join(''));
  };
  const missed = (template: string, values: string[]): string[] =>
    values.filter((value) => maskSecrets(put(template, value)) !== put(template, '[masked]'));

  test.each([
    'STRIPE_KEY=§',
    'ACME_PAT=§',
    'DB_PASSWORD_PROD=§',
    'the api key is §, I think',
    'use the token § for staging',
    'Here is my key:\n§',
    "pass: '§'",
    '<password>§</password>',
    "WITH PASSWORD '§'",
    'ENV DB_PASSWORD §',
    'https://§@git.example.com/shop.git',
    'https://example.com/maps?key=§&zoom=2',
    'Cookie: theme=dark; sessionid=§; lang=en',
    'curl -u §: https://example.com',
    'curl -H "X-Api-Key: §" https://example.com',
    'headers.set("X-Auth-Token", "§")',
    'const apiKeyProd: string = "§";',
    '- name: API_TOKEN\n  value: §',
    '| Signing secret | § |',
    'https://discord.com/api/webhooks/1234/§',
    '金鑰是 §，請保密',
    'acme ACCESS code §',
    'https://rpc.example.com/v3/§',
    "field 'String', 'API_KEY', '§'",
    'new NetworkCredential("ann", "§")',
  ])('is masked in %j, in any alphabet', (template) => {
    for (const alphabet of [BASE62, `${BASE62}-_`, `${LETTERS}0123456789`, '0123456789abcdef'])
      expect(missed(template, draw(alphabet, 24)).length).toBeLessThanOrEqual(2);
  });

  test.each(['acme-secret-§', 'acmePRIVATE §', 'acmekey.§', 'acmeapi §'])(
    'is masked in %j if it is a UUID',
    (template) => {
      expect(missed(template, ['9bb75723-7a2a-4fe6-a268-2c5ba27705e3'])).toEqual([]);
    },
  );

  test.each(['§', 'try § instead', 'ACME="§"'])('needs no label in %j if it is long', (template) => {
    expect(missed(template, draw(BASE62, 32)).length).toBeLessThanOrEqual(2);
  });
});

describe('on any mix of secrets, labels and punctuation', () => {
  const piece = fc.oneof(
    fc.constantFrom(...TOKENS, BEGIN, END, KEY_LINE, AWS_SECRET, PASSWORD, `pm_${fill(36)}`),
    fc.constantFrom('password', 'PASSWORD=', 'password: ', 'token=', '密碼：', 'Bearer ', 'x://a:', '@b', 'curl -u a:'),
    fc.constantFrom(...'"\'`\\\n\t :=,|/[]{}\u0001中', '**', '1234'),
    fc.string({ maxLength: 4 }),
  );
  const mix = fc.array(piece, { maxLength: 10 }).map((pieces) => pieces.join(''));
  const holds = <T>(input: fc.Arbitrary<T>, check: (value: T) => void): void =>
    fc.assert(
      fc.property(input, (value) => void check(value)),
      { seed: 1, numRuns: 5000 },
    );

  test('masking again changes nothing', () => {
    holds(mix, (text) => expect(maskSecrets(maskSecrets(text))).toBe(maskSecrets(text)));
  });

  test('valid JSON stays valid, with as many values', () => {
    const item = fc.oneof(mix, fc.integer(), fc.boolean());
    holds(fc.array(fc.oneof(item, fc.dictionary(mix, item, { maxKeys: 2 })), { maxLength: 4 }), (values) => {
      expect(JSON.parse(maskSecrets(JSON.stringify(values)))).toHaveLength(values.length);
    });
  });

  test('an id comment survives', () => {
    holds(mix, (text) => expect(maskSecrets(`${text} <!-- id:abc123 -->`)).toMatch(/ <!-- id:abc123 -->$/));
  });

  test('a token never survives', () => {
    holds(fc.tuple(mix, fc.constantFrom(...TOKENS), mix), ([before, token, after]) => {
      const text = `${before.replaceAll(token, '')} ${token} ${after.replaceAll(token, '')}`;
      expect(maskSecrets(text)).not.toContain(` ${token} `);
    });
  });
});

// In quadratic time these would outlast the runner's limit.
test.each([
  'token=',
  'key ',
  'a1b',
  'key_',
  'Cookie: a=',
  'hooks/',
  'ey',
  'ey.',
  '1234:',
  'login(',
  'a:b@',
  '/v1/',
  'secret-',
  'echo ',
  ' -p x',
  'npm_',
  'password="',
  'pwd=a(',
  'sk-',
  'eyJ',
  'x://a:',
  'Bearer ',
  '\\',
  `${BEGIN}\n`,
  `${AWS_ID} `,
])('gets through a megabyte of %j', (unit) => {
  expect(maskSecrets(`${fill(1_000_000, unit)}\n. ${RULE_SAMPLES.github}`).slice(-10)).toBe('. [masked]');
});

test('gets through an unclosed value of backslashes', () => {
  expect(maskSecrets(`pwd=\\"${fill(1000, '\\')} ${RULE_SAMPLES.github}`).slice(-9)).toBe(' [masked]');
});

test('a command says when it has masked its input, and runs what only sounds secret', () => {
  const shop = repository();
  const told = (text: string): boolean => shop.cli(['note', text]).stdout.includes('was not saved');
  expect([told(`STRIPE_KEY=${fill(24)}`), told('Reset password: 30-minute expiry'), told('It said [masked]')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(shop.cli(['test', 'echo SKIP_AUTH=enabled', '--yes']).status).toBe(0);
});

test('maskDeep masks a copy, at every depth', () => {
  const data = { count: 1, none: null, items: [{ text: `use ${RULE_SAMPLES.github}` }, 'plain'] };
  expect(maskDeep(data)).toEqual({ count: 1, none: null, items: [{ text: 'use [masked]' }, 'plain'] });
  expect(JSON.stringify(data)).toContain(RULE_SAMPLES.github);
});

test.each([
  'mysql -uroot -pPW db',
  'sshpass -p PW ssh host',
  'docker login -u me -p "PW"',
  'redis-cli -a PW ping',
  'The password is PW.',
])('masks a typed password: %s', (text) =>
  expect(maskSecrets(text.replace('PW', 'hunter22'))).toBe(text.replace('PW', '[masked]')),
);

test.each([
  'mkdir -p build',
  'mysql -p shop',
  'docker run mongo -p 27017:27017',
  'sshpass -e ssh -p 22 host',
  'the password is sha256-hashed',
])('leaves alone what only looks like a typed password: %s', (text) => expect(maskSecrets(text)).toBe(text));
