/* What the tuned modes share. */
#ifndef FAST_CHUNKS_H
#define FAST_CHUNKS_H

#include "hooks.h"
#include "machine.h"

/*
 * A mode hands the cipher this many bytes at a time: a whole number of every path's batches, and
 * few enough to be in the first-level cache still when the mode comes back to them.
 */
enum { CHUNK_SIZE = 6 * 1024 };

INLINE size_t at_most(size_t size, size_t limit)
{
    return size < limit ? size : limit;
}

/* Calls function(job, n, ...) with the block size n as a constant, so that its copies are moves. */
#define WITH_BLOCK_SIZE(function, job, ...)                                                        \
    ((job)->cipher->block_size == 16 ? function(job, 16, __VA_ARGS__)                              \
                                     : function(job, 8, __VA_ARGS__))

INLINE void xor_into(uint8_t *data, const uint8_t *pad, size_t size)
{
    size_t i = 0;
    for (; i + 16 <= size; i += 16)
        store128(data + i, load128(data + i) ^ load128(pad + i));
    ROLLED_FOR (; i < size; i++)
        data[i] ^= pad[i];
}

#endif
