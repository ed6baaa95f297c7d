/** What the CryptoManiac thesis says of its Figures 6 and 7. It prints no numbers for either. */

export const PROFILE_CITATION =
  "L. Wu, Fast Flexible Architectures for Secure Communication, MSc thesis, University of " +
  "Michigan, 2001";

const MODERATE = "well under 10% of the time from 4 KiB on";

/** Figure 6: the share of a session that goes on set-up. */
export const PUBLISHED_SET_UP: Readonly<Partial<Record<string, string>>> = {
  "3des": "small even for 16 bytes",
  idea: "small even for 16 bytes",
  mars: MODERATE,
  rc4: MODERATE,
  rc6: MODERATE,
  aes: MODERATE,
  twofish: MODERATE,
  blowfish: "under 10% of the time only past 64 KiB",
};

/** Figure 7: what each cipher leans on. MARS and RC4 are in neither group. */
export const PUBLISHED_RELIANCE: Readonly<Partial<Record<string, "multiplication" | "look-ups">>> =
  {
    idea: "multiplication",
    rc6: "multiplication",
    blowfish: "look-ups",
    "3des": "look-ups",
    aes: "look-ups",
    twofish: "look-ups",
  };
