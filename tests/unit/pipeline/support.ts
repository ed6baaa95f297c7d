import { fromHex } from "../../../web/engine/formats/bytes";
import { type KernelOptions, loadKernel } from "../../../web/engine/kernels";
import { runDesKernel } from "../../../web/labs/pipeline/des/run";
import { traced } from "../crypto/cores";

/** A shipped DES kernel, run on the key and block of Grabbe's worked example unless told otherwise. */
export async function desRun(id: string, options: KernelOptions = {}, input = {}) {
  const compilation = loadKernel(id, options);
  const des = await runDesKernel(compilation, {
    core: traced,
    key: fromHex("133457799bbcdff1"),
    block: fromHex("0123456789abcdef"),
    direction: "encrypt",
    ...input,
  });
  return { compilation, des, records: des.run.records };
}
