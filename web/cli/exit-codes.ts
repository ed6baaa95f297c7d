/** The input was usable, and the answer is no: a mismatch, a rejected tag, wrong padding. */
export const EXIT_REJECTED = 1;
export const EXIT_BAD_INPUT = 2;
