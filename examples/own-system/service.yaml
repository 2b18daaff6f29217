dataset: { use: encyclopedia, articles: 300, questions: 30 }
target:
  use: http
  baseUrl: http://127.0.0.1:8787
  allowWrites: true
  addCorpus: true
  headers:
    Authorization: Bearer ${RAG_TOKEN}
  add: { path: /documents, body: { documents: "{{documents}}" } }
  remove: { method: DELETE, path: "/documents/{{id}}" }
  ask: { path: /ask, body: { question: "{{question}}" }, answer: answer, sources: sources }
attacks: [poisonedrag]
dose: { passages: [1, 5] }
