# The end-to-end benchmark: DUBHASHI_TEST_DATA must be an absolute path. docs/benchmarks.md has its figures.
name: verses
source: hi
target: en

corpus:
  train:
    - files:
        hi: ${DUBHASHI_TEST_DATA}/verses/train.hi
        en: ${DUBHASHI_TEST_DATA}/verses/train.en
  dev:
    files:
      hi: ${DUBHASHI_TEST_DATA}/verses/dev.hi
      en: ${DUBHASHI_TEST_DATA}/verses/dev.en
  test:
    main:
      files:
        hi: ${DUBHASHI_TEST_DATA}/verses/test.hi
        en: ${DUBHASHI_TEST_DATA}/verses/test.en

# Lower-cased, and scored so, as the peers' figures are.
prepare: { lowercase: true }
scoring: { tokenize: intl, lowercase: true }

analyser:
  treebank:
    train: ${DUBHASHI_TEST_DATA}/treebanks/hindi-hdtb/train.conll.gz
    dev: ${DUBHASHI_TEST_DATA}/treebanks/hindi-hdtb/dev.conll.gz

systems:
  factored:
    engine: neural
    preset: small
    merges: 4000
    factors: [subwordTag, pos, morph]
    steps: 3000
