/** `count` consecutive integers, beginning with `first`. */
export function range(count: number, first = 0): number[] {
  // Array.from({ length }) is several times slower, and every figure and search calls this.
  const integers: number[] = [];
  for (let index = 0; index + 1 <= count; index++) integers.push(first + index);
  return integers;
}
