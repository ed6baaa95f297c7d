/* Counter mode (SP 800-38A, 6.5): the pad is the encryption of IV, IV + 1, IV + 2, ... */
#include "mode.h"
#include "trace.h"
#include <string.h>

/*
 * Usually the whole block is one big-endian number. Some protocols count in its last few bytes
 * only, and some lowest byte first. All ones wraps to zero, and never carries into the rest.
 */
static void increment(const mode_job *job, uint8_t *block, int i)
{
    (void)i; /* Only the trace uses it. */
    size_t n = job->cipher->block_size, size = job->counter_size ? job->counter_size : n;
    for (size_t place = 0; place < size; place++)
        if (++block[job->counter_is_little_endian ? n - size + place : n - 1 - place] != 0)
            break;
    /* The trace has an operation only for the usual counter. */
    TRACE_BYTES(block, n, "I%d = %s(I%d)", i,
                size == n && !job->counter_is_little_endian ? "increment" : "omitted", i - 1);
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
        if (i > 1)
            increment(job, counter, i);
        memcpy(pad, counter, n);
        job->cipher->encrypt(job->keys, pad);
        TRACE_BYTES(pad, n, "O%d = encrypt(I%d)", i, i);
        mode_piece block = mode_take_block(job, i, decrypt);
        xor_bytes(block.bytes, block.bytes, pad, block.size);
        TRACE_BYTES(block.bytes, block.size, "%s%d = xor(%s%d, O%d)", OUT, i, IN, i, i);
    }
}

const mode_desc ctr_mode = {.name = "ctr", .iv = IV_ONE_BLOCK, .run = run};
