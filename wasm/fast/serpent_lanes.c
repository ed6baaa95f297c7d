/* Serpent on four blocks at once: vector i holds word i of each. */
#include "machine.h"

typedef u32x4 word;
#include "serpent_rounds.h"

INLINE void transpose_words(word x[4])
{
    word low01 = SHUFFLE(x[0], x[1], 0, 4, 1, 5), high01 = SHUFFLE(x[0], x[1], 2, 6, 3, 7);
    word low23 = SHUFFLE(x[2], x[3], 0, 4, 1, 5), high23 = SHUFFLE(x[2], x[3], 2, 6, 3, 7);
    x[0] = SHUFFLE(low01, low23, 0, 1, 4, 5);
    x[1] = SHUFFLE(low01, low23, 2, 3, 6, 7);
    x[2] = SHUFFLE(high01, high23, 0, 1, 4, 5);
    x[3] = SHUFFLE(high01, high23, 2, 3, 6, 7);
}

void serpent_lanes(const void *keys, uint8_t *blocks, size_t batches, bool decrypt)
{
    for (; batches > 0; batches--, blocks += 4 * 16) {
        word x[4];
        UNROLLED_FOR (int i = 0; i < 4; i++)
            x[i] = load128(blocks + 16 * i);
        transpose_words(x);
        if (decrypt)
            decrypt_words(x, keys);
        else
            encrypt_words(x, keys);
        transpose_words(x);
        UNROLLED_FOR (int i = 0; i < 4; i++)
            store128(blocks + 16 * i, x[i]);
    }
}
