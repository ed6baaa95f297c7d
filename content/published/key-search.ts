/** Table 1 of TI's report on DES: the time to recover one key, by the attacker's budget. */

export interface PublishedTime {
  readonly printed: string;
  /** Missing where the report gives no number. */
  readonly seconds?: number;
}

export interface Attacker {
  readonly name: string;
  readonly dollars: number;
  /** By the key's length in bits. */
  readonly times: Readonly<Record<number, PublishedTime>>;
}

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

const attacker = (name: string, dollars: number, short: PublishedTime, long: PublishedTime) => ({
  name,
  dollars,
  times: { 40: short, 56: long },
});

export const ATTACKERS: readonly Attacker[] = [
  attacker("Lone hacker", 400, { printed: "1 week", seconds: 7 * DAY }, { printed: "infeasible" }),
  attacker(
    "Small business",
    10_000,
    { printed: "12 minutes", seconds: 12 * MINUTE },
    { printed: "556 days", seconds: 556 * DAY },
  ),
  attacker(
    "Corporate department",
    300_000,
    { printed: "0.18 seconds", seconds: 0.18 },
    { printed: "3 hours", seconds: 3 * HOUR },
  ),
  attacker(
    "Big company",
    10_000_000,
    { printed: "0.005 seconds", seconds: 0.005 },
    { printed: "6 minutes", seconds: 6 * MINUTE },
  ),
  attacker(
    "Intelligence agency",
    300_000_000,
    { printed: "0.002 seconds", seconds: 0.002 },
    { printed: "12 seconds", seconds: 12 },
  ),
];

export const KEY_SEARCH_REMARK =
  "The report heads its second column 50 bits, but the times are for 56: 12 minutes × 2¹⁶ is " +
  "546 days. Its 0.002 seconds does not fit the 12 seconds beside it.";
