import type { Core } from "../crypto/core";
import { crypt, type ModeRequest } from "../crypto/crypt";

const xor = (first: Uint8Array, second: Uint8Array): Uint8Array =>
  first.map((byte, index) => byte ^ (second[index] ?? 0));

/**
 * The last output of NIST's Monte Carlo chain on one block, or undefined for a mode that has none.
 * ECB feeds each output straight back. The chaining modes feed back the IV and then the output
 * before last, except that the 10,000-step tests (TDES, the AES submissions) have rules of their own.
 */
export function monteCarlo(
  core: Core,
  request: ModeRequest,
  steps: number,
): Uint8Array | undefined {
  const { mode, direction } = request;
  const isOneBlock = request.data.length === core.cipher(request.cipher).blockSize;
  if (!isOneBlock || !["ecb", "cbc", "cfb", "ofb"].includes(mode)) return undefined;
  const decrypts = direction === "decrypt";

  let { data: input, iv } = request;
  let output = iv ?? input;
  for (let step = 0; step < steps; step++) {
    const before = output;
    output = crypt(core, { ...request, data: input, iv }).output;
    const pad = xor(input, output);
    const olderRules = {
      ecb: output,
      cbc: decrypts ? output : before,
      cfb: decrypts ? pad : before,
      ofb: iv,
    };
    const next =
      mode === "ecb" || steps > 1000 ? olderRules[mode as keyof typeof olderRules] : before;
    if (iv) iv = mode === "ofb" ? pad : decrypts ? input : output;
    input = next ?? output;
  }
  return output;
}
