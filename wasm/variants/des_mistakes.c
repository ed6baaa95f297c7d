/* What the student is told about each mistake in DES. */
#include "des_mistakes.h"
#include "export.h"
#include "variants.h"

static const char S_BOX_RULE[] =
    "Of an S-box's six bits, the first and the last are the row, and the middle four the column.";
static const char SHIFT_RULE[] = "C and D each rotate left from where they were: by 1 in rounds 1, "
                                 "2, 9 and 16, and by 2 in the others.";
static const char IP_RULE[] =
    "IP, which starts 58 50 42, comes first, and its inverse FP, which starts 40 8 48, comes last.";
static const char TABLE_RULE[] =
    "The tables count bits from 1 at the left, so subtract 1 to index an array.";

static const mistake_desc mistakes[] = {
    [NO_FINAL_SWAP] = {"The final swap is missing",
                       "FP takes R16 and then L16: the last round's swap is undone."},
    [ROW_FROM_FIRST_BITS] = {"The S-box row and column are misread: the row is the first two bits",
                             S_BOX_RULE},
    [ROW_FROM_LAST_BITS] = {"The S-box row and column are misread: the row is the last two bits",
                            S_BOX_RULE},
    [ROW_BITS_EXCHANGED] = {"The S-box row is misread: its two bits are exchanged", S_BOX_RULE},
    [ROW_AND_COLUMN_EXCHANGED] =
        {"The S-box row and column are exchanged",
         "An S-box has 4 rows of 16, so an entry is at 16 × row + column."},
    [ONE_S_BOX] = {"S1 is used for all eight S-boxes", "Each group of six bits has its own S-box."},
    [SHIFTS_ALL_ONE] = {"The shift schedule is wrong: every round rotates by 1", SHIFT_RULE},
    [SHIFTS_ALL_TWO] = {"The shift schedule is wrong: every round rotates by 2", SHIFT_RULE},
    [SHIFTS_EXCHANGED] = {"The shift schedule is wrong: its ones and twos are exchanged",
                          SHIFT_RULE},
    [SHIFTS_EARLY] = {"The shift schedule is off by one: each round takes the next round's shift",
                      SHIFT_RULE},
    [SHIFTS_LATE] = {"The shift schedule is off by one: each round takes the last round's shift",
                     SHIFT_RULE},
    [SHIFT_9_IS_TWO] = {"The shift schedule is wrong: round 9 rotates by 2", SHIFT_RULE},
    [SHIFT_16_IS_TWO] = {"The shift schedule is wrong: round 16 rotates by 2", SHIFT_RULE},
    [SHIFTS_FROM_START] = {"Every round rotates C0 and D0, so the shifts do not add up",
                           SHIFT_RULE},
    [ROTATES_RIGHT] = {"C and D rotate right", SHIFT_RULE},
    [SHIFTS_OUT] = {"C and D are shifted, and not rotated",
                    "The bits that leave on the left come back on the right."},
    [ROTATES_TOGETHER] = {"C and D rotate as one 56-bit value", SHIFT_RULE},
    [IP_AND_FP_EXCHANGED] = {"IP and FP are exchanged", IP_RULE},
    [IP_TWICE] = {"IP is used in place of FP", IP_RULE},
    [NO_IP_OR_FP] = {"IP and FP are both missing", IP_RULE},
    [NO_IP] = {"IP is missing", IP_RULE},
    [NO_FP] = {"FP is missing", IP_RULE},
    [FROM_ZERO] = {"The tables are read as 0-based, and wrap round at the end", TABLE_RULE},
    [FROM_ZERO_PAST_END] = {"The tables are read as 0-based, with a zero past the end", TABLE_RULE},
    [IP_FROM_ZERO] = {"IP is read as 0-based", TABLE_RULE},
    [FP_FROM_ZERO] = {"FP is read as 0-based", TABLE_RULE},
    [E_FROM_ZERO] = {"E is read as 0-based", TABLE_RULE},
    [P_FROM_ZERO] = {"P is read as 0-based", TABLE_RULE},
    [PC1_FROM_ZERO] = {"PC-1 is read as 0-based", TABLE_RULE},
    [PC2_FROM_ZERO] = {"PC-2 is read as 0-based", TABLE_RULE},
    [FROM_THE_RIGHT] = {"The tables' bits are counted from the right",
                        "Bit 1 is the leftmost: the top bit of the first byte."},
    [KEYS_REVERSED] = {"The subkeys are used in reverse order",
                       "Encryption uses K1 to K16, and decryption K16 to K1."},
    [ONE_KEY] = {"Every round uses the same subkey", "Each round has its own."},
    [NO_P] = {"The permutation P is missing",
              "The S-boxes' 32 bits go through P before they are xored into the left half."},
    [P_BACKWARDS] =
        {"The permutation P is applied backwards",
         "Entry i of a table says where output bit i comes from, not where input bit i goes."},
    [HALVES_EXCHANGED] = {"L0 and R0 are exchanged", "L0 is the first 32 bits after IP."},
    [NO_SWAPS] = {"The halves are not swapped between rounds",
                  "The new L is the old R, and the new R is the old L xor f."},
    [LEFT_OVERWRITTEN] = {"L is overwritten before it is xored with f",
                          "Keep the old L until the new R has been computed."},
    [ONE_ROUND_SHORT] = {"There are only fifteen rounds", "DES has sixteen."},
    [SAME_WAY_THRICE] = {"Triple DES runs all three passes the same way",
                         "The middle pass runs the other way: encrypt, decrypt, encrypt."},
    [PASS_KEYS_REVERSED] = {"Triple DES takes its three keys in reverse order",
                            "Encryption starts with key 1, and decryption with key 3."},
};

EXPORT const mistake_desc *des_mistake_at(size_t mistake)
{
    return mistake < COUNT(mistakes) ? &mistakes[mistake] : NULL;
}
