/*
 * Serpent's rounds, on whatever the including file calls a `word`. They use only logic, shifts and
 * fixed rotations, so the same lines serve one block in four words and four blocks in four vectors.
 */
#include "ciphers/serpent.h"
#include "circuits/serpent.h"

INLINE word rotate(word x, int left)
{
    return x << left | x >> (32 - left);
}

INLINE void mix(word x[4])
{
    x[0] = rotate(x[0], 13);
    x[2] = rotate(x[2], 3);
    x[1] = rotate(x[1] ^ x[0] ^ x[2], 1);
    x[3] = rotate(x[3] ^ x[2] ^ x[0] << 3, 7);
    x[0] = rotate(x[0] ^ x[1] ^ x[3], 5);
    x[2] = rotate(x[2] ^ x[3] ^ x[1] << 7, 22);
}

INLINE void unmix(word x[4])
{
    x[2] = rotate(x[2], 32 - 22) ^ x[3] ^ x[1] << 7;
    x[0] = rotate(x[0], 32 - 5) ^ x[1] ^ x[3];
    x[3] = rotate(x[3], 32 - 7) ^ x[2] ^ x[0] << 3;
    x[1] = rotate(x[1], 32 - 1) ^ x[0] ^ x[2];
    x[2] = rotate(x[2], 32 - 3);
    x[0] = rotate(x[0], 32 - 13);
}

/* `box` must be a constant, so that only its circuit is left. */
INLINE void substitute(word x[4], int box, bool undo)
{
    switch (box) {
    case 0:
        undo ? inverse_s0(x) : s0(x);
        break;
    case 1:
        undo ? inverse_s1(x) : s1(x);
        break;
    case 2:
        undo ? inverse_s2(x) : s2(x);
        break;
    case 3:
        undo ? inverse_s3(x) : s3(x);
        break;
    case 4:
        undo ? inverse_s4(x) : s4(x);
        break;
    case 5:
        undo ? inverse_s5(x) : s5(x);
        break;
    case 6:
        undo ? inverse_s6(x) : s6(x);
        break;
    case 7:
        undo ? inverse_s7(x) : s7(x);
        break;
    }
}

INLINE void add_key(word x[4], const uint32_t key[4])
{
    UNROLLED_FOR (int i = 0; i < 4; i++)
        x[i] ^= key[i];
}

INLINE void encrypt_words(word x[4], const serpent_keys *keys)
{
    ROLLED_FOR (int n = 0; n < SERPENT_ROUNDS; n += 8) {
        UNROLLED_FOR (int box = 0; box < 8; box++) {
            add_key(x, keys->k[n + box]);
            substitute(x, box, false);
            if (box < 7 || n + 8 < SERPENT_ROUNDS)
                mix(x);
        }
    }
    add_key(x, keys->k[SERPENT_ROUNDS]);
}

INLINE void decrypt_words(word x[4], const serpent_keys *keys)
{
    add_key(x, keys->k[SERPENT_ROUNDS]);
    ROLLED_FOR (int n = SERPENT_ROUNDS - 8; n >= 0; n -= 8) {
        UNROLLED_FOR (int box = 7; box >= 0; box--) {
            if (box < 7 || n + 8 < SERPENT_ROUNDS)
                unmix(x);
            substitute(x, box, true);
            add_key(x, keys->k[n + box]);
        }
    }
}

/* In serpent_lanes.c. */
void serpent_lanes(const void *keys, uint8_t *blocks, size_t batches, bool decrypt);
