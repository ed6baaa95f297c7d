/* What is worth telling the user about a DES key. None of it stops the key from working. */
#include "des.h"
#include "export.h"

typedef enum { DES_KEY_ORDINARY, DES_KEY_WEAK, DES_KEY_SEMI_WEAK } des_key_class;

/* True if rotating the 28-bit half by `places` leaves it as it was. */
static bool repeats(uint64_t half, int places)
{
    return ((half << places | half >> (28 - places)) & 0x0fffffff) == half;
}

/* If rotation never changes C and D there is one round key; if they alternate there are two. */
EXPORT des_key_class des_classify_key(const uint8_t key[8])
{
    uint64_t both = PERMUTE(load64_be(key), 64, DES_PC1);
    uint64_t c = both >> 28, d = both & 0x0fffffff;
    if (repeats(c, 1) && repeats(d, 1))
        return DES_KEY_WEAK;
    return repeats(c, 2) && repeats(d, 2) ? DES_KEY_SEMI_WEAK : DES_KEY_ORDINARY;
}

/* The standard asks for an odd number of ones in each byte of a key. */
EXPORT bool des_parity_is_odd(uint8_t byte)
{
    return __builtin_parity(byte);
}

/* True if the keys differ in nothing but their parity bits. */
EXPORT bool des_keys_are_equivalent(const uint8_t a[8], const uint8_t b[8])
{
    return PERMUTE(load64_be(a) ^ load64_be(b), 64, DES_PC1) == 0;
}
