/* What the student is told about each mistake in AES. */
#include "aes_mistakes.h"
#include "export.h"
#include "variants.h"

static const char BY_COLUMNS[] =
    "Bytes fill the state column by column: byte k is row k mod 4 of column k div 4.";
static const char RCON_RULE[] = "Rcon is 01, 02, 04, … 80, 1b, 36, in the first byte of the word, "
                                "and word i takes number i / Nk, counted from 1.";
static const char XTIME_RULE[] =
    "To double a byte, shift it left, and xor in 1b if its top bit was set before the shift.";
static const char MIX_RULE[] = "Each new column is the matrix, whose first row is 02 03 01 01 (0e "
                               "0b 0d 09 for the inverse), times the old column.";
static const char SHIFT_RULE[] =
    "ShiftRows turns row r left by r places, and InvShiftRows turns it right.";
static const char WORD_RULE[] =
    "Once in Nk words, rotate the word left by one byte, then pass each byte through the S-box.";

static const mistake_desc mistakes[] = {
    [ALL_BY_ROWS] = {"The state is transposed: the block and the round keys fill it by rows",
                     BY_COLUMNS},
    [BLOCK_BY_ROWS] = {"The state is transposed: the block fills it, and is read out, by rows",
                       BY_COLUMNS},
    [BLOCK_AND_KEY_BY_ROWS] = {"The state is transposed, and so is the key before it is expanded",
                               BY_COLUMNS},
    [INPUT_BY_ROWS] = {"The state is transposed on the way in: the block fills it by rows",
                       BY_COLUMNS},
    [OUTPUT_BY_ROWS] = {"The state is transposed on the way out: it is read by rows", BY_COLUMNS},
    [ROUND_KEYS_BY_ROWS] = {"The round keys are transposed",
                            "Each word of a round key is xored into a column, not a row."},
    [KEY_BY_ROWS] = {"The key is transposed before it is expanded",
                     "The key's first four bytes are word 0, which is a column."},
    [ROWS_WRONG_WAY] = {"ShiftRows turns the rows the wrong way", SHIFT_RULE},
    [SHIFTS_COLUMNS] = {"ShiftRows turns the columns in place of the rows",
                        "A row is bytes r, r + 4, r + 8 and r + 12 of the block."},
    [NO_SHIFT] = {"ShiftRows is missing, or its result is not kept", SHIFT_RULE},
    [MIX_IN_LAST_ROUND] = {"MixColumns runs in the last round too",
                           "The last round has no MixColumns, and no InvMixColumns."},
    [NO_MIX] = {"MixColumns is missing, or its result is not kept",
                "Every round but the last has it."},
    [MIXES_ROWS] = {"MixColumns mixes the rows in place of the columns",
                    "A column is four bytes that follow each other in the block."},
    [MATRIX_TRANSPOSED] = {"MixColumns' matrix is transposed", MIX_RULE},
    [OTHER_MATRIX] = {"MixColumns uses the matrix of the other direction", MIX_RULE},
    [MIXES_IN_PLACE] = {"MixColumns overwrites a column while it is still reading it",
                        "Copy the column first: all four new bytes come from the four old ones."},
    [NO_REDUCTION] = {"xtime has no reduction: the bit that falls off the top is dropped",
                      XTIME_RULE},
    [NO_REDUCTION_ANYWHERE] = {"xtime has no reduction, in MixColumns or in Rcon", XTIME_RULE},
    [REDUCES_ALWAYS] = {"xtime always xors in 1b", XTIME_RULE},
    [REDUCES_LATE] = {"xtime tests the top bit after the shift", XTIME_RULE},
    [MULTIPLIES_INTEGERS] = {"MixColumns multiplies bytes as integers",
                             "The products are in GF(256): 3 times b is xtime(b) xor b."},
    [MIX_BEFORE_KEY] =
        {"MixColumns and AddRoundKey are in the wrong order",
         "Encryption mixes and then adds the key. Decryption adds the key and then unmixes."},
    [NIBBLES_EXCHANGED] =
        {"The S-box's row and column are exchanged",
         "The high four bits of a byte choose the row, and the low four the column."},
    [OTHER_S_BOX] =
        {"SubBytes uses the S-box of the other direction",
         "Encryption uses the S-box, which starts 63 7c, and decryption its inverse, 52 09."},
    [RCON_AHEAD] = {"Rcon is off by one: it starts at 02", RCON_RULE},
    [RCON_BEHIND] = {"Rcon is off by one: it starts at 8d", RCON_RULE},
    [RCON_FROM_ZERO] = {"Rcon is off by one: it starts at 00", RCON_RULE},
    [RCON_OVERFLOWS] = {"Rcon is doubled with no reduction, so it is 00 after 80", RCON_RULE},
    [RCON_STUCK] = {"Rcon is always 01", RCON_RULE},
    [RCON_IN_LAST_BYTE] = {"Rcon is xored into the last byte of the word", RCON_RULE},
    [NO_RCON] = {"Rcon is missing", RCON_RULE},
    [ROTATES_RIGHT] = {"RotWord rotates the wrong way", WORD_RULE},
    [NO_ROT_WORD] = {"RotWord is missing", WORD_RULE},
    [NO_SUB_WORD] = {"SubWord is missing from the key expansion", WORD_RULE},
    [INVERSE_SUB_WORD] = {"The key expansion uses the inverse S-box",
                          "The key is expanded with the ordinary S-box in both directions."},
    [NO_EXTRA_SUB_WORD] = {"AES-256's extra SubWord is missing",
                           "With a 256-bit key, word i also takes SubWord when i mod 8 is 4."},
    [EXTRA_SUB_WORD_IN_192] = {"AES-256's extra SubWord is applied to a 192-bit key",
                               "Only a 256-bit key has it."},
    [NO_FIRST_KEY] = {"The first AddRoundKey is missing",
                      "A round key is xored in before round 1."},
    [NO_LAST_KEY] = {"The last AddRoundKey is missing",
                     "The last round ends with AddRoundKey, like the others."},
    [KEYS_BEHIND] = {"Each round uses the round key of the round before",
                     "The first round key is used before round 1, and only there."},
    [KEYS_REVERSED] = {"The round keys are used in reverse order",
                       "Encryption uses them first to last, and decryption last to first."},
    [TEN_ROUNDS] = {"There are ten rounds whatever the key's size",
                    "A 192-bit key takes 12 rounds, and a 256-bit key 14."},
    [ONE_ROUND_SHORT] = {"There is one round too few",
                         "Counting the last, there are 10, 12 or 14 rounds."},
};

EXPORT const mistake_desc *aes_mistake_at(size_t mistake)
{
    return mistake < COUNT(mistakes) ? &mistakes[mistake] : NULL;
}
