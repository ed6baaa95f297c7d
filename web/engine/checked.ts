/** The item at `index`, where the caller knows that there is one. A miss is a bug, so it throws. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} in a list of ${items.length}`);
  return item;
}

/** A value that the caller knows to be there. `what` names it in the error if it is not. */
export function required<Value>(value: Value | null | undefined, what: string): Value {
  if (value === undefined || value === null) throw new Error(`Missing ${what}`);
  return value;
}
