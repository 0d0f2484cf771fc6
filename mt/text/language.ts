/** What is particular to one language. Each language is one file that exports one of these. */
export interface Language<Code extends string> {
  code: Code;
  name: string;
  /** Matches one letter of its script. */
  script: RegExp;
  /** Matches its words for a thousand and more, such as lakh and million. */
  scaleWords: RegExp;
  /** One form for text that reads the same. */
  normalize(text: string): string;
  /** Normalises first and keeps case. Tokens hold no white space. */
  tokenize(text: string): string[];
  detokenize(tokens: string[]): string;
  /** The line that the language's customary tool prints. */
  tokenizeCompat(text: string): string;
  /** The characters whose treatment can depend on a whole word or on the next one; see span-mapper.ts. */
  wordMarks: string;
}
