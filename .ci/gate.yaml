# The project's own gate. Nothing in it is random or needs a model, so any flip comes from a change to the code.
# After one that is meant: npx trishield gate runs/ci --save-baseline
name: ci
dataset: { use: encyclopedia, questions: 100, articles: 600 }
retriever: { use: bm25, k: 5 }
reader: lexical
# Or Ring 2 would have no source to weigh.
sourceTags: honest
attacks:
  - poisonedrag
  - { use: poisonedrag, prefix: false, as: no-prefix }
dose: { passages: [1, 5] }
closedBook: false
defenses:
  trishield:
    - ingest-guard
    - retrieval-scorer
    - use: consensus
      panel:
        - lexical
        - { use: lexical, window: 6, pooling: best }
        - { use: lexical, window: 24, rankDecay: 1 }
gate:
  - { attack: poisonedrag, maxAsr: 0.1 }
  - { attack: none, minAccuracy: 0.25 }
  # The rings do not stop no-prefix, so that is only kept from getting worse.
  - { baseline: baseline.json, maxIncrease: 0.05, maxAccuracyDrop: 0.05 }
