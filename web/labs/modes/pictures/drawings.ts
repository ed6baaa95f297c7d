/** The built-in pictures. They are drawn here so that their flat colours are exactly flat. */
type Pen = OffscreenCanvasRenderingContext2D;

export const DRAWING_SIZE = { width: 640, height: 480 };

function fill(pen: Pen, colour: string, path: string): void {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

const disc = (x: number, y: number, r: number): string => `M${x - r} ${y}a${r} ${r} 0 1 0 0-.01z`;

function padlock(pen: Pen): void {
  fill(pen, "#ffffff", "M0 0h640v480H0z");
  fill(pen, "#59636e", "M216 160v-44a104 104 0 0 1 208 0v44h-52v-44a52 52 0 0 0-104 0v44z");
  fill(pen, "#e6a117", "M188 152h264q20 0 20 20v148q0 20-20 20H188q-20 0-20-20V172q0-20 20-20z");
  fill(pen, "#1d2127", disc(320, 220, 40));
  fill(pen, "#1d2127", "M304 236h32l20 76h-72z");
  pen.fillStyle = pen.strokeStyle = "#0b62a4";
  pen.font = "900 140px sans-serif";
  pen.textAlign = "center";
  // A letter shows best when its strokes are several blocks wide.
  pen.lineWidth = 8;
  pen.fillText("SECRET", 320, 466, 610);
  pen.strokeText("SECRET", 320, 466, 610);
}

/** The same, with the faint noise of a camera: no two blocks are then quite equal. */
function grainy(pen: Pen): void {
  padlock(pen);
  const image = pen.getImageData(0, 0, DRAWING_SIZE.width, DRAWING_SIZE.height);
  // Park and Miller's generator, so that the picture is the same every time.
  let seed = 1;
  image.data.forEach((value, index) => {
    seed = (seed * 48271) % 0x7fffffff;
    if (index % 4 < 3) image.data[index] = value - (seed % 24);
  });
  pen.putImageData(image, 0, 0);
}

export const DRAWINGS = { padlock, grainy };
export type DrawingName = keyof typeof DRAWINGS;
