/* The GF(2^8) arithmetic behind one byte of AES, worked in full for a student who asks. */
#include "aes.h"
#include "export.h"
#include "trace.h"

/* a times b. Round j looks at bit j of b, and has `power` = a * x^j. */
EXPORT uint8_t aes_work_product(uint8_t a, uint8_t b)
{
    TRACE_ENTER("aes.product", NULL);
    TRACE_BITS(a, 8, "a = input()");
    TRACE_BITS(b, 8, "b = input()");
    uint8_t power = a, sum = 0;
    TRACE_BITS(power, 8, "power = copy(a)");
    TRACE_BITS(sum, 8, "sum = constant()");
    for (int j = 0; b >> j; j++) {
        TRACE_ROUND(j);
        if (j > 0) {
            TRACE_BITS(power >> 7, 1, "carry = slice<0>(power)");
            TRACE_BITS(power << 1, 8, "shifted = shl<1>(power)");
            power = aes_xtime(power);
            TRACE_BITS(power, 8, "power = double(power)");
        }
        TRACE_BITS(b >> j, 1, "bit = slice<%d>(b)", 7 - j);
        if (b >> j & 1) {
            sum ^= power;
            TRACE_BITS(sum, 8, "sum = xor(sum, power)");
        }
    }
    TRACE_BITS(sum, 8, "output = copy(sum)");
    TRACE_LEAVE();
    return sum;
}

/* One byte of MixColumns: a row of the matrix times the column. */
EXPORT uint8_t aes_work_mixed_byte(const uint8_t column[4], int row, bool decrypt)
{
    TRACE_ENTER("aes.mixed_byte", NULL);
    uint8_t sum = 0;
    for (int i = 0; i < 4; i++) {
        TRACE_BITS(column[i], 8, "byte%d = input()", i);
        uint8_t factor = (decrypt ? AES_INV_MIX : AES_MIX)[4 * row + i];
        TRACE_BITS(factor, 8, "factor%d = constant()", i);
        uint8_t term = aes_multiply(column[i], factor);
        TRACE_BITS(term, 8, "term%d = multiply(byte%d, factor%d)", i, i, i);
        sum ^= term;
    }
    TRACE_BITS(sum, 8, "output = xor(term0, term1, term2, term3)");
    TRACE_LEAVE();
    return sum;
}

/* Every byte but 0 has byte^255 = 1, so its inverse is byte^254. That also leaves 0 as it is. */
static uint8_t invert(uint8_t byte)
{
    uint8_t power = byte;
    for (int exponent = 1; exponent < 254; exponent++)
        power = aes_multiply(power, byte);
    return power;
}

static uint8_t rotl8(uint8_t byte, int places)
{
    return (uint8_t)(byte << places | byte >> (8 - places));
}

/* FIPS 197, 5.1.1. Each row of the affine matrix is the last one rotated, hence the rotations. */
EXPORT uint8_t aes_work_s_box(uint8_t byte)
{
    TRACE_ENTER("aes.s_box", NULL);
    TRACE_BITS(byte, 8, "byte = input()");
    uint8_t inverse = invert(byte);
    TRACE_BITS(inverse, 8, "inverse = invert(byte)");
    TRACE_BITS(aes_multiply(byte, inverse), 8, "check = multiply(byte, inverse)");
    uint8_t sum = 0x63;
    TRACE_BITS(sum, 8, "c = constant()");
    for (int places = 0; places <= 4; places++) {
        sum ^= rotl8(inverse, places);
        TRACE_BITS(rotl8(inverse, places), 8, "rot%d = rotl<%d>(inverse)", places, places);
    }
    TRACE_BITS(sum, 8, "output = xor(rot0, rot1, rot2, rot3, rot4, c)");
    TRACE_LEAVE();
    return sum;
}

/* 5.3.2. The affine map undone, then the inverse. */
EXPORT uint8_t aes_work_inverse_s_box(uint8_t byte)
{
    static const int PLACES[] = {1, 3, 6};
    TRACE_ENTER("aes.inverse_s_box", NULL);
    TRACE_BITS(byte, 8, "byte = input()");
    uint8_t sum = 0x05;
    TRACE_BITS(sum, 8, "c = constant()");
    for (size_t i = 0; i < COUNT(PLACES); i++) {
        sum ^= rotl8(byte, PLACES[i]);
        TRACE_BITS(rotl8(byte, PLACES[i]), 8, "rot%d = rotl<%d>(byte)", PLACES[i], PLACES[i]);
    }
    TRACE_BITS(sum, 8, "affine = xor(rot1, rot3, rot6, c)");
    uint8_t inverse = invert(sum);
    TRACE_BITS(inverse, 8, "output = invert(affine)");
    TRACE_BITS(aes_multiply(sum, inverse), 8, "check = multiply(affine, output)");
    TRACE_LEAVE();
    return inverse;
}
