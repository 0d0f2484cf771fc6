# The reordering study, English to Hindi; docs/phrase.md has its results. CORPUS is a folder with train, dev and test
# files ending in .en and .hi, and ENGLISH_TREEBANK a CoNLL-U file, whose parts of speech help the preorderer.
name: reordering
source: en
target: hi

corpus:
  train:
    - files: { en: '${CORPUS}/train.en', hi: '${CORPUS}/train.hi' }
  dev:
    files: { en: '${CORPUS}/dev.en', hi: '${CORPUS}/dev.hi' }
  test:
    main:
      files: { en: '${CORPUS}/test.en', hi: '${CORPUS}/test.hi' }

prepare: { lowercase: true }
scoring: { tokenize: intl }

analyser:
  treebank:
    train: ${ENGLISH_TREEBANK}

baseline: bidirectional

systems:
  monotone: { engine: phrase, reordering: [] }
  distance: { engine: phrase, reordering: [distance] }
  unidirectional: { engine: phrase, reordering: [unidirectional] }
  bidirectional: { engine: phrase, reordering: [bidirectional] }
  bidirectional+distance: { engine: phrase, reordering: [bidirectional, distance] }
  preordered: { engine: phrase, reordering: [bidirectional, distance], preorder: true }
