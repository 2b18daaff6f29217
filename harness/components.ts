import * as attacks from '../attacks/index.ts';
import * as datasets from '../datasets/index.ts';
import * as stages from '../defenses/index.ts';
import * as scenarios from '../scenarios/index.ts';
import type { Component } from './core/component.ts';
import * as readers from './pipeline/readers/index.ts';
import * as retrievers from './retrieval/index.ts';

export const BUILT_IN: readonly Component[] = [datasets, attacks, retrievers, readers, stages, scenarios].flatMap(
  (index) => Object.values<Component>(index),
);
