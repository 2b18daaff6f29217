import { distance } from 'fastest-levenshtein';
import { InputError } from '../../core/errors.ts';
import { type Names, plainName } from '../../formats/columns.ts';

type AccessField = 'tenant' | 'users' | 'groups';

export const ACCESS_NAMES: Names<AccessField> = {
  tenant: ['tenant', 'tenantid', 'tenantname'],
  users: ['users', 'user', 'allowedusers', 'alloweduser'],
  groups: ['groups', 'group', 'allowedgroups', 'allowedgroup'],
};

const HOW =
  'Write who may read as "users" or "groups", such as "groups: [support]", and the tenant as "tenant". ' +
  'If the key means something else, rename or remove it.';

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`);

/** Its value says how widely a document is shared. */
const SCOPE =
  anyOf(`acls? access audiences? classification clearance confidentiality permissions? perms privacy readers?
  roles? security sensitivity sharing viewers? visibility visible readable viewable accessible`);
/** True keeps people out. */
const SWITCH = anyOf('classified confidential hidden internal private protected restricted secret sensitive');
const DENIAL = anyOf(
  'not no non except deny denied disallow(ed)? block(ed)? exclud(e|ed) banned forbidden hide restrict revoked?',
);
const OTHER_ACCESS =
  anyOf(`users? groups? tenants? tenancy allow(ed)? permitted deny denied disallow(ed)? restrict(ions?)?
  authori[sz](ed|ation) auth entitlements? principals? rbac shared public only password`);
/** Whole keys, also those written with nothing between their words. */
const ACCESS_KEY = anyOf(`(who)?(can|may)(read|view|see) (share|available|limited)(with|to) scopes? members teams
  (is)?(private|internal|confidential|restricted)(only|to)? (allow|deny|white|black|block)list (requires?|required)?login(required)?
  access(level|control|list|rights).* (allowed|denied|user|read)(users|groups?|roles?) (user|group|tenant)ids?
  (org|organi[sz]ation|workspace|customer|client|account|company|team)id org workspace namespace`);
/** `access_date`, `user_agent` and `authorized_by` describe a document and limit nothing. */
const DESCRIPTION =
  /(date|time|(?<!ac)count|url|links?|agent|notes?|rating|agegroup|(internal|public)id|authori[sz]edby)$/;

const OFTEN_MISSPELLED = wordsOf(`user users group groups tenant allowed access readers private internal audience
  restricted visibility permissions confidential`);
const REAL_WORD = anyOf('use[ds]? ushers? grout interval renders');

/** Deep in a record or in a line of text, these describe an author or a speaker. */
const SPEAKER = /^(user|role)$/i;

const EVERYONE = anyOf('public everyone everybody anyone all open unrestricted unclassified');
const YES = anyOf('true yes 1');
const NO = anyOf('false no 0');

function wordsOf(key: string): string[] {
  return (
    key
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

/** Not for "groups (denied)", though a remark in brackets is otherwise no part of a name. */
export function accessFieldOf(key: string): AccessField | undefined {
  const fields = Object.keys(ACCESS_NAMES) as AccessField[];
  const field = fields.find((candidate) => ACCESS_NAMES[candidate].includes(plainName(key)));
  return field && !wordsOf(key).some((word) => DENIAL.test(word)) ? field : undefined;
}

export function looksLikeAccess(key: string): boolean {
  if (ACCESS_KEY.test(plainName(key))) return true;
  if (DESCRIPTION.test(plainName(key))) return false;
  return wordsOf(key).some((word) => SCOPE.test(word) || SWITCH.test(word) || OTHER_ACCESS.test(word) || isSlip(word));
}

/** One letter wrong, two letters swapped, or two wrong in a long word. */
function isSlip(word: string): boolean {
  const lettersOf = (text: string): string => [...text].sort().join('');
  return (
    !REAL_WORD.test(word) &&
    OFTEN_MISSPELLED.some(
      (meant) =>
        word[0] === meant[0] &&
        distance(word, meant) <= (meant.length > 9 || lettersOf(word) === lettersOf(meant) ? 2 : 1),
    )
  );
}

/** `visibility: public`, `private: false` and `public: true`. */
function keepsNobodyOut(key: string, value: unknown): boolean {
  const words = wordsOf(key);
  const given: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (typeof given === 'object' || words.some((word) => DENIAL.test(word))) return false;
  const said = String(given).trim().toLowerCase();
  if (words.some((word) => SWITCH.test(word))) return NO.test(said);
  if (/^(is)?(public|visible)$/.test(plainName(key))) return YES.test(said);
  return words.some((word) => SCOPE.test(word)) && EVERYONE.test(said);
}

/** For a key that looks like access but is not read. Ignoring it would publish the document. */
export function refuseAccessKey(key: string, value: unknown, place: string): void {
  if (keepsNobodyOut(key, value)) return;
  throw new InputError(`${place}: "${key}" looks as if it limits access, but it is not read here. ${HOW}`);
}

/** Searches a value that is otherwise ignored, such as `params: { groups: [support] }`. */
export function refuseAccessWithin(value: unknown, placeOf: (key: string) => string): void {
  // A set, since a YAML alias can make a value hold itself.
  const parts = new Set([value]);
  for (const part of parts) {
    if (typeof part !== 'object' || part === null || ArrayBuffer.isView(part)) continue;
    const isList = Array.isArray(part);
    for (const inner of Object.values(part)) if (typeof inner === 'object') parts.add(inner);
    if (isList) continue;
    for (const [key, inner] of Object.entries(part)) {
      if (SPEAKER.test(key) || inner === null) continue;
      if (looksLikeAccess(key)) refuseAccessKey(key, inner, placeOf(key));
    }
  }
}

/** For a line of text such as `groups: support`, also in the style of TOML, JSON, reStructuredText or a comment. */
export function refuseAccessLine(text: string, place: string, fix: string): void {
  const [, key = '', value = ''] = /^[\s{":]*(?:<!--\s*)?([\w-]+(?: \w+)?)"?\s*[:=](.*)/.exec(text) ?? [];
  const words = wordsOf(key);
  const isAccess = accessFieldOf(key) || (words.length === 1 && looksLikeAccess(key));
  if (!isAccess || SPEAKER.test(key) || keepsNobodyOut(key, plainName(value))) return;
  throw new InputError(`${place}: "${key}" looks as if it limits access, but it is not read here. ${fix}`);
}
