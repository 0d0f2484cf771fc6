import { Choices } from './classifier.js';

/** A part of speech with its morphology. */
export type Tag = [pos: string, morph: string];

/** Gives each distinct text the next free number. */
export class Numbering {
  private readonly ids = new Map<string, number>();
  readonly texts: string[] = [];

  id(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) this.ids.set(text, (id = this.texts.push(text) - 1));
    return id;
  }
}

/** The tags of a treebank, by number. */
export class Tagset {
  /** The number of each tag's part of speech. */
  readonly posOf: number[];
  /** The number of each tag's morphology. */
  readonly morphOf: number[];
  /** The numbers of each tag's single features. */
  readonly featuresOf: number[][];
  readonly everyPos: Choices;
  private readonly featureCount: number;
  private readonly known = new Map<string, Choices>();

  constructor(readonly tags: Tag[]) {
    const [poses, morphs, features] = [new Numbering(), new Numbering(), new Numbering()];
    this.posOf = tags.map(([pos]) => poses.id(pos));
    this.morphOf = tags.map(([, morph]) => morphs.id(morph));
    this.featuresOf = tags.map(([, morph]) => morph.split('|').map((feature) => features.id(feature)));
    this.featureCount = features.texts.length;
    this.everyPos = new Choices(poses.texts.map((_, pos) => pos));
  }

  posChoices(poses: number[]): Choices {
    return this.shared(`pos ${poses}`, () => new Choices(poses));
  }

  /** A tag is scored by its features, less those that all the choices have, and as a whole. */
  tagChoices(tags: number[]): Choices {
    return this.shared(`tags ${tags}`, () => {
      const { featuresOf, featureCount, morphOf } = this;
      const common = featuresOf[tags[0]].filter((feature) => tags.every((tag) => featuresOf[tag].includes(feature)));
      const distinctive = (tag: number): number[] => featuresOf[tag].filter((feature) => !common.includes(feature));
      return new Choices(tags, (tag) => process.env.NOWHOLE ? distinctive(tag) : [...distinctive(tag), featureCount + morphOf[tag]]);
    });
  }

  private shared(key: string, create: () => Choices): Choices {
    let choices = this.known.get(key);
    if (!choices) this.known.set(key, (choices = create()));
    return choices;
  }
}
