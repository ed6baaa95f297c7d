/** The size that every OCB figure is drawn at, so that stepping between them does not rescale. */
export const WIDTH = 1040;
export const HEIGHT = 524;
