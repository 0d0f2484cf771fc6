/** A public corpus or treebank. */
interface CatalogueEntry {
  address: string;
  sha256?: string;
  md5?: string;
  /** The archive members that hold it. */
  member?: string;
  licence: string;
  citation: string;
}

const IITB = {
  licence: 'CC BY-NC 4.0',
  citation:
    'Anoop Kunchukuttan, Pratik Mehta and Pushpak Bhattacharyya, The IIT Bombay English-Hindi Parallel Corpus, LREC 2018',
};

const iitb = (split: string): CatalogueEntry => ({
  address: `https://huggingface.co/datasets/cfilt/iitb-english-hindi/resolve/321516f50bdcc1214fa75164c545478976ed84bd/data/${split}-00000-of-00001.parquet`,
  ...IITB,
});

const PMINDIA = {
  licence: 'CC BY 4.0',
  citation: 'Barry Haddow and Faheem Kirefu, PMIndia: A Collection of Parallel Corpora of Languages of India, 2020',
};

const opus = (corpus: string, version: string): CatalogueEntry => ({
  address: `https://object.pouta.csc.fi/OPUS-${corpus}/${version}/moses/en-hi.txt.zip`,
  licence: `that of ${corpus}; see the archive's README and LICENSE`,
  citation: `${corpus} ${version}, through Jörg Tiedemann, Parallel Data, Tools and Interfaces in OPUS, LREC 2012`,
});

const flores = (split: string): CatalogueEntry => ({
  address: 'https://dl.fbaipublicfiles.com/nllb/flores200_dataset.tar.gz',
  sha256: 'b8b0b76783024b85797e5cc75064eb83fc5288b41e9654dabc7be6ae944011f6',
  member: `flores200_dataset/${split}/{hin_Deva,eng_Latn}.*`,
  licence: 'CC BY-SA 4.0',
  citation: 'The FLORES and NLLB teams at Meta AI, FLORES-200',
});

const udHindi = (split: string): CatalogueEntry => ({
  address: `https://raw.githubusercontent.com/UniversalDependencies/UD_Hindi-HDTB/r2.15/hi_hdtb-ud-${split}.conllu`,
  licence: 'CC BY-NC-SA 4.0',
  citation: 'The Hindi Dependency Treebank of LTRC, IIIT Hyderabad, in Universal Dependencies 2.15',
});

const udEnglish = (split: string): CatalogueEntry => ({
  address: `https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.15/en_ewt-ud-${split}.conllu`,
  licence: 'CC BY-SA 4.0',
  citation: 'Natalia Silveira and others, the English Web Treebank, in Universal Dependencies 2.15',
});

export const CORPORA: Record<string, CatalogueEntry> = {
  'iitb/train': iitb('train'),
  'iitb/dev': iitb('validation'),
  'iitb/test': iitb('test'),
  'opus/iitb': { ...opus('IITB', 'v2.0'), ...IITB },
  'opus/ted2020': opus('TED2020', 'v1'),
  'opus/pmindia': { ...opus('pmindia', 'v1'), ...PMINDIA },
  'opus/joshua': opus('Joshua-IPC', 'v1'),
  'opus/tatoeba': opus('Tatoeba', 'v2023-04-12'),
  'opus/samanantar': {
    ...opus('Samanantar', 'v0.2'),
    citation: 'Gowtham Ramesh and others, Samanantar, TACL 10, 2022',
  },
  pmindia: {
    address: 'https://data.statmt.org/pmindia/v1/parallel/pmindia.v1.hi-en.tsv',
    sha256: 'bfa9fe6c994f492a79c288cbd8ba95a3b0c9407997f453b59e6dc4b13bd2029f',
    ...PMINDIA,
  },
  'flores/dev': flores('dev'),
  'flores/devtest': flores('devtest'),
  'wmt14/test': {
    address: 'https://statmt.org/wmt14/test-filtered.tgz',
    md5: '84c597844c1542e29c2aff23aaee4310',
    member: 'newstest2014-hien-{src.hi,ref.en}.sgm',
    licence: 'research use',
    citation: 'The WMT14 organisers, newstest2014',
  },
};

export const TREEBANKS: Record<string, CatalogueEntry> = {
  'ud-hindi/train': udHindi('train'),
  'ud-hindi/dev': udHindi('dev'),
  'ud-hindi/test': udHindi('test'),
  'ud-english/train': udEnglish('train'),
  'ud-english/dev': udEnglish('dev'),
  'ud-english/test': udEnglish('test'),
};

export const CATALOGUE_NAMES = Object.keys(CORPORA);
export const TREEBANK_NAMES = Object.keys(TREEBANKS);
