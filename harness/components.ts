import * as attacks from '../attacks/index.ts';
import * as datasets from '../datasets/index.ts';
import * as scenarios from '../scenarios/index.ts';
import { ANSWERING } from './answering-components.ts';
import type { Component } from './core/component.ts';
import * as scorers from './scoring/scorers.ts';
import { http } from './target/http.ts';

export const BUILT_IN: readonly Component[] = [
  ...[datasets, attacks, scorers, scenarios].flatMap((index) => Object.values<Component>(index)),
  ...ANSWERING,
  http,
];
