/** An address for an SVG `image` that holds these pixels. */
export function addressOfPixels(pixels: ImageData): string {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [pixels.width, pixels.height];
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas.toDataURL();
}
