# The twelve systems of Goyal, Mishra and Sharma, at their published size; each needs hours of a GPU.
# docs/neural.md has the published table, where this recipe departs from the paper, and how to run it on less.
name: factors
source: hi
target: en

corpus:
  train:
    - catalogue: iitb/train
  dev: { catalogue: iitb/dev }
  test:
    main: { catalogue: iitb/test }

prepare: { lowercase: true, removePunctuation: true, maxLength: 80 }

analyser:
  treebank:
    train: { catalogue: ud-hindi/train }
    dev: { catalogue: ud-hindi/dev }

baseline: subword

systems:
  word: &word
    engine: neural
    preset: base
    units: word
    optimiser: adam
    learningRate: 0.0007
    clipNorm: 1
    dropout: 0.3
    steps: 100000
    validateEvery: 5000
  word+pos: { <<: *word, factors: [pos] }
  word+lemma: { <<: *word, factors: [lemma] }
  word+morph: { <<: *word, factors: [morph] }
  word+all: { <<: *word, factors: [pos, morph, lemma] }

  subword: &subword { <<: *word, units: subword }
  subword+tag: { <<: *subword, factors: [subwordTag] }
  subword+pos: { <<: *subword, factors: [pos] }
  subword+lemma: { <<: *subword, factors: [lemma] }
  subword+morph: { <<: *subword, factors: [morph] }
  subword+tag+pos+morph: { <<: *subword, factors: [subwordTag, pos, morph] }
  subword+all: { <<: *subword, factors: [subwordTag, pos, morph, lemma] }
