/**
 * Something that the user typed, linked to or opened cannot be used. The message is written for
 * them: the cause, the place and the cure. Any other error is a bug of ours.
 */
export class InputError extends Error {
  override name = "InputError";
}
