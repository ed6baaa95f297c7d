import { distance } from "fastest-levenshtein";

const sortedLetters = (word: string): string => [...word].sort().join("");

/** " Did you mean LDH?", if one of `known` is a slip of the fingers away from `word`. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const typed = word.toLowerCase();
  const near = [...known].filter(({ length }) => Math.abs(length - typed.length) <= 1);
  const match =
    near.find((each) => sortedLetters(each.toLowerCase()) === sortedLetters(typed)) ??
    near.find((each) => typed.length > 2 && distance(each.toLowerCase(), typed) === 1);
  return match ? ` Did you mean ${match}?` : "";
}
