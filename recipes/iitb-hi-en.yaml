# Hindi to English on the IIT Bombay corpus, with case and punctuation kept. The settings follow common practice, and
# have not been tuned on this corpus. To train without a GPU, for weeks: --set systems.base.device=null
name: iitb-hi-en
source: hi
target: en

corpus:
  train:
    - catalogue: iitb/train
  dev: { catalogue: iitb/dev }
  test:
    main: { catalogue: iitb/test }

systems:
  base:
    engine: neural
    preset: base
    device: gpu
    merges: 16000
    batchTokens: 16384
    epochs: 20
    clipNorm: 1
    average: 1000
    validateEvery: 1000
