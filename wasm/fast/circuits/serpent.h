/*
 * Written by scripts/build-circuits.ts. Define `word` first. Each circuit works in place, on
 * every bit of a word at once, and x[0] is the lowest bit of its input and of its output.
 */
/* clang-format off */

/* 14 gates. */
INLINE void s0(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x3 ^ x0;
    word t2 = t1 ^ x2;
    word t3 = x0 | x3;
    word t4 = t3 ^ x1;
    word t5 = t1 & ~t4;
    word t6 = t5 ^ x0;
    word t7 = t2 ^ t6;
    word t8 = t4 ^ x2;
    word t9 = t7 & t8;
    word t10 = t9 ^ t6;
    word t11 = ~t10;
    word t12 = t11 ^ t7;
    word t13 = t6 & ~t7;
    word t14 = t4 ^ t13;
    x[0] = t11;
    x[1] = t12;
    x[2] = t14;
    x[3] = t8;
}

/* 14 gates. */
INLINE void inverse_s0(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x1 ^ x0;
    word t2 = x1 | t1;
    word t3 = t2 ^ x2;
    word t4 = ~t3;
    word t5 = t3 ^ x1;
    word t6 = x3 & ~t1;
    word t7 = t5 ^ t6;
    word t8 = t4 | t7;
    word t9 = t8 ^ t1;
    word t10 = t9 ^ x3;
    word t11 = t10 ^ t7;
    word t12 = t7 | t11;
    word t13 = t12 ^ t4;
    word t14 = t4 ^ x3;
    x[0] = t11;
    x[1] = t13;
    x[2] = t14;
    x[3] = t10;
}

/* 14 gates. */
INLINE void s1(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x1 ^ x0;
    word t2 = t1 & ~x0;
    word t3 = t2 ^ x2;
    word t4 = ~t3;
    word t5 = x3 & t1;
    word t6 = t5 ^ x0;
    word t7 = t4 | t6;
    word t8 = t7 ^ t1;
    word t9 = t8 ^ x3;
    word t10 = t9 ^ t3;
    word t11 = t10 ^ t6;
    word t12 = t11 & ~t9;
    word t13 = t12 ^ t4;
    word t14 = t4 ^ x3;
    x[0] = t13;
    x[1] = t9;
    x[2] = t14;
    x[3] = t11;
}

/* 14 gates. */
INLINE void inverse_s1(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x3 ^ x1;
    word t2 = x3 & t1;
    word t3 = t2 ^ x0;
    word t4 = t3 ^ x2;
    word t5 = t1 & t3;
    word t6 = t5 ^ x3;
    word t7 = t4 ^ t6;
    word t8 = t7 & ~t4;
    word t9 = t1 ^ t8;
    word t10 = t9 ^ x2;
    word t11 = ~t10;
    word t12 = t7 ^ t11;
    word t13 = t7 | t11;
    word t14 = t13 ^ t3;
    x[0] = t12;
    x[1] = t10;
    x[2] = t14;
    x[3] = t4;
}

/* 14 gates. */
INLINE void s2(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x2 & ~x0;
    word t2 = t1 ^ x3;
    word t3 = t2 ^ x1;
    word t4 = t3 ^ x0;
    word t5 = t2 ^ x2;
    word t6 = t4 ^ t5;
    word t7 = x1 & t5;
    word t8 = x2 & t2;
    word t9 = t4 & ~t8;
    word t10 = t7 | t9;
    word t11 = t6 & t10;
    word t12 = t11 ^ t8;
    word t13 = t7 ^ t6;
    word t14 = ~t13;
    x[0] = t3;
    x[1] = t12;
    x[2] = t10;
    x[3] = t14;
}

/* 13 gates. */
INLINE void inverse_s2(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x2 ^ x1;
    word t2 = x3 | t1;
    word t3 = t2 ^ x2;
    word t4 = ~t3;
    word t5 = x3 ^ x0;
    word t6 = t4 & t5;
    word t7 = t6 ^ t1;
    word t8 = t7 ^ x0;
    word t9 = t8 | t3;
    word t10 = t9 ^ t5;
    word t11 = t4 ^ t7;
    word t12 = t10 & t11;
    word t13 = t12 ^ t4;
    x[0] = t10;
    x[1] = t8;
    x[2] = t11;
    x[3] = t13;
}

/* 15 gates. */
INLINE void s3(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x3 ^ x1;
    word t2 = t1 ^ x2;
    word t3 = t1 ^ x0;
    word t4 = x3 & ~t3;
    word t5 = t3 & ~x1;
    word t6 = t4 | t5;
    word t7 = t2 | t6;
    word t8 = x0 & ~t7;
    word t9 = t8 ^ x2;
    word t10 = t9 ^ t5;
    word t11 = t10 ^ x0;
    word t12 = t11 ^ t7;
    word t13 = t12 & ~t10;
    word t14 = t13 ^ t6;
    word t15 = t7 ^ t4;
    x[0] = t14;
    x[1] = t12;
    x[2] = t10;
    x[3] = t15;
}

/* 14 gates. */
INLINE void inverse_s3(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x1 & ~x2;
    word t2 = t1 ^ x0;
    word t3 = t2 | x3;
    word t4 = t3 ^ x1;
    word t5 = t4 ^ x2;
    word t6 = t2 | t4;
    word t7 = t5 ^ t2;
    word t8 = t3 & t7;
    word t9 = t8 ^ x3;
    word t10 = t6 ^ t9;
    word t11 = t10 & ~t5;
    word t12 = t11 ^ t7;
    word t13 = t9 ^ x1;
    word t14 = t12 ^ t10;
    x[0] = t5;
    x[1] = t12;
    x[2] = t13;
    x[3] = t14;
}

/* 15 gates. */
INLINE void s4(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x3 ^ x0;
    word t2 = x3 & ~t1;
    word t3 = t2 ^ x2;
    word t4 = t1 ^ x1;
    word t5 = ~t4;
    word t6 = t5 & ~t1;
    word t7 = t3 ^ t6;
    word t8 = t7 ^ x0;
    word t9 = t5 ^ t3;
    word t10 = t8 & ~t3;
    word t11 = t9 & ~t10;
    word t12 = t11 ^ t1;
    word t13 = t10 ^ t5;
    word t14 = t8 | x1;
    word t15 = t14 ^ t5;
    x[0] = t8;
    x[1] = t12;
    x[2] = t13;
    x[3] = t15;
}

/* 16 gates. */
INLINE void inverse_s4(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x1 & ~x0;
    word t2 = t1 ^ x2;
    word t3 = t2 ^ x3;
    word t4 = ~t3;
    word t5 = x3 ^ x0;
    word t6 = t2 | t3;
    word t7 = x0 & t6;
    word t8 = t7 ^ t3;
    word t9 = t8 ^ x1;
    word t10 = t5 & ~t9;
    word t11 = t4 ^ t10;
    word t12 = x3 & t9;
    word t13 = t12 ^ t3;
    word t14 = t11 & ~t13;
    word t15 = t10 | t14;
    word t16 = t15 ^ x0;
    x[0] = t11;
    x[1] = t9;
    x[2] = t16;
    x[3] = t13;
}

/* 15 gates. */
INLINE void s5(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x1 & ~x0;
    word t2 = t1 ^ x2;
    word t3 = ~t2;
    word t4 = t3 ^ x0;
    word t5 = x3 & t3;
    word t6 = t5 ^ x1;
    word t7 = t4 ^ t6;
    word t8 = x3 & ~t7;
    word t9 = t8 ^ t3;
    word t10 = t3 & t7;
    word t11 = t4 | t10;
    word t12 = t11 ^ x3;
    word t13 = t12 & ~t9;
    word t14 = t13 ^ t6;
    word t15 = ~t14;
    x[0] = t9;
    x[1] = t7;
    x[2] = t15;
    x[3] = t12;
}

/* 16 gates. */
INLINE void inverse_s5(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x2 & ~x1;
    word t2 = t1 ^ x3;
    word t3 = x0 & t2;
    word t4 = t3 ^ x1;
    word t5 = t4 ^ x2;
    word t6 = x1 & ~t5;
    word t7 = x3 ^ x0;
    word t8 = t6 ^ t7;
    word t9 = t4 ^ t8;
    word t10 = t4 | t9;
    word t11 = t10 ^ t2;
    word t12 = t11 & ~t1;
    word t13 = t12 ^ t5;
    word t14 = t5 & ~x0;
    word t15 = t3 | t14;
    word t16 = ~t15;
    x[0] = t8;
    x[1] = t9;
    x[2] = t13;
    x[3] = t16;
}

/* 14 gates. */
INLINE void s6(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x3 ^ x0;
    word t2 = x3 & ~t1;
    word t3 = t2 ^ x2;
    word t4 = t3 ^ x1;
    word t5 = t4 & ~t1;
    word t6 = t5 ^ x3;
    word t7 = t6 & ~t3;
    word t8 = t7 ^ t1;
    word t9 = ~t4;
    word t10 = t8 ^ t9;
    word t11 = t10 ^ t3;
    word t12 = t11 ^ t6;
    word t13 = t10 & ~t12;
    word t14 = t13 ^ t3;
    x[0] = t12;
    x[1] = t9;
    x[2] = t10;
    x[3] = t14;
}

/* 14 gates. */
INLINE void inverse_s6(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x2 ^ x0;
    word t2 = t1 & ~x0;
    word t3 = t2 ^ x3;
    word t4 = t3 ^ x1;
    word t5 = ~t4;
    word t6 = x2 ^ x1;
    word t7 = t1 & ~t3;
    word t8 = t6 ^ t7;
    word t9 = t8 & ~x1;
    word t10 = t5 ^ t9;
    word t11 = t10 ^ t1;
    word t12 = t11 ^ t8;
    word t13 = t11 & ~t8;
    word t14 = t13 ^ t3;
    x[0] = t12;
    x[1] = t5;
    x[2] = t14;
    x[3] = t11;
}

/* 17 gates. */
INLINE void s7(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x2 ^ x1;
    word t2 = t1 ^ x0;
    word t3 = x3 & ~t1;
    word t4 = t2 & ~t3;
    word t5 = t4 ^ x1;
    word t6 = ~t5;
    word t7 = t1 | t5;
    word t8 = x3 ^ x0;
    word t9 = t7 ^ t8;
    word t10 = t9 ^ x2;
    word t11 = t2 | t10;
    word t12 = t11 & ~t9;
    word t13 = t6 ^ t12;
    word t14 = x2 & t8;
    word t15 = t2 & ~t14;
    word t16 = t3 | t15;
    word t17 = t11 & ~t3;
    x[0] = t13;
    x[1] = t9;
    x[2] = t16;
    x[3] = t17;
}

/* 17 gates. */
INLINE void inverse_s7(word x[4])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3];
    word t1 = x3 ^ x2;
    word t2 = t1 & ~x0;
    word t3 = x1 | t1;
    word t4 = x2 | t2;
    word t5 = t3 & t4;
    word t6 = ~t5;
    word t7 = x1 ^ x0;
    word t8 = t7 ^ x2;
    word t9 = t6 & ~t8;
    word t10 = t2 | t9;
    word t11 = t8 & t4;
    word t12 = t3 & ~t11;
    word t13 = t12 ^ x3;
    word t14 = t9 ^ t13;
    word t15 = t3 ^ x2;
    word t16 = t15 & ~t7;
    word t17 = t16 ^ t1;
    x[0] = t10;
    x[1] = t14;
    x[2] = t12;
    x[3] = t17;
}
