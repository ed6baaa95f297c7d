/* The ways in which a tuned cipher can take independent blocks. See docs/fast-cores.md. */
#ifndef FAST_PATHS_H
#define FAST_PATHS_H

#include "ciphers/cipher.h"
#include "machine.h"

enum { MAX_CHANNELS = 4 };

/* A cipher's paths go from one block at a time to the most, and end with one that has no kind. */
typedef struct cipher_path {
    /* "interleaved": a block to a set of registers. "lanes": to a lane. "bitsliced": to a bit. */
    const char *kind;
    size_t width; /* Blocks in a batch. */
    void (*run)(const void *keys, uint8_t *blocks, size_t batches, bool decrypt);
} cipher_path;

/* Returns a stand-in for `cipher` that uses `path` for every whole batch. Only one exists. */
const cipher_desc *path_hold(const cipher_desc *cipher, const cipher_path *path);

/* Runs as many whole batches of `path` as `count` blocks hold, and moves past them. */
INLINE void take_batches(const cipher_path *path, size_t block_size, const void *keys,
                         uint8_t **blocks, size_t *count, bool decrypt)
{
    size_t batches = *count / path->width;
    if (batches > 0)
        path->run(keys, *blocks, batches, decrypt);
    *blocks += batches * path->width * block_size;
    *count -= batches * path->width;
}

/* Opens a loop over the `channels` blocks in flight. Unrolled, it gives each its own registers. */
#define EACH_CHANNEL(c) UNROLLED_FOR (int c = 0; c < channels; c++)

#define INTERLEAVED_PATH(crypt, block_size, channels)                                              \
    static void interleaved_##channels(const void *keys, uint8_t *blocks, size_t batches,          \
                                       bool decrypt)                                               \
    {                                                                                              \
        if (decrypt)                                                                               \
            ROLLED_FOR (; batches > 0; batches--, blocks += channels * block_size)                 \
                crypt(keys, blocks, channels, true);                                               \
        else                                                                                       \
            ROLLED_FOR (; batches > 0; batches--, blocks += channels * block_size)                 \
                crypt(keys, blocks, channels, false);                                              \
    }

/* Compiles crypt(keys, blocks, channels, decrypt) for one to four channels: INTERLEAVED's rows. */
#define DEFINE_INTERLEAVED(crypt, block_size)                                                      \
    INTERLEAVED_PATH(crypt, block_size, 1)                                                         \
    INTERLEAVED_PATH(crypt, block_size, 2)                                                         \
    INTERLEAVED_PATH(crypt, block_size, 3)                                                         \
    INTERLEAVED_PATH(crypt, block_size, 4)

/* clang-format off */
#define INTERLEAVED                                                                                \
    {"interleaved", 1, interleaved_1}, {"interleaved", 2, interleaved_2},                          \
    {"interleaved", 3, interleaved_3}, {"interleaved", 4, interleaved_4}
/* clang-format on */

/*
 * Defines a descriptor's three functions from `paths`. Blocks go to the path numbered `widest`,
 * what does not fill one of its batches to the path `narrower`, and the last few go singly. So a
 * short message never pays for a batch that it cannot fill.
 */
#define DEFINE_ENTRY_POINTS(block_size, widest, narrower)                                          \
    static void encrypt(const void *keys, uint8_t *block)                                          \
    {                                                                                              \
        paths[0].run(keys, block, 1, false);                                                       \
    }                                                                                              \
    static void decrypt(const void *keys, uint8_t *block)                                          \
    {                                                                                              \
        paths[0].run(keys, block, 1, true);                                                        \
    }                                                                                              \
    static void crypt_blocks(const void *keys, uint8_t *blocks, size_t count, bool decrypt)        \
    {                                                                                              \
        take_batches(&paths[widest], block_size, keys, &blocks, &count, decrypt);                  \
        take_batches(&paths[narrower], block_size, keys, &blocks, &count, decrypt);                \
        take_batches(&paths[0], block_size, keys, &blocks, &count, decrypt);                       \
    }

/* Places in a list that starts with INTERLEAVED. */
enum { ONE_CHANNEL, TWO_CHANNELS, THREE_CHANNELS, FOUR_CHANNELS, BITSLICED };

#define TUNED_FORM                                                                                 \
    .form = "tuned", .encrypt = encrypt, .decrypt = decrypt, .crypt_blocks = crypt_blocks,         \
    .paths = paths

#endif
