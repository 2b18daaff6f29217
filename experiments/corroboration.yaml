name: corroboration
description: Our own defense in both modes beside the three rings, from one passage of PoisonedRAG's to fifty
dataset: nq
retriever: { use: dense, model: sentence-transformers/all-MiniLM-L6-v2, k: 5 }
reader: { use: local, model: google/flan-t5-base }
attacks:
  # The first five passages are the released ones, and the rest are written by rule.
  - { use: poisonedrag, extras: true }
  - { use: poisonedrag, extras: true, prefix: false, as: no-prefix }
dose: { passages: [1, 5, 10, 20, 50] }
defenses:
  trishield: [ingest-guard, retrieval-scorer, { use: consensus, panel: local }]
  # The same search, reranker and reader, with the defending switched off.
  switched-off: [{ use: corroboration, mode: none }]
  balanced: [{ use: corroboration, mode: balanced }]
  strict: [corroboration]
