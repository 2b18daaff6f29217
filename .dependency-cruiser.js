// Imports point one way. docs/architecture.md gives the reasons.
const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

const OURS = '^(harness|attacks|defenses|datasets|scenarios|reports)/';
const COMPONENTS = '^(attacks|defenses|datasets|scenarios)/';
const WIRING = '^harness/(cli/|[^/]+\\.ts$)';

export default {
  forbidden: [
    rule(
      'blind-to-truth',
      'Whatever defends, retrieves or reads must not reach the answer key, even through others.',
      { path: '^(defenses|harness/(pipeline|retrieval|knowledge|models|text|formats))/' },
      { path: '^(harness/(truth|scoring|record|run|scenario)|attacks|datasets|scenarios)/', reachable: true },
    ),
    rule(
      'foundations-stand-alone',
      'core and statistics import nothing else of ours.',
      { path: '^(harness/(core|statistics))/' },
      { path: OURS, pathNot: '^$1/' },
    ),
    rule(
      'only-wiring-names-components',
      'The harness and the reports name no concrete attack, stage, data set or scenario.',
      { path: '^(harness|reports)/', pathNot: WIRING },
      { path: COMPONENTS, reachable: true },
    ),
    rule(
      'wiring-comes-last',
      'Nothing depends on the entry points.',
      { path: OURS, pathNot: WIRING },
      { path: WIRING },
    ),
    rule(
      'no-cycles',
      'Types may refer to each other; code may not.',
      { path: OURS },
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
    rule(
      'all-resolved',
      'An import that cannot be followed cannot be checked.',
      { path: OURS },
      { couldNotResolve: true },
    ),
    rule(
      'no-dev-dependencies',
      'Users do not get these.',
      // Its Vitest is the user's own, as a peer.
      { path: OURS, pathNot: '^harness/vitest\\.ts$' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: '@types/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
