/*
 * Words and 128-bit vectors as the processor has them. The vectors are the compiler's own, so the
 * same C becomes wasm SIMD in the browser and runs natively under the sanitizers.
 */
#ifndef FAST_MACHINE_H
#define FAST_MACHINE_H

#include "bits.h"
#include <stdbool.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "fast/ is little-endian, as wasm is");

/* For a function that is only fast once its caller's constants are folded into it. */
#define INLINE static inline __attribute__((always_inline))

#ifdef __clang__
/* An array can live in registers only if every loop over it is unrolled. */
#define UNROLLED_FOR _Pragma("clang loop unroll(full)") for
/* A short loop keeps the blocks' operations side by side, where unrolling lets them drift apart. */
#define ROLLED_FOR _Pragma("clang loop unroll(disable)") for
#else
#define UNROLLED_FOR for
#define ROLLED_FOR for
#endif

typedef uint8_t u8x16 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));

#define SHUFFLE __builtin_shufflevector

INLINE uint32_t load32(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, 4);
    return word;
}

INLINE void store32(uint8_t *bytes, uint32_t word)
{
    memcpy(bytes, &word, 4);
}

/* wasm has no instruction for this, and the compiler's own takes more steps. */
INLINE uint32_t reverse_bytes(uint32_t word)
{
    return rotl32(word & 0xff00ff00, 8) | rotr32(word & 0x00ff00ff, 8);
}

/* Byte `place` of a word, 0 being the lowest. */
INLINE uint32_t byte_of(uint32_t word, int place)
{
    return word >> 8 * place & 255;
}

INLINE u32x4 load128(const void *bytes)
{
    u32x4 vector;
    memcpy(&vector, bytes, 16);
    return vector;
}

INLINE void store128(void *bytes, u32x4 vector)
{
    memcpy(bytes, &vector, 16);
}

INLINE u32x4 splat(uint32_t word)
{
    return (u32x4){word, word, word, word};
}

/* A block of `size` bytes, 8 or 16, in the low end of a vector. */
INLINE u32x4 load_block(const uint8_t *bytes, size_t size)
{
    uint64_t low;
    memcpy(&low, bytes, 8);
    return size == 16 ? load128(bytes) : (u32x4)(u64x2){low, 0};
}

INLINE void store_block(uint8_t *bytes, u32x4 block, size_t size)
{
    uint64_t low = ((u64x2)block)[0];
    if (size == 16)
        store128(bytes, block);
    else
        memcpy(bytes, &low, 8);
}

/* Exchanges the bits of b under `mask` with the bits of a that lie `distance` places higher. */
#define EXCHANGE(a, b, distance, mask)                                                             \
    do {                                                                                           \
        __typeof__(a) difference = ((a) >> (distance) ^ (b)) & (mask);                             \
        (a) ^= difference << (distance);                                                           \
        (b) ^= difference;                                                                         \
    } while (0)

/* In every byte position at once: bit j of vector i trades places with bit i of vector j. */
INLINE void transpose_bits(u32x4 x[8])
{
    const uint32_t masks[3] = {0x55555555, 0x33333333, 0x0f0f0f0f};
    UNROLLED_FOR (int level = 0; level < 3; level++) {
        int distance = 1 << level;
        UNROLLED_FOR (int i = 0; i < 8; i++)
            if (!(i & distance))
                EXCHANGE(x[i], x[i + distance], distance, masks[level]);
    }
}

#endif
