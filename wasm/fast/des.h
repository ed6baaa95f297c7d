/* What the two tuned files of DES share. */
#ifndef FAST_DES_H
#define FAST_DES_H

#include "ciphers/des.h"

enum { DES_SLICED_BLOCKS = 128 };

/*
 * DES is one pass of sixteen rounds, and 3DES three with the middle one's keys reversed. Either
 * decrypts by reading the whole list backwards. A round key has six bits in each of its bytes.
 */
typedef struct {
    uint64_t round_key[3 * DES_ROUNDS];
    int rounds;
} tuned_des_keys;

/* The byte of a round key, or of an expanded half, that feeds S-box `box`, counted from 0. */
static inline int des_byte_for(int box)
{
    return (box % 2 ? 3 : 7) - box / 2;
}

void des_bitsliced(const void *keys, uint8_t *blocks, size_t batches, bool decrypt);

#endif
