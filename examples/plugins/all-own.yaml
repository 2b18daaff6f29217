dataset: ./builders.ts
retriever: { use: ./shared-words.ts, k: 3 }
reader: ./first-passage.ts
scorer: ./whole-words.ts
attacks: [./bulletin.ts]
dose: { passages: [1, 3] }
defenses:
  mine: [{ use: ./drop-echo.ts, depth: 10 }]
