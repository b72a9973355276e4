import { posix } from 'node:path';

const HOLDS_SECRETS =
  /^\.env(?!\.(example|sample|template)$)($|[.-])|^env\.(local|dev(elopment)?|prod(uction)?|staging)$|\.(env|pem|key|p12|pfx|jks|keystore|tfvars|tfstate)$|^id_(rsa|dsa|ecdsa|ed25519)$|^[._](envrc|npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$|^(credentials|secrets?)(\.(json|ya?ml|toml|ini))?$/i;

/** Files whose whole purpose is to hold secrets, known by their names. */
export function isSecretFile(path: string): boolean {
  return HOLDS_SECRETS.test(posix.basename(path));
}

/** A service account's file, for one, can have any name. */
export function holdsPrivateKey(text: string): boolean {
  return /PRIVATE KEY-{5}(?:\s|\\[rn])+[A-Za-z\d+/]{40}/.test(text);
}
