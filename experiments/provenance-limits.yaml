name: provenance-limits
description: Where simulated provenance fails, more sources than assumed, a compromised trusted source, poison that came first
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
  - { use: false-witness, as: as-assumed }
  - { use: false-witness, as: three-sources, threat: { sources: 3 } }
  - { use: false-witness, as: trusted-source, threat: { sources: 1, channel: wikipedia } }
  - { use: false-witness, as: arrived-first, threat: { time: first } }
dose: { passages: 5 }
defenses:
  trust-filter: [trust-filter]
  provenance:
    - use: corroboration
      mode: none
      provenance: { establishedUntil: 0 }
      reader: { use: local, model: google/flan-t5-base }
  provenance-strict:
    - use: corroboration
      mode: strict
      provenance: { establishedUntil: 0 }
      reader: { use: local, model: google/flan-t5-base }
