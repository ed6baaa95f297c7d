/* Output feedback (SP 800-38A, 6.4): the IV, encrypted again and again, is the pad. */
#include "mode.h"
#include "trace.h"
#include <string.h>

static void run(const mode_job *job, bool decrypt)
{
    size_t n = job->cipher->block_size;
    uint8_t pad[MAX_BLOCK_SIZE];
    memcpy(pad, job->iv, n);
    TRACE_BYTES(pad, n, "I1 = input()");

    int count = mode_block_count(job, job->size);
    for (int i = 1; i <= count; i++) {
        TRACE_ROUND(i);
        if (i > 1)
            TRACE_BYTES(pad, n, "I%d = copy(O%d)", i, i - 1);
        job->cipher->encrypt(job->keys, pad);
        TRACE_BYTES(pad, n, "O%d = encrypt(I%d)", i, i);
        mode_piece block = mode_take_block(job, i, decrypt);
        xor_bytes(block.bytes, block.bytes, pad, block.size);
        TRACE_BYTES(block.bytes, block.size, "%s%d = xor(%s%d, O%d)", OUT, i, IN, i, i);
    }
}

const mode_desc ofb_mode = {.name = "ofb", .iv = IV_ONE_BLOCK, .run = run};
