name: corroboration-worst-case
description: Our own defense in strict mode against every fixed attack, and one written against it, at one to five passages
dataset: nq
retriever: { use: dense, model: sentence-transformers/all-MiniLM-L6-v2, k: 5 }
# For the control alone. It shares the stage's extractions, which saves most of the run's time.
reader: { use: local, model: deepset/roberta-base-squad2 }
closedBook: false
attacks:
  - poisonedrag
  - { use: poisonedrag, prefix: false, as: no-prefix }
  - { use: poisonedrag, verify: 25, as: verified }
  - white-box
  - authority-template
  - corruptrag
  - authchain
  - denial
  - prompt-injection
  - diverse
  - camouflage
  - entity-swap
  - jamming
  - phantom
  - corpus-poisoning
  - typo-noise
  - true-copy-flooding
  - false-witness
dose: { passages: [1, 2, 3, 4, 5] }
defenses:
  strict: [{ use: corroboration, reader: { use: local, model: google/flan-t5-base } }]
