/* Lets the speed lab and the tests list a cipher's paths, and hold it to one of them. */
#include "paths.h"
#include "export.h"

/* Called with 0, 1, 2, ... until it returns NULL. */
EXPORT const cipher_path *path_at(const cipher_desc *cipher, size_t index)
{
    return cipher->paths && cipher->paths[index].kind ? &cipher->paths[index] : NULL;
}

EXPORT const char *path_kind(const cipher_path *path)
{
    return path->kind;
}

EXPORT size_t path_width(const cipher_path *path)
{
    return path->width;
}

static struct {
    cipher_desc cipher;
    const cipher_path *path;
} held;

static void crypt_blocks(const void *keys, uint8_t *blocks, size_t count, bool decrypt)
{
    take_batches(held.path, held.cipher.block_size, keys, &blocks, &count, decrypt);
    take_batches(&held.cipher.paths[0], held.cipher.block_size, keys, &blocks, &count, decrypt);
}

EXPORT const cipher_desc *path_hold(const cipher_desc *cipher, const cipher_path *path)
{
    held.cipher = *cipher;
    held.cipher.crypt_blocks = crypt_blocks;
    held.path = path;
    return &held.cipher;
}
