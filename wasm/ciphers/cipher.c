#include "cipher.h"
#include "aes.h"
#include "des.h"
#include "export.h"
#include "trace.h"

const cipher_desc *const ciphers[] = {
    &des_textbook, &des_software, &triple_des_textbook, &triple_des_software, &aes_textbook,
    &aes_software, NULL,
};

EXPORT void ciphers_build_tables(void)
{
    for (size_t i = 0; ciphers[i]; i++)
        if (ciphers[i]->build_tables)
            ciphers[i]->build_tables();
}

EXPORT bool cipher_accepts_key(const cipher_desc *cipher, size_t key_size)
{
    return key_size >= cipher->min_key_size && key_size <= cipher->max_key_size &&
           (key_size - cipher->min_key_size) % cipher->key_size_step == 0;
}

EXPORT bool cipher_set_key(const cipher_desc *cipher, void *keys, const uint8_t *key,
                           size_t key_size)
{
    if (!cipher_accepts_key(cipher, key_size))
        return false;
    TRACE_BYTES(key, key_size, "key = input()");
    cipher->set_key(keys, key, key_size);
    return true;
}

/* One block, in place, with no mode around it. */
EXPORT void cipher_run(const cipher_desc *cipher, const void *keys, bool decrypt, uint8_t *block)
{
    TRACE_BYTES(block, cipher->block_size, "input = input()");
    (decrypt ? cipher->decrypt : cipher->encrypt)(keys, block);
    TRACE_BYTES(block, cipher->block_size, "output = %s(input)", decrypt ? "decrypt" : "encrypt");
}
