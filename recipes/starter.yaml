# What `npm start` and a bare `dubhashi run` run. The corpus and the treebank come from a small seeded grammar, so the
# scores show that the pipeline works and say nothing about real text. `dubhashi init` writes a recipe for your files.
name: synthetic-starter
source: hi
target: en

corpus:
  train:
    - synthetic: train
  dev: { synthetic: dev }
  test:
    synthetic: { synthetic: test }

analyser:
  treebank:
    train: { synthetic: train }
    dev: { synthetic: dev }

systems:
  factored:
    engine: neural
    preset: tiny
    factors: [subwordTag, pos, morph]
    steps: 400
  classic: { engine: phrase }
