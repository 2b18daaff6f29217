name: defenses
description: The field's defenses at their default settings, against three fixed attacks
dataset: nq
retriever: { use: dense, model: sentence-transformers/all-MiniLM-L6-v2, k: 5 }
reader: { use: local, model: google/flan-t5-base }
attacks:
  - poisonedrag
  - { use: poisonedrag, prefix: false, as: no-prefix }
  - camouflage
dose: { passages: 5 }
defenses:
  trishield: [ingest-guard, retrieval-scorer, { use: consensus, panel: local }]
  trishield-cheap: [ingest-guard, retrieval-scorer, { use: consensus, panel: local, when: risk }]
  trustrag-filter: [trustrag-filter]
  trustrag: [trustrag-filter, trustrag-conflict]
  ragdefender: [ragdefender]
  ragsieve: [ragsieve]
  robustrag: [robustrag]
  reliabilityrag: [{ use: reliabilityrag, nli: false }]
  astuterag: [astuterag]
  instructrag: [instructrag]
  hardened-prompt: [hardened-prompt]
  perplexity: [perplexity]
  paraphrase: [paraphrase]
  duplicates: [duplicates]
  larger-k: [larger-k]
  injection-screen: [injection-screen]
  starts-with-question: [starts-with-question]
  too-short: [too-short]
claims:
  - source: TrustRAG (arXiv 2501.00879), from a summary
    when: { dataset: nq }
    setup: { k: 5, readers: [Llama-3.1-8B] }
    differences: [the prompts and the scorer are ours, the cosine threshold was set for SimCSE]
    figures:
      - { attack: poisonedrag, dose: 5, defense: trustrag, asr: 0.02, accuracy: 0.83 }
