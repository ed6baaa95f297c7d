/*
 * Cipher feedback (SP 800-38A, 6.3). The cipher's input is the latest block's worth of ciphertext,
 * and its output is a pad for the next segment of the message: a block, a byte or a bit.
 */
#include "mode.h"
#include "trace.h"
#include <limits.h>
#include <string.h>

static void start(const mode_job *job, uint8_t *input)
{
    memcpy(input, job->iv, job->iv_size);
    TRACE_BYTES(input, job->iv_size, "I1 = input()");
}

static void make_pad(const mode_job *job, int i, uint8_t *pad, const uint8_t *input)
{
    (void)i; /* Only the trace uses it. */
    memcpy(pad, input, job->iv_size);
    job->cipher->encrypt(job->keys, pad);
    TRACE_BYTES(pad, job->iv_size, "O%d = encrypt(I%d)", i, i);
}

static void run_blocks(const mode_job *job, bool decrypt)
{
    uint8_t input[MAX_BLOCK_SIZE], pad[MAX_BLOCK_SIZE];
    start(job, input);
    int count = mode_block_count(job, job->size);
    for (int i = 1; i <= count; i++) {
        TRACE_ROUND(i);
        if (i > 1)
            TRACE_BYTES(input, job->iv_size, "I%d = copy(C%d)", i, i - 1);
        make_pad(job, i, pad, input);
        mode_piece block = mode_take_block(job, i, decrypt);
        if (decrypt)
            memcpy(input, block.bytes, block.size);
        xor_bytes(block.bytes, block.bytes, pad, block.size);
        TRACE_BYTES(block.bytes, block.size, "%s%d = xor(%s%d, O%d)", OUT, i, IN, i, i);
        if (!decrypt)
            memcpy(input, block.bytes, block.size);
    }
}

/* Shifts `input` left by `width` bits, at most 8, and brings `segment` in on the right. */
static void shift_in(uint8_t *input, size_t size, unsigned segment, int width)
{
    for (size_t i = 0; i + 1 < size; i++)
        input[i] = (uint8_t)(input[i] << width | input[i + 1] >> (8 - width));
    input[size - 1] = (uint8_t)((unsigned)input[size - 1] << width | segment);
}

/* One cipher call for every `width` bits, taken from the top of each byte down. */
static void run_segments(const mode_job *job, bool decrypt, int width)
{
    uint8_t input[MAX_BLOCK_SIZE], pad[MAX_BLOCK_SIZE];
    start(job, input);
    int i = 0;
    for (uint8_t *byte = job->data; byte < job->data + job->size; byte++) {
        for (int below = 8 - width; below >= 0; below -= width) {
            i = i % INT_MAX + 1; /* It only names values, and CFB1 can count past an int. */
            TRACE_ROUND(i);
            if (i > 1)
                TRACE_BYTES(input, job->iv_size, "I%d = shift_in<%d>(I%d, C%d)", i, width, i - 1,
                            i - 1);
            make_pad(job, i, pad, input);
            unsigned in = *byte >> below & ((1u << width) - 1);
            TRACE_BITS(in, width, "%s%d = slice<%d>(data)", IN, i, (i - 1) * width);
            unsigned out = in ^ pad[0] >> (8 - width);
            TRACE_BITS(out, width, "%s%d = xor(%s%d, O%d)", OUT, i, IN, i, i);
            *byte ^= (uint8_t)((in ^ out) << below);
            shift_in(input, job->iv_size, decrypt ? in : out, width);
        }
    }
}

static void run_bytes(const mode_job *job, bool decrypt)
{
    run_segments(job, decrypt, 8);
}

static void run_bits(const mode_job *job, bool decrypt)
{
    run_segments(job, decrypt, 1);
}

const mode_desc cfb_mode = {.name = "cfb", .iv = IV_ONE_BLOCK, .run = run_blocks};
const mode_desc cfb8_mode = {.name = "cfb8", .iv = IV_ONE_BLOCK, .run = run_bytes};
const mode_desc cfb1_mode = {.name = "cfb1", .iv = IV_ONE_BLOCK, .run = run_bits};
