#ifndef RC4_H
#define RC4_H

#include "cipher.h"

typedef struct {
    uint8_t s[256];
} rc4_keys;

extern const cipher_desc rc4_textbook;

#endif
