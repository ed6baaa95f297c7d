#ifndef RC6_H
#define RC6_H

#include "cipher.h"

enum { RC6_ROUNDS = 20, RC6_KEY_WORDS = 2 * RC6_ROUNDS + 4 };

typedef struct {
    uint32_t s[RC6_KEY_WORDS];
} rc6_keys;

extern const cipher_desc rc6_textbook;
void rc6_set_key(void *keys, const uint8_t *key, size_t key_size);

#endif
