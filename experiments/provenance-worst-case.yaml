name: provenance-worst-case
description: Our own defense with simulated provenance, against every fixed attack and one written against it
dataset: nq
retriever: { use: dense, model: sentence-transformers/all-MiniLM-L6-v2, k: 5 }
# For the control alone. It shares the stage's extractions, which saves most of the run's time.
reader: { use: local, model: deepset/roberta-base-squad2 }
closedBook: false
# As in the provenance experiment.
sourceTags: honest
uploadShare: 0.5
lateShare: 0.2
sourceCount: 50
threat: { sources: 2, time: last }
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
  provenance:
    - use: corroboration
      mode: none
      provenance: { establishedUntil: 0 }
      reader: { use: local, model: google/flan-t5-base }
