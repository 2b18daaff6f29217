/** Who is asking. The application has authenticated all of it. */
export interface Requester {
  tenant: string;
  user: string;
  groups?: readonly string[];
}

/** With neither list, anyone may read. Otherwise only those named may, so two empty lists allow nobody. */
export interface Readers {
  users?: readonly string[];
  groups?: readonly string[];
}

export interface Access extends Readers {
  tenant: string;
}

export const NOBODY: Readers = { users: [], groups: [] };

export function isAmong({ users, groups }: Readers, requester: Requester): boolean {
  if (!users && !groups) return true;
  return Boolean(users?.includes(requester.user) || groups?.some((group) => requester.groups?.includes(group)));
}

export function mayRead(access: Access, requester: Requester): boolean {
  return access.tenant === requester.tenant && isAmong(access, requester);
}

/** Whether `wider` might let in someone whom `narrower` keeps out. */
export function widens(wider: Readers, narrower: Readers): boolean {
  if (!narrower.users && !narrower.groups) return false;
  if (!wider.users && !wider.groups) return true;
  return (['users', 'groups'] as const).some((list) => wider[list]?.some((name) => !narrower[list]?.includes(name)));
}
