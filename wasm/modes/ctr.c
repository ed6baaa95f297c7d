/* Counter mode (SP 800-38A, 6.5): the pad is the encryption of IV, IV + 1, IV + 2, ... */
#include "mode.h"
#include "trace.h"
#include <string.h>

/* The whole block is one big-endian number, and all ones wraps to zero. */
static void increment(uint8_t *counter, size_t size)
{
    while (size > 0 && ++counter[size - 1] == 0)
        size--;
}

static void run(const mode_job *job, bool decrypt)
{
    size_t n = job->cipher->block_size;
    uint8_t counter[MAX_BLOCK_SIZE], pad[MAX_BLOCK_SIZE];
    memcpy(counter, job->iv, n);
    TRACE_BYTES(counter, n, "I1 = input()");

    int count = mode_block_count(job, job->size);
    for (int i = 1; i <= count; i++) {
        TRACE_ROUND(i);
        if (i > 1) {
            increment(counter, n);
            TRACE_BYTES(counter, n, "I%d = increment(I%d)", i, i - 1);
        }
        memcpy(pad, counter, n);
        job->cipher->encrypt(job->keys, pad);
        TRACE_BYTES(pad, n, "O%d = encrypt(I%d)", i, i);
        mode_piece block = mode_take_block(job, i, decrypt);
        xor_bytes(block.bytes, block.bytes, pad, block.size);
        TRACE_BYTES(block.bytes, block.size, "%s%d = xor(%s%d, O%d)", OUT, i, IN, i, i);
    }
}

const mode_desc ctr_mode = {.name = "ctr", .iv = IV_ONE_BLOCK, .run = run};
