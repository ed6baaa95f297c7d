// Reads a picture's size from its header, so that a huge one is refused before it is decoded.
import { InputError } from "../errors";

export const MAX_PICTURE_FILE_SIZE = 128 * 2 ** 20;
export const MAX_PIXELS = 40_000_000;
/** The longest side that every browser's canvas allows. */
export const MAX_SIDE = 16_384;

export interface Size {
  readonly width: number;
  readonly height: number;
}

const pngSize = (view: DataView): Size => ({
  width: view.getUint32(16),
  height: view.getUint32(20),
});

const OS2_HEADER_SIZE = 12;

/** A negative height means that the rows run downwards. */
const bmpSize = (view: DataView): Size =>
  view.getUint32(14, true) === OS2_HEADER_SIZE
    ? { width: view.getUint16(18, true), height: view.getUint16(20, true) }
    : { width: view.getInt32(18, true), height: Math.abs(view.getInt32(22, true)) };

/** Markers c0 to cf start a frame, except for three that hold tables or are reserved. */
const startsFrame = (marker: number): boolean =>
  marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

function jpegSize(view: DataView): Size {
  for (let place = 2; ;) {
    const marker = view.getUint8(place + 1);
    if (view.getUint8(place) !== 0xff || marker === 0xff) place++;
    else if (!startsFrame(marker)) place += 2 + view.getUint16(place + 2);
    else return { width: view.getUint16(place + 7), height: view.getUint16(place + 5) };
  }
}

const FORMATS = [
  { signature: [0x89, 0x50, 0x4e, 0x47], sizeOf: pngSize },
  { signature: [0xff, 0xd8, 0xff], sizeOf: jpegSize },
  { signature: [0x42, 0x4d], sizeOf: bmpSize },
];

export function damagedPicture(name: string): InputError {
  return new InputError(
    `${name} starts like a picture, but is damaged or cut short. Save it again, or choose another.`,
  );
}

export function checkPictureFileSize(name: string, size: number): void {
  if (size <= MAX_PICTURE_FILE_SIZE) return;
  const [mebibytes, limit] = [size, MAX_PICTURE_FILE_SIZE].map((each) => Math.ceil(each / 2 ** 20));
  throw new InputError(
    `${name} is ${mebibytes} MiB, and the limit for a picture is ${limit} MiB. Choose a smaller one.`,
  );
}

/** Throws unless the file is a PNG, JPEG or BMP of a size that can be worked on. */
export function checkPictureHeader(name: string, bytes: Uint8Array): Size {
  const format = FORMATS.find(({ signature }) => signature.every((byte, i) => bytes[i] === byte));
  if (!format) {
    const fault = bytes.length === 0 ? "is empty" : "is not a PNG, JPEG or BMP picture";
    throw new InputError(`${name} ${fault}. Choose a picture; the calculator takes any file.`);
  }
  let size: Size;
  try {
    size = format.sizeOf(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch {
    throw damagedPicture(name);
  }
  const { width, height } = size;
  if (width <= 0 || height <= 0) throw damagedPicture(name);
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    throw new InputError(
      `${name} says that it is ${width} × ${height} pixels. The limit is ${MAX_PIXELS / 1e6} ` +
        `megapixels, and ${MAX_SIDE} pixels a side. Scale it down.`,
    );
  }
  return size;
}
