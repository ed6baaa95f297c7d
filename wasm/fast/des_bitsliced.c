/*
 * DES on 128 blocks at once (Biham, 1997). A vector holds the same bit of every block, so the
 * processor acts as 128 one-bit machines. An S-box becomes a circuit of logic gates, and IP, E and
 * P cost nothing: they only say which vector to read or write.
 */
#include "des.h"
#include "machine.h"

typedef u32x4 word;
#include "circuits/des.h"

/* Deals the 128 bytes of eight vectors like cards: one from the top half, one from the bottom. */
INLINE void riffle(u32x4 x[8])
{
    u8x16 old[8];
    UNROLLED_FOR (int i = 0; i < 8; i++)
        old[i] = (u8x16)x[i];
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        u8x16 a = old[i], b = old[i + 4];
        x[2 * i] = (u32x4)SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        x[2 * i + 1] =
            (u32x4)SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    }
}

/*
 * A riffle rotates each byte's 7-bit address by one. After four, vector j has byte j of all sixteen
 * blocks, and three more bring them back. Transposing eight such vectors then sorts out the bits.
 */
INLINE void slice(word bits[64], const uint8_t *blocks)
{
    ROLLED_FOR (int group = 0; group < 8; group++) {
        u32x4 x[8];
        UNROLLED_FOR (int i = 0; i < 8; i++)
            x[i] = load128(blocks + 128 * group + 16 * i);
        UNROLLED_FOR (int i = 0; i < 4; i++)
            riffle(x);
        UNROLLED_FOR (int byte = 0; byte < 8; byte++)
            bits[8 * byte + group] = x[byte];
    }
    ROLLED_FOR (int byte = 0; byte < 8; byte++) {
        u32x4 x[8];
        UNROLLED_FOR (int i = 0; i < 8; i++)
            x[i] = bits[8 * byte + i];
        transpose_bits(x);
        UNROLLED_FOR (int i = 0; i < 8; i++)
            bits[8 * byte + 7 - i] = x[i];
    }
}

/* IP takes each left bit from just after a right one, so the last swap is a trade of neighbours. */
INLINE void unslice_swapped(uint8_t *blocks, word bits[64])
{
    ROLLED_FOR (int byte = 0; byte < 8; byte++) {
        u32x4 x[8];
        UNROLLED_FOR (int i = 0; i < 8; i++)
            x[i] = bits[(8 * byte + 7 - i) ^ 1];
        transpose_bits(x);
        UNROLLED_FOR (int i = 0; i < 8; i++)
            bits[8 * byte + i] = x[i];
    }
    ROLLED_FOR (int group = 0; group < 8; group++) {
        u32x4 x[8];
        UNROLLED_FOR (int byte = 0; byte < 8; byte++)
            x[byte] = bits[8 * byte + group];
        UNROLLED_FOR (int i = 0; i < 3; i++)
            riffle(x);
        UNROLLED_FOR (int i = 0; i < 8; i++)
            store128(blocks + 128 * group + 16 * i, x[i]);
    }
}

/* The same key goes to every block, so each of its bits becomes all ones or all zeros. */
static void spread_key(uint32_t masks[64], uint64_t round_key)
{
    UNROLLED_FOR (int box = 0; box < 8; box++) {
        u32x4 six_bits = splat((uint32_t)(round_key >> 8 * des_byte_for(box)));
        const u32x4 low = {1, 2, 4, 8}, high = {16, 32, 0, 0};
        store128(masks + 8 * box, (u32x4)((six_bits & low) == low));
        store128(masks + 8 * box + 4, (u32x4)((six_bits & high) == high));
    }
}

/* `from` and `to` each point at a half's first bit. The wiring is in circuits/des.h. */
INLINE void apply_box(int box, void circuit(word *), word *to, const word *from,
                      const uint32_t *masks)
{
    word x[6];
    UNROLLED_FOR (int bit = 0; bit < 6; bit++)
        x[bit] = from[BOX_READS[box][bit]] ^ splat(masks[8 * box + bit]);
    circuit(x);
    UNROLLED_FOR (int bit = 0; bit < 4; bit++)
        to[BOX_WRITES[box][bit]] ^= x[bit];
}

INLINE void des_round(word *to, const word *from, const uint32_t *masks)
{
    apply_box(0, s1, to, from, masks);
    apply_box(1, s2, to, from, masks);
    apply_box(2, s3, to, from, masks);
    apply_box(3, s4, to, from, masks);
    apply_box(4, s5, to, from, masks);
    apply_box(5, s6, to, from, masks);
    apply_box(6, s7, to, from, masks);
    apply_box(7, s8, to, from, masks);
}

void des_bitsliced(const void *context, uint8_t *blocks, size_t batches, bool decrypt)
{
    const tuned_des_keys *keys = context;
    uint32_t masks[3 * DES_ROUNDS][64];
    ROLLED_FOR (int n = 0; n < keys->rounds; n++)
        spread_key(masks[n], keys->round_key[decrypt ? keys->rounds - 1 - n : n]);

    for (; batches > 0; batches--, blocks += 8 * DES_SLICED_BLOCKS) {
        word bits[64];
        slice(bits, blocks);
        ROLLED_FOR (int n = 0; n < keys->rounds; n++) {
            /* The halves take turns, but a new pass of 3DES starts where the last one ended. */
            int changed = (n + n / DES_ROUNDS + 1) % 2;
            des_round(bits + changed, bits + (1 - changed), masks[n]);
        }
        unslice_swapped(blocks, bits);
    }
}
