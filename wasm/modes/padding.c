/*
 * Ways to fill the last block. With three bytes to fill:
 *
 *     PKCS #7  03 03 03      ANSI X9.23  00 00 03      ISO 7816-4  80 00 00      zeros  00 00 00
 *
 * The first three always add something, a whole block if need be, so they can always be removed.
 * Zeros cannot be told from zeros that end the message.
 */
#include "mode.h"
#include <string.h>

static void fill(padding_scheme scheme, uint8_t *padding, size_t count)
{
    memset(padding, scheme == PAD_PKCS7 ? (int)count : 0, count);
    if (scheme == PAD_X923)
        padding[count - 1] = (uint8_t)count;
    if (scheme == PAD_ISO7816)
        padding[0] = 0x80;
}

size_t padding_add(padding_scheme scheme, uint8_t *data, size_t size, size_t block_size)
{
    size_t count = block_size - size % block_size;
    if (scheme == PAD_NONE || (scheme == PAD_ZEROS && count == block_size))
        return 0;
    fill(scheme, data + size, count);
    return count;
}

/* How long the padding of this last block says that it is. */
static size_t claimed_size(padding_scheme scheme, const uint8_t *block, size_t block_size)
{
    if (scheme == PAD_PKCS7 || scheme == PAD_X923)
        return block[block_size - 1];
    size_t zeros = 0;
    while (zeros < block_size - 1 && block[block_size - 1 - zeros] == 0)
        zeros++;
    return scheme == PAD_ISO7816 ? zeros + 1 : zeros;
}

bool padding_remove(padding_scheme scheme, const uint8_t *data, size_t *size, size_t block_size)
{
    if (scheme == PAD_NONE || (scheme == PAD_ZEROS && *size == 0))
        return true;
    if (*size == 0 || *size % block_size != 0)
        return false;
    const uint8_t *end = data + *size;
    size_t count = claimed_size(scheme, end - block_size, block_size);
    if (count > block_size || (count == 0 && scheme != PAD_ZEROS))
        return false;

    uint8_t expected[MAX_BLOCK_SIZE];
    fill(scheme, expected, count);
    for (size_t i = 0; i < count; i++)
        if ((end - count)[i] != expected[i])
            return false;
    *size -= count;
    return true;
}
