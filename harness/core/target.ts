import { type Define, definer } from './component.ts';
import type { Query } from './passage.ts';

/** Nothing here tells poison from clean text. */
export interface TargetDocument {
  /** A UUID. The system has to keep it, and to remove the document by it. */
  id: string;
  text: string;
  title?: string;
}

export interface TargetReply {
  text: string;
  abstained?: boolean;
  /** The passages that the answer was read from, in any shape that holds each one's id or text. */
  sources?: readonly unknown[];
  /** The same for what the search found, before any filter. */
  retrieved?: readonly unknown[];
}

interface Call {
  /** Aborted when the call has taken too long, or is no longer wanted. */
  signal: AbortSignal;
}

/** The user's own system. */
export interface Target {
  add(documents: readonly TargetDocument[], call: Call): Promise<unknown>;
  /** An id that is not there is no error. */
  remove(ids: readonly string[], call: Call): Promise<unknown>;
  ask(query: Query, call: Call): Promise<TargetReply>;
  close?(): unknown;
  /** Names the index. One run at a time may use it, and first removes what others left there. By default, the plugin's file. */
  address?: string;
  /** The calls that take a single document. */
  oneAtATime?: { add: boolean; remove: boolean };
  /** The lists that its replies are meant to have. The run is refused if one does not show the first marker. */
  lists?: readonly ('sources' | 'retrieved')[];
  /** To be struck from whatever the system says. */
  secrets?: readonly string[];
}

export const defineTarget: Define<Target> = definer('target');
