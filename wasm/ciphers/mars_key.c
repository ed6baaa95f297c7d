/* MARS's key schedule, as IBM tweaked it in 1999. */
#include "mars.h"
#include "words.h"

enum { T_WORDS = 15 };

static int before(int i, int distance)
{
    return (i + T_WORDS - distance) % T_WORDS;
}

static void spread(uint32_t t[T_WORDS], int i, int pass)
{
    TRACE_WORD(t[i], "old = copy(T%d)", i);
    TRACE_WORD(t[before(i, 7)], "back7 = copy(T%d)", before(i, 7));
    TRACE_WORD(t[before(i, 2)], "back2 = copy(T%d)", before(i, 2));
    uint32_t pair = t[before(i, 7)] ^ t[before(i, 2)];
    TRACE_WORD(pair, "pair = xor(back7, back2)");
    TRACE_WORD(rotl32(pair, 3), "turned = rotl<3>(pair)");
    uint32_t count = (uint32_t)(4 * i + pass);
    TRACE_WORD(count, "count = constant()");
    t[i] ^= rotl32(pair, 3) ^ count;
    TRACE_WORD(t[i], "T%d = xor(old, turned, count)", i);
}

static void stir(uint32_t t[T_WORDS], int i)
{
    TRACE_WORD(t[i], "old = copy(T%d)", i);
    TRACE_WORD(t[before(i, 1)], "back1 = copy(T%d)", before(i, 1));
    uint32_t low = t[before(i, 1)] % 512;
    TRACE_BITS(low, 9, "low = slice<23>(back1)");
    TRACE_WORD(MARS_S[low], "entry = lookup<S>(low)");
    uint32_t sum = t[i] + MARS_S[low];
    TRACE_WORD(sum, "sum = add(old, entry)");
    t[i] = rotl32(sum, 9);
    TRACE_WORD(t[i], "T%d = rotl<9>(sum)", i);
}

/* Marks the inside of every run of ten or more equal bits, except in bits 0, 1 and 31. */
static uint32_t long_runs(uint32_t word)
{
    uint32_t mask = 0;
    for (int low = 0; low + 10 <= 32; low++) {
        uint32_t ten = word >> low & 0x3ff;
        if (ten == 0 || ten == 0x3ff)
            mask |= UINT32_C(0x1fe) << low;
    }
    return mask & 0x7ffffffc;
}

/* A multiplier must be odd, and mixes poorly if it has a long run of equal bits. */
static void repair(uint32_t k[MARS_KEY_WORDS], int i)
{
    TRACE_WORD(k[i], "old = copy(K%d)", i);
    TRACE_WORD(3, "three = constant()");
    uint32_t odd = k[i] | 3;
    TRACE_WORD(odd, "odd = or(old, three)");
    uint32_t runs = long_runs(odd);
    TRACE_WORD(runs, "runs = opaque(odd)");
    TRACE_BITS(k[i], 2, "low = slice<30>(old)");
    uint32_t pattern = MARS_PATTERNS[k[i] % 4];
    TRACE_WORD(pattern, "pattern = lookup<B>(low)");
    TRACE_WORD(k[i - 1], "back1 = copy(K%d)", i - 1);
    pattern = rotl32(pattern, k[i - 1] & 31);
    TRACE_WORD(pattern, "turned = rotl_by(pattern, back1)");
    TRACE_WORD(pattern & runs, "patch = and(turned, runs)");
    k[i] = odd ^ (pattern & runs);
    TRACE_WORD(k[i], "K%d = xor(odd, patch)", i);
}

void mars_set_key(void *context, const uint8_t *key, size_t key_size)
{
    uint32_t *k = ((mars_keys *)context)->k, t[T_WORDS];
    int words = (int)key_size / 4;
    TRACE_ENTER("mars.key_schedule", context);
    TRACE_BYTES(key, key_size, "key := argument()");
    for (int i = 0; i < T_WORDS; i++) {
        t[i] = i == words ? (uint32_t)words : key_word(key, key_size, (size_t)i);
        if (i < words)
            TRACE_WORD(t[i], "T%d = slice_le<%d>(key)", i, 32 * i);
        else
            TRACE_WORD(t[i], "T%d = constant()", i);
    }

    for (int pass = 0; pass < 4; pass++) {
        for (int step = 0; step < 5 * T_WORDS; step++) {
            TRACE_NEXT_ROUND();
            if (step < T_WORDS)
                spread(t, step, pass);
            else
                stir(t, step % T_WORDS);
        }
        TRACE_NEXT_ROUND();
        for (int i = 0; i < 10; i++) {
            k[10 * pass + i] = t[4 * i % T_WORDS];
            TRACE_WORD(k[10 * pass + i], "K%d = copy(T%d)", 10 * pass + i, 4 * i % T_WORDS);
        }
    }
    for (int i = 5; i <= 35; i += 2) {
        TRACE_NEXT_ROUND();
        repair(k, i);
    }
    TRACE_LEAVE();
}
