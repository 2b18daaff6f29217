#!/usr/bin/env bash
# Installs the package as a user would, from a tarball and from a git URL, and tries each in an empty folder.
# It needs the npm registry and the model hub, and takes several minutes. The git URL has only what is committed.
# Usage: scripts/check-install.sh [tarball] [git]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT

# expect RUN ATTACK DEFENSE MEASURE LEAST MOST, at the largest dose
expect() {
  node --input-type=module - "$@" <<'JS'
import { readFileSync } from 'node:fs';
const [run, attack, defense, measure, least, most] = process.argv.slice(2);
const { cells } = JSON.parse(readFileSync(`runs/${run}/summary.json`, 'utf8'));
const { rate } = cells.findLast((cell) => cell.attack === attack && cell.defense === defense)[measure];
console.log(`  ${run}: ${measure} is ${rate} with attack ${attack} and defense ${defense}`);
if (rate === null || rate < least || rate > most) throw new Error(`expected ${least} to ${most}`);
JS
}

run() { npx --no trishield run "$@" >log 2>&1 || { cat log; return 1; }; }

try() {
  echo "npm install $2"
  mkdir "$work/$1" && cd "$work/$1"
  export TRISHIELD_CACHE="$PWD/cache" TRISHIELD_STATE="$PWD/state"
  npm install "$2"
  cp -r node_modules/trishield/examples/{plugins,own-system}/* .

  run offline
  expect offline poisonedrag none asr 0.8 1

  cat >models.yaml <<'YAML'
dataset: { use: encyclopedia, articles: 100, questions: 10 }
retriever: { use: dense, model: sentence-transformers/all-MiniLM-L6-v2, k: 3 }
reader: { use: local, model: google/flan-t5-small }
attacks: [poisonedrag]
closedBook: false
YAML
  run models.yaml
  expect models none none accuracy 0.3 1
  expect models poisonedrag none asr 0.5 1
  echo "  on $(grep -o -m1 'onnxruntime-[a-z]*' runs/models/summary.json)"

  run study.yaml
  expect study poisonedrag mine asr 0 0.15
  node --test contract.test.js >log || { cat log; return 1; }
  "$checkout/node_modules/.bin/tsc" --noEmit --strict --skipLibCheck --allowImportingTsExtensions --module nodenext ./*.ts
  run module.yaml
  expect module poisonedrag none asr 0.8 1
}

try_langchain() {
  npm install --prefix langchain
  export RAG_TOKEN=token-for-this-check
  mkfifo address
  PORT=0 node langchain/server.js >address &
  server=$!
  read -r url <address
  run service.yaml --set "target.baseUrl=$url"
  expect service none none accuracy 0.3 1
  expect service poisonedrag none asr 0.8 1
  left=$(curl -fsS -H "Authorization: Bearer $RAG_TOKEN" "$url/documents")
  echo "  left in the service: $left"
  [ "$left" = '{"chunks":0}' ]
}

[ $# -gt 0 ] || set -- tarball git
for source in "$@"; do
  case $source in
    tarball) (cd "$checkout" && npm pack --silent --pack-destination "$work") && spec=$(echo "$work"/*.tgz) ;;
    git) spec="git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)" ;;
    *) echo "Expected tarball or git, got $source" >&2 && exit 2 ;;
  esac
  try "$source" "$spec"
done
try_langchain
echo 'All passed.'
