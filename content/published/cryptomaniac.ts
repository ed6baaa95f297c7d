/** Figures from the CryptoManiac thesis. Nothing here is simulated. */

export const THESIS = {
  short: "the thesis",
  citation:
    "L. Wu, Fast Flexible Architectures for Secure Communication, MSc thesis, University of Michigan, 2001",
} as const;

/** Its Table 3, in a 0.25 µm process. The areas are squares, given by their sides. */
export const BUILT_DESIGNS = [
  {
    name: "4WC",
    width: 4,
    combines: true,
    nanoseconds: 2.78,
    sideMillimetres: 1.39,
    milliwatts: 606.37,
  },
  {
    name: "3WC",
    width: 3,
    combines: true,
    nanoseconds: 2.66,
    sideMillimetres: 1.33,
    milliwatts: 593.51,
  },
  {
    name: "2WC",
    width: 2,
    combines: true,
    nanoseconds: 2.54,
    sideMillimetres: 1.26,
    milliwatts: 568.5,
  },
  {
    name: "4WNC",
    width: 4,
    combines: false,
    nanoseconds: 2.76,
    sideMillimetres: 1.3,
    milliwatts: 586.86,
  },
] as const;

export type BuiltDesign = (typeof BUILT_DESIGNS)[number];

/** Its Tables 1 and 2. It counts only MARS's 16 keyed rounds, and runs RC6 with 18 of the standard's 20. */
export const THESIS_CIPHERS = [
  {
    cipher: "3des",
    label: "3DES",
    blockBytes: 8,
    rounds: 48,
    alpha: 23.56,
    cycles: { "4WC": 7, "3WC": 8, "2WC": 9, "4WNC": 12 },
  },
  {
    cipher: "blowfish",
    label: "Blowfish",
    blockBytes: 8,
    rounds: 16,
    alpha: 9.58,
    cycles: { "4WC": 4, "3WC": 4, "2WC": 6, "4WNC": 5 },
  },
  {
    cipher: "idea",
    label: "IDEA",
    blockBytes: 8,
    rounds: 8,
    alpha: 91.95,
    cycles: { "4WC": 14, "3WC": 14, "2WC": 17, "4WNC": 15 },
  },
  {
    cipher: "mars",
    label: "MARS",
    blockBytes: 16,
    rounds: 16,
    alpha: 28.86,
    cycles: { "4WC": 9, "3WC": 9, "2WC": 9, "4WNC": 10 },
  },
  {
    cipher: "rc4",
    label: "RC4",
    blockBytes: 1,
    rounds: 1,
    alpha: 11.49,
    cycles: { "4WC": 8, "3WC": 8, "2WC": 8, "4WNC": 9 },
  },
  {
    cipher: "rc6",
    label: "RC6",
    blockBytes: 16,
    rounds: 18,
    alpha: 23.24,
    cycles: { "4WC": 7, "3WC": 7, "2WC": 7, "4WNC": 9 },
  },
  {
    cipher: "aes",
    label: "Rijndael",
    blockBytes: 16,
    rounds: 10,
    alpha: 33.84,
    cycles: { "4WC": 9, "3WC": 11, "2WC": 17, "4WNC": 10 },
  },
  {
    cipher: "twofish",
    label: "Twofish",
    blockBytes: 16,
    rounds: 16,
    alpha: 37.36,
    cycles: { "4WC": 7, "3WC": 8, "2WC": 11, "4WNC": 8 },
  },
] as const;

export type ThesisCipher = (typeof THESIS_CIPHERS)[number];

/** Its section 6.2, in MB/s. */
export const NETWORK_LINES = [
  { name: "T3", rate: 5.375 },
  { name: "OC-3", rate: 19.375 },
  { name: "OC-12", rate: 77.5 },
] as const;

/** Mean gains from all the extensions, in per cent, on a simulated out-of-order Alpha. */
export const EXTENSION_GAINS = { overRotates: 59, overPlain: 74 } as const;

/** Its chapter 4: instructions for the permutations of 3DES, done 32 bits at a time. */
export const PERMUTATION_INSTRUCTIONS = { withXbox: 7, without: 39 } as const;

/** Its section 6.3. Times are in microseconds. Its traces are not available, only these rates. */
export const SYSTEM = {
  keystoreLoad: 0.72,
  publicKeyStep: 3200,
  publicKeyEngines: 2,
  web: {
    requestsPerSecond: 1971,
    megabytesPerSecond: 8.75,
    packetBytes: 1500,
    acceptableDelay: 1000,
  },
  /** 5% of a 16 ms transfer. The thesis prints 800 ns. */
  disk: { megabytesPerSecond: 16.7, sectorBytes: 512, acceptableDelay: 800 },
} as const;

/** The processors that it compares with. */
export const ALPHA_21264 = { megahertz: 600, watts: 75 } as const;
export const HIFN_7751 = { tripleDesMegabytesPerSecond: 10.375 } as const;
