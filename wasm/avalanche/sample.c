/* Counts which state bits change when each input bit is flipped. It reads the ciphers' own trace
 * points, so it works for any cipher, but only in the traced build. */
#include "trace.h"

#ifdef CIPHER_TRACE

#include "ciphers/cipher.h"
#include "export.h"
#include <string.h>

enum { TAPE_CAPACITY = 1024 };

/* Every state of one encryption, end to end. */
typedef struct {
    uint8_t bytes[TAPE_CAPACITY];
    size_t length;
} tape;

static tape current;

static void append(const uint8_t *state, size_t size)
{
    if (current.length + size > TAPE_CAPACITY)
        __builtin_trap();
    memcpy(current.bytes + current.length, state, size);
    current.length += size;
}

static void encrypt_onto_tape(const cipher_desc *cipher, const void *keys, const uint8_t *input,
                              size_t size)
{
    uint8_t block[MAX_BLOCK_SIZE];
    memcpy(block, input, size);
    current.length = 0;
    trace_tap(append);
    if (cipher->stream)
        cipher->stream(keys, block, size, false);
    else
        cipher->encrypt(keys, block);
    trace_tap(NULL);
}

/*
 * One sample. `counts` has a row for each bit of the key or the block, and in it a count for each
 * bit of the tape. `keys` is room for a key schedule. `key` and `block` end as they began.
 */
EXPORT void avalanche_sample(const cipher_desc *cipher, void *keys, uint8_t *key, size_t key_size,
                             uint8_t *block, size_t block_size, bool flips_key, uint32_t *counts)
{
    cipher->set_key(keys, key, key_size);
    encrypt_onto_tape(cipher, keys, block, block_size);
    const tape original = current;

    uint8_t *flipped = flips_key ? key : block;
    for (size_t bit = 0; bit < 8 * (flips_key ? key_size : block_size); bit++) {
        uint8_t mask = 0x80 >> bit % 8;
        flipped[bit / 8] ^= mask;
        if (flips_key)
            cipher->set_key(keys, key, key_size);
        encrypt_onto_tape(cipher, keys, block, block_size);
        flipped[bit / 8] ^= mask;

        for (size_t i = 0; i < original.length; i++) {
            unsigned changed = original.bytes[i] ^ current.bytes[i];
            for (int place = 7; place >= 0; place--)
                *counts++ += changed >> place & 1;
        }
    }
}

#endif
