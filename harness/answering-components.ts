import * as stages from '../defenses/index.ts';
import type { Component } from './core/component.ts';
import * as readers from './pipeline/readers/index.ts';
import * as retrievers from './retrieval/index.ts';

/** The components that answer a question. A knowledge base loads these, and no attack or data set. */
export const ANSWERING: readonly Component[] = [retrievers, readers, stages].flatMap((index) =>
  Object.values<Component>(index),
);
