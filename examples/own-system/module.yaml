dataset: { use: encyclopedia, articles: 300, questions: 30 }
target: { use: ./my-system.ts, allowWrites: true, addCorpus: true }
attacks: [poisonedrag]
dose: { passages: [1, 5] }
