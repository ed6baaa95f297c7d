/* What the AES finalists share: a block of four little-endian words. */
#ifndef WORDS_H
#define WORDS_H

#include "cipher.h"
#include "trace.h"

/* Word `index` of a key, as if the key were followed by zeros. */
static inline uint32_t key_word(const uint8_t *key, size_t key_size, size_t index)
{
    uint8_t bytes[4] = {0};
    for (size_t i = 0; i < 4 && 4 * index + i < key_size; i++)
        bytes[i] = key[4 * index + i];
    return load32_le(bytes);
}

static inline void load_words(uint32_t words[4], const uint8_t block[16])
{
    TRACE_BYTES(block, 16, "input = argument()");
    for (int i = 0; i < 4; i++) {
        words[i] = load32_le(block + 4 * i);
        TRACE_WORD(words[i], "in%d = slice_le<%d>(input)", i, 32 * i);
    }
}

/* The trace knows these four words as out0 to out3. */
static inline void store_words(uint8_t block[16], const uint32_t words[4])
{
    for (int i = 0; i < 4; i++)
        store32_le(block + 4 * i, words[i]);
    TRACE_BYTES(block, 16, "output := join_le(out0, out1, out2, out3)");
}

#endif
