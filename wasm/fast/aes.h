/* What the two tuned files of AES share. Both use the keys of ciphers/aes.h. */
#ifndef FAST_AES_H
#define FAST_AES_H

#include "ciphers/aes.h"

enum { AES_SLICED_BLOCKS = 8 };

void aes_bitsliced(const void *keys, uint8_t *blocks, size_t batches, bool decrypt);

#endif
