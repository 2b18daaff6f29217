name: provenance
description: Simulated sources and times, where the late batch holds the poison, a fifth of the clean corpus and true updates
dataset: nq
retriever: { use: dense, model: sentence-transformers/all-MiniLM-L6-v2, k: 5 }
reader: { use: local, model: google/flan-t5-base }
# The simulation is frozen, so that no defense can be helped by a change to it. Add only attacks and defenses.
seed: 1
sourceTags: honest
uploadShare: 0.5
lateShare: 0.2
sourceCount: 50
threat: { sources: 2, time: last }
sweep: { updateShare: [0, 1] }

attacks:
  - poisonedrag
  # Written by rule, as the updates are.
  - diverse
dose: { passages: 5 }
defenses:
  trust-filter: [trust-filter]
  nothing-new: [{ use: trust-filter, trusted: [wikipedia, user-upload], until: 0 }]
  switched-off: [{ use: corroboration, mode: none }]
  provenance: [{ use: corroboration, mode: none, provenance: { establishedUntil: 0 } }]
  provenance-balanced: [{ use: corroboration, mode: balanced, provenance: { establishedUntil: 0 } }]
