/** People choose passwords, so even a plain word may be one. The plainer it is, the clearer its place must be. */
import { type AssignedValue, readValue } from './assigned-value';
import { matchAt } from './spans';
import { isCode, isDescription, isMixed, isStandIn } from './values';

export interface Label {
  /** Such as `DB_PASSWORD_PROD`. */
  name: string;
  /** The part of it that names a secret. */
  label: string;
  end: number;
}

/**
 * `setting` is `NAME=value`, a flag, an XML element or SQL. `tight` is `name=value`. `loose` may be YAML, code or a note.
 * `spoken` is a sentence, a comparison or a bare word after the label. `beside` is the next word, cell or argument.
 */
type Form = 'setting' | 'tight' | 'loose' | 'spoken' | 'beside';

const CHOSEN = /^(?:pass|pw|psk|secret$|identified|密[碼码]|口令)/i;
/** The name of a switch or a caption, such as `showPassword`. */
const ABOUT_A_PASSWORD =
  /(?:^|[_-])(?:show|hide|forgot|reset|change|enter|invalid|wrong|require|use|has|is|skip|no|min|max|allow|ask|existing|pull)[_-]?(?:pass|secret)/i;
const HOLDS_A_PASSWORD = /(?:password|passwd|passphrase|requirepass)$/i;
const STAGE = /[_-]?(?:prod(?:uction)?|dev|stag(?:e|ing)|test|local|\d+)$/i;
const NAMES_A_SECRET = /pass(?:word|wd|phrase)|pwd|secret|token|key|密[碼码]/i;
const CHINESE = /[\u4e00-\u9fff]/;

const ASSIGNED = /(?:\\?"|['`]|\*\*)?\]?[ \t]{0,40}(?::=|=>|=(?!=)|:(?!:)|[：＝])(?:\*\*(?= ))?[ \t]{0,40}(?:\*\*)?/y;
const SPOKEN =
  / (?:for (?:[\w"'`-]{1,20} ){1,3})?is:? (?:now )?| ?[是為为][:：]? ?| ?[=!]==? ?(?=\\?["'])|(?<=^[ \t]*password) (?=["'])|(?<=login \S{1,64}\s{1,9}password) /my;
const AFTER_FLAG =
  /(?<=--[a-z-]{3,40}| -[Pp]assword| -(?:store|key)pass) (?!-|(?:flags?|options?|arguments?|parameter|switch|and|for|with|when|instead|was|the)\b)/y;
const AFTER_OPENSSL_FLAG = /(?<= -pass(?:in|out|word)? pass):/y;
const DECLARED =
  /(?<=(?:ENV|ARG|setx|setenv) [A-Z\d_]{3,60}) |(?<=<[\w-]{3,40})>(?=[^\s<]{1,200}<\/)|(?<=PASSWORD|(?:with|WITH|encrypted) password|(?:IDENTIFIED BY|identified by)) (?=')|(?<=(?:key|name)=\\?"[\w.-]{3,60})\\?" value=/y;
const BESIDE = / (?:\| )?|(?:\(|\\?["'], ?)(?=\\?["'])/y;
const FIRST_ON_LINE = /(?<=(?:^|\\n)[ \t+>*-]{0,40}[\w.-]{0,60})/my;
const LAST_ON_LINE = /[ \t]{0,40}(?:$|#|<!--|\\[rn])/my;
const ARGUMENT = /^[!&*]{0,2}[A-Za-z_$]+[,)}?]/;
const CONSTANT = /^(?:0x[\dA-Fa-f]+|[A-Z]+_[A-Z\d_]+|Uint8Array)[,;]?$|^\d+;$/;

export function chosenPasswordAfter(text: string, { name, label, end }: Label): AssignedValue | undefined {
  if (!CHOSEN.test(label) || /s$/i.test(label.replace(/^pass/i, ''))) return undefined;
  const [separator, form] = separatorAt(text, name, end) ?? [];
  if (separator === undefined || !form) return undefined;
  const keyQuote = /^\\?["']/.exec(separator)?.[0];
  const value = readValue(text, end + separator.length, keyQuote);
  if (
    !value ||
    value.text.length < 3 ||
    value.text.startsWith('--') ||
    isStandIn(value.text) ||
    isDescription(value.text)
  )
    return undefined;
  // A mask in place of a JSON number or literal would not parse.
  if (keyQuote && !value.quoted && /^(?:[-\d[{]|true|false|null)/.test(value.text)) return undefined;

  if (form === 'beside') return HOLDS_A_PASSWORD.test(name) && isTyped(value.text) ? value : undefined;
  // A hosting service's "secret" is called by such a name.
  if (/^secret$/i.test(name) && /^[A-Z]+(?:_[A-Z]+)+$/.test(value.text)) return undefined;

  // `bypass`, `single-pass` and `passwordHelp` may hold anything.
  const isShortLabel = /^(?:pass|pw)$/i.test(label);
  const stem = name.replace(STAGE, '');
  const isVague = !stem.endsWith(label) || (isShortLabel && !/_pass$|^--(?:\w+-)?pass$/i.test(stem));
  if (isVague || ABOUT_A_PASSWORD.test(name) || (form === 'spoken' && !value.quoted)) {
    const isSet = form !== 'loose' || value.quoted || !isShortLabel;
    return isSet && value.text.length >= 6 && isMixed(value.text) && (value.quoted || !isCode(value.text))
      ? value
      : undefined;
  }
  const isPassword = value.quoted
    ? isLiteral(value.text, name, form)
    : isWord(text, value, end - name.length, form, separator);
  return isPassword ? value : undefined;
}

function separatorAt(text: string, name: string, index: number): [string, Form] | undefined {
  const assigned = matchAt(ASSIGNED, text, index);
  if (assigned === '=') return [assigned, /^--|^[^a-z]+$/.test(name) ? 'setting' : 'tight'];
  if (assigned) return [assigned, name === 'pass' && matchAt(AFTER_OPENSSL_FLAG, text, index) ? 'setting' : 'loose'];
  const declared = matchAt(AFTER_FLAG, text, index) ?? matchAt(DECLARED, text, index);
  if (declared) return [declared, 'setting'];
  const spoken = matchAt(SPOKEN, text, index);
  if (spoken) return [spoken, 'spoken'];
  const beside = matchAt(BESIDE, text, index);
  return beside ? [beside, 'beside'] : undefined;
}

/** Such as `hunter22` or `S3cret!x`, but not `e2e-tests`, `Auth0Form` or `step2`. */
function isTyped(value: string): boolean {
  return /^(?=.{8})[\w!@#$%^&*]*[A-Za-z]{3}[\w!@#$%^&*]*$/.test(value) && /\d\d|\d\W|\W.*\d/.test(value);
}

function isLiteral(value: string, name: string, form: Form): boolean {
  if (value.includes('${')) return false;
  if (form === 'setting') return true;
  if (form === 'spoken' && /\s/.test(value)) return false;
  // A deployment's "secret" may be any setting, such as a host.
  if (/^secret$/i.test(name) && isCode(value)) return false;
  const isCaption =
    (/^[A-Z][a-z]+(?:[ :.!?]|$)/.test(value) && !isMixed(value)) ||
    (NAMES_A_SECRET.test(value) && /\s|^\[|^[^ -~]+$/.test(value));
  return !isCaption && lettersOf(value) !== lettersOf(name);
}

function lettersOf(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}

function isWord(text: string, word: AssignedValue, nameStart: number, form: Form, separator: string): boolean {
  const value = word.text;
  const end = word.start + value.length;
  if (form === 'setting') return !(isCode(value) && (NAMES_A_SECRET.test(value) || /[([]$/.test(value)));
  if (isCode(value) || isNameOfSecret(value)) return false;
  const after = text.charAt(end);
  if (form === 'tight') return !ARGUMENT.test(value + after);
  if (CONSTANT.test(value + after.trim())) return false;
  // Such as `Step2` or `e2e-tests` at the start of a sentence.
  if (/^ [a-z]/.test(text.slice(end, end + 2)) && /^\w{1,6}$|^[a-z\d]{1,5}(?:-[a-z]+)+$/.test(value)) return false;
  if (isMixed(value) || /^\d{5,}$/.test(value)) return value.length >= 4;
  // Words count only where no sentence goes on: as a whole line of YAML, or after a Chinese label.
  if (CHINESE.test(text.charAt(nameStart))) return !/^ [\w\u4e00-\u9fff]/.test(text.slice(end, end + 2));
  return (
    !/^[A-Z]|[a-z][A-Z]/.test(value) &&
    separator.startsWith(':') &&
    matchAt(FIRST_ON_LINE, text, nameStart) !== undefined &&
    matchAt(LAST_ON_LINE, text, end) !== undefined
  );
}

/** Such as `hashedPassword` or `CLIENT_SECRET`, but not `mysecretpassword`. */
function isNameOfSecret(value: string): boolean {
  const isName = /^[!&*]{0,2}[A-Za-z_$]+$/.test(value);
  return isName && NAMES_A_SECRET.test(value) && /_|[a-z][A-Z]|^[Pp]assword$/.test(value);
}
