import { Choices } from './classifier.js';
import { Numbering } from './numbering.js';

/** A part of speech with its morphology. */
export type Tag = [pos: string, morph: string];

/** The tags of a treebank, by number. */
export class Tagset {
  /** The number of each tag's part of speech. */
  readonly posOf: number[];
  /** The numbers of each tag's single features. */
  readonly featuresOf: number[][];
  readonly everyPos: Choices;
  private readonly known = new Map<string, Choices>();

  constructor(readonly tags: Tag[]) {
    const [poses, features] = [new Numbering(), new Numbering()];
    this.posOf = tags.map(([pos]) => poses.id(pos));
    this.featuresOf = tags.map(([, morph]) => morph.split('|').map((feature) => features.id(feature)));
    this.everyPos = new Choices(poses.texts.map((_, pos) => pos));
  }

  /** A tag is scored by its features, less those that all the choices have. */
  tagChoices(tags: number[]): Choices {
    const key = tags.join();
    let choices = this.known.get(key);
    if (!choices) {
      const { featuresOf } = this;
      const common = featuresOf[tags[0]].filter((feature) => tags.every((tag) => featuresOf[tag].includes(feature)));
      const distinctive = (tag: number): number[] => featuresOf[tag].filter((feature) => !common.includes(feature));
      choices = new Choices(tags, distinctive);
      this.known.set(key, choices);
    }
    return choices;
  }
}
