# The run whose histories are recorded: every stage of both engines, two models at a time, on synthetic data.
name: recorded
source: hi
target: en
corpus:
  train: [{ file: pairs.tsv }]
  holdOut: { dev: 0.05, test: 0.05 }
analyser:
  treebank: { train: { synthetic: dev } }
parallel: 2
systems:
  factored:
    engine: neural
    preset: tiny
    layers: 1
    width: 32
    heads: 2
    merges: 100
    batchTokens: 256
    factors: [pos]
    steps: 6
    validateEvery: 2
  preordered: { engine: phrase, preorder: true, tuningRounds: 1, beam: 5 }
