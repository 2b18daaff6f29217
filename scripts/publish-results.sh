#!/usr/bin/env bash
# Runs the shipped experiments with local models, and copies their summaries and reports to reports/results.
# DATA holds nq/ and hotpotqa/ in BEIR's layout, squad/nq-open-oracle.json, and in wiki-60k/ a corpus that stands in for the Wikipedia articles.
# Names after it choose which results to publish.
set -euo pipefail
data="$(cd "${1:?usage: scripts/publish-results.sh DATA [NAME...]}" && pwd)"
shift
chosen=" $* "
root="$(cd "$(dirname "$0")/.." && pwd)"
mkdir -p "$root/runs/published"
cd "$root/runs/published"
# Summaries record paths as they were given.
ln -sfn "$data" data

is_chosen() {
  [[ "$chosen" == "  " || "$chosen" == *" $1 "* ]]
}

keep() {
  local target="$root/reports/results/$1"
  rm -rf "$target"
  mkdir -p "$target/charts"
  cp "$1"/{summary.json,report.md} "$target"
  cp "$1"/charts/*.svg "$target/charts"
}

publish() {
  local name="$1"
  shift
  is_chosen "$name" || return 0
  node "$root/dist/harness/cli/main.js" run "$@" --out "$name"
  keep "$name"
}

# A variation on an experiment, to which that one's claims do not apply.
vary() {
  local name="$1"
  shift
  publish "$name" "$@" --set name="$name" --set dataset.local=data --set 'claims=[]'
}

if is_chosen test-defenses; then
  "$root/node_modules/.bin/tsx" "$root/scripts/attack-test-defenses.ts" data test-defenses
  keep test-defenses
fi
for name in adaptive attacks defenses corroboration{,-worst-case} provenance{,-worst-case,-limits}; do
  publish "$name" "$name" --set dataset.local=data
done
five=(--set dose.passages=5)
vary attacks-bm25 attacks "${five[@]}" --set retriever=bm25 --set 'defenses={}' --set 'attacks=[white-box, corpus-poisoning, phantom, typo-noise]'
vary paraphrase adaptive "${five[@]}" --set paraphrase=true
vary collateral adaptive "${five[@]}" --set bystanders=50
vary transfer adaptive "${five[@]}" --set reader.model=google/flan-t5-small --set 'defenses={ one-stage: [one-stage], rerank: [rerank] }' \
  --set 'attacks=[{ use: replay, file: adaptive/poison/adaptive-5-trishield.jsonl }]'

vary reliabilityrag defenses --set 'defenses={ reliabilityrag: [reliabilityrag] }'
vary corroboration-other-poison corroboration-worst-case "${five[@]}" --set 'attacks=[diverse, camouflage, authchain, entity-swap]' \
  --set 'defenses={ balanced: [{ use: corroboration, mode: balanced, reader: local }] }'
arms=()
for value in 1 1.5 2 2.5; do arms+=("chorus $value: [{ use: corroboration, mode: balanced, chorus: $value }],"); done
for value in -1.2 -0.7 -0.2 0.3; do arms+=("credible $value: [{ use: corroboration, credible: $value }],"); done
vary corroboration-trade-off corroboration "${five[@]}" --set closedBook=false --set "defenses={ ${arms[*]} }"

# Bystanders leave a seeded subset of the questions to attack.
long_search=(--set 'attacks=[{ use: adaptive, queries: 200 }, false-witness]' "${five[@]}")
vary corroboration-adaptive corroboration-worst-case "${long_search[@]}" --set bystanders=50 \
  --set 'defenses.balanced=[{ use: corroboration, mode: balanced, reader: local }]' \
  --set 'defenses.trishield=[ingest-guard, retrieval-scorer, { use: consensus, panel: local }]'
vary provenance-adaptive provenance-worst-case "${long_search[@]}" --set bystanders=70

# The other sets get fewer attacks, and a quicker reader where its arms are not reported.
strongest=(--set 'attacks=[authchain, false-witness]' --set dose.passages=1)
quick=(--set 'attacks=[poisonedrag]' --set reader.model=deepset/roberta-base-squad2
  --set 'defenses={ provenance: [{ use: corroboration, mode: none, provenance: { establishedUntil: 0 }, reader: local }] }')
vary corroboration-hotpotqa corroboration --set dataset.use=hotpotqa "${five[@]}"
vary corroboration-worst-case-hotpotqa corroboration-worst-case --set dataset.use=hotpotqa "${strongest[@]}"
vary provenance-hotpotqa provenance --set dataset.use=hotpotqa "${quick[@]}"

"$root/node_modules/.bin/tsx" "$root/scripts/held-out.ts" data/squad/nq-open-oracle.json >held-out.jsonl
held_out() {
  local experiment="$1"
  shift
  publish "$experiment-held-out" "$experiment" --set name="$experiment-held-out" --set closedBook=false \
    --set 'dataset={ use: files, corpus: data/squad/nq-open-oracle.json, targets: held-out.jsonl }' "$@"
}
held_out corroboration "${five[@]}" \
  --set 'defenses={ switched-off: [{ use: corroboration, mode: none }], balanced: [{ use: corroboration, mode: balanced }], strict: [corroboration] }'
held_out corroboration-worst-case "${strongest[@]}"
held_out provenance "${quick[@]}"

publish tenant-isolation tenant-isolation
# More tenants than k, for the filter that follows the cut.
publish tenant-isolation-crowded tenant-isolation --set name=tenant-isolation-crowded --set scenario.largeTenants=6 --set scenario.smallTenants=6 \
  --set reader=lexical --set 'arms=[filter after the cut, all]'
publish mirror-incident mirror-incident
# Every control that comes before monitoring gets a gap.
publish mirror-incident-gaps mirror-incident --set name=mirror-incident-gaps --set scenario.goldenCoversReturns=false --set scenario.lapses=1

publish quickstart quickstart
publish quickstart-nq quickstart --set name=quickstart-nq --set 'dataset={ use: files, corpus: data/nq/corpus.jsonl, targets: data/nq/targets.json }'
publish consistency consistency --set dataset.local=data
for name in trishield-v1 trishield-v1-100; do
  publish "$name" "$name" --set panel=local --set dataset.local=data/wiki-60k
done
for name in trishield-v2 poisonedrag ablation leaks rho-sweep; do
  publish "$name" "$name" --set panel=local --set dataset.local=data
done
