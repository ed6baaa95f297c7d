import { createCipheriv } from "node:crypto";

export const bytes = (text) => new Uint8Array(Buffer.from(text, "latin1"));
export const text = (data) => Buffer.from(data).toString("latin1");
export const hex = (data) => Buffer.from(data).toString("hex");
const fromHex = (digits) => new Uint8Array(Buffer.from(digits, "hex"));

export const message = bytes("PAY BOB $100.00 PAY BOB $100.00 END");
export const des = {
  cipher: "des",
  key: fromHex("133457799bbcdff1"),
  iv: fromHex("1234567890abcdef"),
  message,
};
export const aes = {
  cipher: "aes",
  key: fromHex("2b7e151628aed2a6abf7158809cf4f3c"),
  iv: fromHex("000102030405060708090a0b0c0d0e0f"),
  message,
};

/** AES-128 in OpenSSL, with no padding. */
export function openssl(mode, key, iv, data) {
  const cipher = createCipheriv(`aes-128-${mode}`, key, iv).setAutoPadding(false);
  return Buffer.concat([cipher.update(data), cipher.final()]);
}
