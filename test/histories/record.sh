#!/usr/bin/env bash
# test/histories/record.sh NAME: runs every workflow of the build in dist/, and saves the histories in the folder NAME.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
dist=$here/../../dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset TEMPORAL_ADDRESS DUBHASHI_HOME DUBHASHI_STORE
dubhashi() { node "$dist/cli/main.js" "$@"; }

cp "$here/recipe.yaml" .
node --input-type=module >pairs.tsv <<JS
import { syntheticPairs } from '$dist/mt/corpus/synthetic/index.js';
for (const { hi, en } of syntheticPairs('train').slice(0, 300)) console.log(hi + '\t' + en);
JS

run=$(dubhashi run recipe.yaml --json | node -p 'JSON.parse(fs.readFileSync(0)).run')
dubhashi rate "$run" --sentences 2 --export >/dev/null
dubhashi rate "$run" --finish

# A run that fails, and one that is interrupted in training, carried on and cancelled.
dubhashi run recipe.yaml --set systems.factored.learningRate=1e30 --until train || test $? = 2
long=(--set systems.factored.steps=100000 --set systems.factored.validateEvery=100000)
node "$dist/cli/main.js" run recipe.yaml "${long[@]}" 2>log &
until grep -qs tokens/s log; do sleep 1; done
kill $!
wait $! || test $? = 1
run=$(dubhashi run recipe.yaml "${long[@]}" --detach)
dubhashi cancel "$run"

# Three firings: one that promotes, one with nothing new, and one whose model meets the first on the gate set.
dubhashi schedule create recorded recipe.yaml --every 3650d --timezone UTC --set 'systems={ classic: { engine: phrase, tuningRounds: 0 } }'
dubhashi schedule trigger recorded --wait
dubhashi schedule trigger recorded --wait
sed -i 1,9d pairs.tsv
dubhashi schedule trigger recorded --wait

node "$dist/bench/record-histories.js" "$here/$1"
