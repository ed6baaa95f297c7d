/* RC4. Each step needs the last one's swap, so all that can be saved is the work around it. */
#include "ciphers/rc4.h"
#include "machine.h"

/* A word for each entry, at a fixed address: no byte to widen, and no base to add. */
static uint32_t S[256];

static void set_key(void *keys, const uint8_t *key, size_t key_size)
{
    rc4_textbook.set_key(keys, key, key_size);
}

INLINE uint32_t next_byte(uint32_t *at_i, uint32_t *j)
{
    uint32_t a = *at_i;
    *j = (*j + a) & 255;
    uint32_t b = S[*j];
    S[*j] = a, *at_i = b;
    return S[(a + b) & 255];
}

/* Once i is a multiple of eight it cannot wrap within the next eight steps, which make one word. */
static void stream(const void *keys, uint8_t *data, size_t size, bool decrypt)
{
    (void)decrypt;
    for (int i = 0; i < 256; i++)
        S[i] = ((const rc4_keys *)keys)->s[i];
    uint32_t j = 0;
    size_t done = 0;
    ROLLED_FOR (; done < size && done < 7; done++)
        data[done] ^= (uint8_t)next_byte(&S[done + 1], &j);
    ROLLED_FOR (; done + 8 <= size; done += 8) {
        uint32_t *at_i = &S[(done + 1) & 255];
        uint64_t word;
        memcpy(&word, data + done, 8);
        UNROLLED_FOR (int n = 0; n < 8; n++)
            word ^= (uint64_t)next_byte(at_i + n, &j) << 8 * n;
        memcpy(data + done, &word, 8);
    }
    ROLLED_FOR (; done < size; done++)
        data[done] ^= (uint8_t)next_byte(&S[(done + 1) & 255], &j);
}

const cipher_desc rc4_tuned = {
    .name = "rc4",
    .form = "tuned",
    .block_size = 1,
    .keys_size = sizeof(rc4_keys),
    .min_key_size = 1,
    .max_key_size = 256,
    .key_size_step = 1,
    .set_key = set_key,
    .stream = stream,
};
