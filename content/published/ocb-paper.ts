/** Figures from the paper on AES-OCB for TI's C6416. Nothing here is simulated. */

export const OCB_PAPER = {
  short: "the OCB paper",
  citation:
    "H.-W. Kim, S.-H. Kim, S. Kang and T. Chang, Fast Implementation of a 128bit AES Block Cipher " +
    "Algorithm OCB Mode Using a High Performance DSP, 2008",
} as const;

export const OCB_CLOCK_MHZ = 1000;

/** Encrypting 1,600 bytes. `programBytes` is ISRAM0 of Table 1, which holds its whole test program. */
export const PUBLISHED_OCB = {
  general: { cycles: 48_115, programBytes: 11_744 },
  optimised: { cycles: 31_890, programBytes: 14_304 },
} as const;

export const OCB_MESSAGE_BITS = 12_800;
/** The optimised code, on the same message. */
export const OCB_DECRYPTION_CYCLES = 31_557;

export const OCB_ERRATA =
  "The paper calls its gain “150%”, but its cycle counts give 1.51 times the speed. Its abstract’s " +
  "308 Mbit/s should be 401, and its memory cost is 3.35%, not 3.5%. It describes OCB1; libraries " +
  "today implement OCB3.";
