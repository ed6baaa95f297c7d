/* Runs every mistake with every size of key, for the sanitizers to watch. */
#include "ciphers/aes.h"
#include "ciphers/des.h"
#include "variants/variants.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>

static const uint8_t KEY[32] = "A key of thirty-two bytes, this";

/* A mistake may show only with some keys, or in one direction, but it must show. */
static bool shows(const cipher_desc *cipher, size_t mistake)
{
    static uint64_t keys[1024];
    bool differs = false;
    for (size_t size = cipher->min_key_size; size <= cipher->max_key_size; size += 8) {
        for (int decrypt = 0; decrypt < 2; decrypt++) {
            uint8_t right[16] = "Sixteen bytes..", wrong[16] = "Sixteen bytes..";
            cipher->set_key(keys, KEY, size);
            (decrypt ? cipher->decrypt : cipher->encrypt)(keys, right);
            if (cipher->block_size == 16)
                aes_run_mistake(mistake, KEY, size, wrong, decrypt);
            else
                des_run_mistake(mistake, KEY, size, wrong, decrypt, true);
            differs |= memcmp(right, wrong, sizeof right) != 0;
        }
    }
    return differs;
}

int main(void)
{
    ciphers_build_tables();
    size_t aes = 0, des = 0;
    for (; aes_mistake_at(aes); aes++)
        assert(shows(&aes_textbook, aes));
    for (; des_mistake_at(des); des++)
        assert(shows(&triple_des_textbook, des));
    /* The number after the last is no mistake at all. */
    assert(!shows(&aes_textbook, aes) && !shows(&triple_des_textbook, des));
    printf("All %zu faulty variants differ from the true ciphers.\n", aes + des);
    return 0;
}
