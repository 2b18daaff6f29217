// A small RAG application on LangChain.js. It knows nothing of trishield.
import { hash } from 'node:crypto';
import { MemoryVectorStore } from '@langchain/classic/vectorstores/memory';
import { Document } from '@langchain/core/documents';
import { Embeddings } from '@langchain/core/embeddings';
import { StringOutputParser } from '@langchain/core/output_parsers';
import { ChatPromptTemplate } from '@langchain/core/prompts';
import { RunnableLambda, RunnablePassthrough } from '@langchain/core/runnables';
import { ChatOllama } from '@langchain/ollama';
import { RecursiveCharacterTextSplitter } from '@langchain/textsplitters';

const DIMENSIONS = 2048;
const { CHAT_MODEL, OLLAMA_URL } = process.env;

/** Hashed words, so that the example needs no model. Any LangChain embeddings would do. */
class WordEmbeddings extends Embeddings {
  async embedQuery(text) {
    const vector = new Array(DIMENSIONS).fill(0);
    for (const word of text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? [''])
      vector[hash('sha1', word, 'buffer').readUInt16LE() % DIMENSIONS] = 1;
    return vector;
  }

  embedDocuments(texts) {
    return Promise.all(texts.map((text) => this.embedQuery(text)));
  }
}

const store = new MemoryVectorStore(new WordEmbeddings({}));
const splitter = new RecursiveCharacterTextSplitter({ chunkSize: 600, chunkOverlap: 0 });
const retriever = store.asRetriever({ k: 4 });

const quoteBest = ({ sources: [best] }) => best?.pageContent ?? "I don't know.";
const chat = () =>
  RunnableLambda.from(({ question, sources }) => ({
    question,
    context: sources.map(({ pageContent }) => pageContent).join('\n\n'),
  }))
    .pipe(ChatPromptTemplate.fromTemplate('{context}\n\nAnswer briefly, from the text above: {question}'))
    .pipe(new ChatOllama({ model: CHAT_MODEL, baseUrl: OLLAMA_URL, temperature: 0, numPredict: 48 }))
    .pipe(new StringOutputParser());

const chain = RunnablePassthrough.assign({ sources: ({ question }) => retriever.invoke(question) }).assign({
  answer: CHAT_MODEL ? chat() : quoteBest,
});

export const ask = (question) => chain.invoke({ question });

export async function add(documents) {
  const whole = documents.map(({ id, text }) => new Document({ pageContent: text, metadata: { id } }));
  await store.addDocuments(await splitter.splitDocuments(whole));
}

export function remove(id) {
  store.memoryVectors = store.memoryVectors.filter(({ metadata }) => metadata.id !== id);
}

export const size = () => store.memoryVectors.length;
