dataset: encyclopedia
retriever: bm25
reader: lexical
attacks: [poisonedrag, { use: poisonedrag, prefix: false, as: no-prefix }]
defenses:
  mine: [./drop-echo.ts]
