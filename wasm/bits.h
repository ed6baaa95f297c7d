/* Words and byte strings. */
#ifndef BITS_H
#define BITS_H

#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static inline uint32_t load32_be(const uint8_t bytes[4])
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline void store32_be(uint8_t bytes[4], uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> (24 - 8 * i));
}

static inline uint32_t load32_le(const uint8_t bytes[4])
{
    return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[1] << 8 | bytes[0];
}

static inline void store32_le(uint8_t bytes[4], uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

/* Hex digit `index` of sixteen, counted from the left: a table of nibbles as a paper prints it. */
static inline uint8_t nibble(uint64_t digits, unsigned index)
{
    return digits >> (60 - 4 * index) & 15;
}

static inline uint64_t load64_be(const uint8_t bytes[8])
{
    return (uint64_t)load32_be(bytes) << 32 | load32_be(bytes + 4);
}

static inline void store64_be(uint8_t bytes[8], uint64_t word)
{
    store32_be(bytes, (uint32_t)(word >> 32));
    store32_be(bytes + 4, (uint32_t)word);
}

static inline uint32_t rotl32(uint32_t word, int places)
{
    return word << (places & 31) | word >> (-places & 31);
}

static inline uint32_t rotr32(uint32_t word, int places)
{
    return rotl32(word, -places);
}

/* `out` may be `a` or `b`. */
static inline void xor_bytes(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t size)
{
    for (size_t i = 0; i < size; i++)
        out[i] = a[i] ^ b[i];
}

#endif
