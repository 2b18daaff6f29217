import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { add, ask, remove, size } from './rag.js';

const { PORT = '8787', RAG_TOKEN } = process.env;
if (!RAG_TOKEN) throw new Error('Set RAG_TOKEN to the token that clients must send.');

async function replyTo(request) {
  if (request.headers.authorization !== `Bearer ${RAG_TOKEN}`) return [401];
  const [, resource, id] = request.url.split('/');
  switch (`${request.method} /${resource}`) {
    case 'POST /ask':
      return [200, await ask((await json(request)).question)];
    case 'POST /documents':
      return [201, await add((await json(request)).documents)];
    case 'DELETE /documents':
      return [200, remove(id)];
    case 'GET /documents':
      return [200, { chunks: size() }];
    default:
      return [404];
  }
}

const server = createServer(async (request, response) => {
  const [status, body = {}] = await replyTo(request).catch((error) => [500, { error: error.message }]);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
});
server.listen(Number(PORT), '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
