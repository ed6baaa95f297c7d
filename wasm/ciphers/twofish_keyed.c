/* Twofish's "full keying": once the key is known, g is four look-ups and three xors. */
#include "export.h"
#include "twofish.h"

/* `keys` is what twofish_set_key filled. Table 0 is for the lowest byte. */
EXPORT void twofish_keyed_tables(uint32_t tables[4][256], const twofish_keys *keys)
{
    for (int place = 0; place < 4; place++) {
        for (int byte = 0; byte < 256; byte++)
            tables[place][byte] = twofish_share_of_g(keys, place, (uint8_t)byte);
    }
}
