import { KNOWN_ANSWERS } from "../../../content/published/known-answers";
import { cipherTitle } from "../../engine/crypto/titles";

/** The built-in vectors, as a file in OpenSSL's layout. */
export const EXAMPLE_FILE = KNOWN_ANSWERS.map(
  ({ source, cipher, mode, key, iv, ad, plaintext, ciphertext }) => {
    const name =
      mode === "stream" ? cipherTitle(cipher) : `${cipherTitle(cipher)}-${mode.toUpperCase()}`;
    const fields = {
      Cipher: name,
      Key: key,
      IV: iv,
      AAD: ad,
      Plaintext: plaintext,
      Ciphertext: ciphertext,
    };
    const lines = Object.entries(fields).flatMap(([field, value]) =>
      value ? [`${field} = ${value}`] : [],
    );
    return [`# ${source}`, ...lines, ""].join("\n");
  },
).join("\n");
