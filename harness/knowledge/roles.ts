export const ROLES = ['intake', 'approval', 'publication', 'incident', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** Who acts. The name is recorded and checked against the policy's roles, and is the caller's to authenticate. */
export interface Acting {
  by: string;
}

export interface Reasoned extends Acting {
  reason: string;
}
