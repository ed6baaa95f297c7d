/*
 * Written by scripts/build-circuits.ts. Define `word` first. Each circuit works in place, on
 * every bit of a word at once, and x[0] is the lowest bit of its input and of its output.
 */
/* clang-format off */

/* IP and E: where in a half each S-box finds its inputs. */
static const uint8_t BOX_READS[8][6] = {
    {24, 32, 40, 48, 56,  6},
    {58,  0,  8, 16, 24, 32},
    {26, 34, 42, 50, 58,  0},
    {60,  2, 10, 18, 26, 34},
    {28, 36, 44, 52, 60,  2},
    {62,  4, 12, 20, 28, 36},
    {30, 38, 46, 54, 62,  4},
    {56,  6, 14, 22, 30, 38},
};

/* P and FP: where in a half its outputs go. */
static const uint8_t BOX_WRITES[8][4] = {
    {14, 12, 60, 58},
    {52, 48, 38, 26},
    {16, 22,  2,  4},
    {56, 50, 36, 54},
    {40, 62, 18,  0},
    {44, 42, 30, 32},
    { 8, 20, 34,  6},
    {28, 10, 46, 24},
};

/* 62 gates. */
INLINE void s1(word x[6])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5];
    word t1 = x3 & ~x2;
    word t2 = x1 & ~x0;
    word t3 = t2 ^ x2;
    word t4 = x1 & t3;
    word t5 = t1 | t4;
    word t6 = t5 ^ x0;
    word t7 = t3 ^ x1;
    word t8 = x1 & x3;
    word t9 = t7 ^ t8;
    word t10 = t9 ^ x3;
    word t11 = t6 & ~t10;
    word t12 = t11 ^ t1;
    word t13 = t6 & t12;
    word t14 = t13 ^ t7;
    word t15 = x4 & ~t11;
    word t16 = t15 ^ t9;
    word t17 = t16 ^ x1;
    word t18 = t17 & ~t12;
    word t19 = x4 & ~t18;
    word t20 = t2 | t16;
    word t21 = x4 & t20;
    word t22 = t19 & t21;
    word t23 = t14 ^ t22;
    word t24 = x3 & ~t5;
    word t25 = t19 & ~x1;
    word t26 = t24 | t25;
    word t27 = x4 | t26;
    word t28 = t24 ^ t2;
    word t29 = t27 ^ t28;
    word t30 = t8 & t29;
    word t31 = t23 | t30;
    word t32 = x5 & t31;
    word t33 = t32 ^ t16;
    word t34 = x0 | t4;
    word t35 = t34 ^ t10;
    word t36 = t35 & ~t1;
    word t37 = t26 ^ t29;
    word t38 = x5 & ~t37;
    word t39 = t38 ^ t19;
    word t40 = t36 ^ t39;
    word t41 = ~t40;
    word t42 = x0 & x2;
    word t43 = t42 | t13;
    word t44 = x3 & t19;
    word t45 = t28 ^ t14;
    word t46 = t45 ^ t9;
    word t47 = t46 | t43;
    word t48 = t44 ^ t47;
    word t49 = t27 & ~t48;
    word t50 = t43 | t49;
    word t51 = x5 & t50;
    word t52 = t21 ^ t46;
    word t53 = t51 ^ t52;
    word t54 = ~t53;
    word t55 = x5 & ~t44;
    word t56 = t45 ^ t50;
    word t57 = t56 & ~t49;
    word t58 = t57 & ~t1;
    word t59 = t55 & ~t58;
    word t60 = t48 ^ t27;
    word t61 = t59 ^ t60;
    word t62 = ~t61;
    x[0] = t33;
    x[1] = t41;
    x[2] = t54;
    x[3] = t62;
}

/* 52 gates. */
INLINE void s2(word x[6])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5];
    word t1 = x1 & x2;
    word t2 = t1 ^ x3;
    word t3 = x1 ^ x0;
    word t4 = t2 ^ t3;
    word t5 = x0 & t4;
    word t6 = t5 ^ t2;
    word t7 = ~x4;
    word t8 = t6 ^ t7;
    word t9 = t8 & ~t1;
    word t10 = x0 & ~t7;
    word t11 = t5 ^ x2;
    word t12 = x1 & ~x0;
    word t13 = t11 ^ t12;
    word t14 = t10 & ~t13;
    word t15 = t14 ^ t12;
    word t16 = t9 | t15;
    word t17 = x5 & t16;
    word t18 = t13 ^ t6;
    word t19 = t18 & ~t3;
    word t20 = t17 ^ t19;
    word t21 = t20 & ~t14;
    word t22 = t6 & ~t7;
    word t23 = x1 & t22;
    word t24 = x2 & t3;
    word t25 = t24 ^ t10;
    word t26 = t23 ^ t25;
    word t27 = t21 ^ t26;
    word t28 = ~t27;
    word t29 = x3 & t10;
    word t30 = t7 | t19;
    word t31 = t29 | t30;
    word t32 = t31 ^ x5;
    word t33 = x5 & ~t32;
    word t34 = x3 & t20;
    word t35 = x1 & ~t13;
    word t36 = t35 ^ t4;
    word t37 = t36 ^ t15;
    word t38 = t17 ^ t6;
    word t39 = t37 ^ t38;
    word t40 = t34 | t39;
    word t41 = t33 | t40;
    word t42 = t41 ^ t18;
    word t43 = t42 ^ t7;
    word t44 = t23 | t32;
    word t45 = t13 & ~t1;
    word t46 = t44 ^ t45;
    word t47 = t35 ^ t22;
    word t48 = x5 & ~t47;
    word t49 = t26 | t30;
    word t50 = t48 ^ t49;
    word t51 = t50 ^ t4;
    word t52 = t51 ^ x4;
    x[0] = t28;
    x[1] = t43;
    x[2] = t46;
    x[3] = t52;
}

/* 53 gates. */
INLINE void s3(word x[6])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5];
    word t1 = x0 & ~x1;
    word t2 = x2 & ~t1;
    word t3 = t2 ^ x1;
    word t4 = t3 ^ x3;
    word t5 = x3 ^ x2;
    word t6 = t5 ^ t1;
    word t7 = t4 & ~t6;
    word t8 = t7 ^ x2;
    word t9 = x0 | t8;
    word t10 = t9 ^ t6;
    word t11 = t3 & ~t7;
    word t12 = t4 ^ x0;
    word t13 = t12 ^ t8;
    word t14 = t9 & t13;
    word t15 = x0 & ~t14;
    word t16 = x1 | x3;
    word t17 = t13 & t16;
    word t18 = t17 ^ x4;
    word t19 = t18 ^ t6;
    word t20 = t10 | t12;
    word t21 = t19 & ~t20;
    word t22 = t15 | t21;
    word t23 = t11 ^ t22;
    word t24 = t19 & t22;
    word t25 = t24 ^ x3;
    word t26 = t5 & t18;
    word t27 = x4 | t26;
    word t28 = t27 ^ x5;
    word t29 = t14 ^ t28;
    word t30 = x5 & ~t23;
    word t31 = t29 & ~t30;
    word t32 = t16 ^ x0;
    word t33 = t31 ^ t32;
    word t34 = t24 & ~t33;
    word t35 = t25 & ~t34;
    word t36 = t35 ^ t2;
    word t37 = t19 ^ x5;
    word t38 = t36 ^ t37;
    word t39 = t23 & ~t38;
    word t40 = t10 | t39;
    word t41 = t40 ^ x0;
    word t42 = x5 & t41;
    word t43 = t42 ^ t37;
    word t44 = t28 ^ t2;
    word t45 = t22 | t44;
    word t46 = t23 | t19;
    word t47 = x4 & t36;
    word t48 = t46 & ~t47;
    word t49 = t45 & ~t48;
    word t50 = t49 ^ t12;
    word t51 = ~t50;
    word t52 = t33 ^ t26;
    word t53 = ~t52;
    x[0] = t43;
    x[1] = t51;
    x[2] = t38;
    x[3] = t53;
}

/* 46 gates. */
INLINE void s4(word x[6])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5];
    word t1 = x1 | x2;
    word t2 = x3 ^ x1;
    word t3 = x0 & ~t2;
    word t4 = t1 | t3;
    word t5 = t1 & ~x3;
    word t6 = t2 ^ t1;
    word t7 = t5 ^ x0;
    word t8 = t6 ^ t7;
    word t9 = t4 ^ t8;
    word t10 = x3 & ~t8;
    word t11 = t9 & ~t10;
    word t12 = t11 ^ x2;
    word t13 = x1 & t12;
    word t14 = t5 | t13;
    word t15 = x5 & ~t14;
    word t16 = t15 ^ x4;
    word t17 = t16 ^ x5;
    word t18 = t17 ^ t13;
    word t19 = t4 ^ t18;
    word t20 = t2 & ~t9;
    word t21 = t20 ^ t2;
    word t22 = t7 ^ x4;
    word t23 = t22 ^ x2;
    word t24 = t23 | t16;
    word t25 = t21 | t24;
    word t26 = t19 ^ t25;
    word t27 = ~t26;
    word t28 = x5 ^ x2;
    word t29 = t9 ^ t28;
    word t30 = t29 & ~t20;
    word t31 = t20 & ~t27;
    word t32 = t30 ^ t31;
    word t33 = t32 ^ t24;
    word t34 = ~t33;
    word t35 = t23 ^ x3;
    word t36 = t31 | t35;
    word t37 = t17 & t36;
    word t38 = t37 ^ t11;
    word t39 = t38 ^ t28;
    word t40 = ~t39;
    word t41 = t2 & ~t8;
    word t42 = t37 & ~t41;
    word t43 = t42 ^ t15;
    word t44 = x3 | t9;
    word t45 = t43 ^ t44;
    word t46 = t45 ^ t36;
    x[0] = t27;
    x[1] = t34;
    x[2] = t40;
    x[3] = t46;
}

/* 60 gates. */
INLINE void s5(word x[6])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5];
    word t1 = x2 & ~x1;
    word t2 = t1 ^ x0;
    word t3 = t2 ^ x1;
    word t4 = t1 | t3;
    word t5 = x3 & ~t4;
    word t6 = x2 ^ x0;
    word t7 = t6 ^ x3;
    word t8 = x1 & t7;
    word t9 = t6 & ~t1;
    word t10 = x3 & ~t9;
    word t11 = t8 ^ t10;
    word t12 = t5 | t11;
    word t13 = t10 ^ t2;
    word t14 = t8 ^ t4;
    word t15 = t14 & ~t7;
    word t16 = t13 & t15;
    word t17 = t16 ^ x4;
    word t18 = x3 ^ x1;
    word t19 = t17 & ~t18;
    word t20 = t13 | t19;
    word t21 = x5 & t20;
    word t22 = x4 & t14;
    word t23 = t21 ^ t22;
    word t24 = t12 ^ t23;
    word t25 = x1 & ~t15;
    word t26 = t25 & ~t10;
    word t27 = t15 | t11;
    word t28 = t27 & ~t9;
    word t29 = t28 & ~t5;
    word t30 = x4 & ~t29;
    word t31 = t30 & t13;
    word t32 = t31 & ~x2;
    word t33 = t26 ^ t32;
    word t34 = x5 & ~t33;
    word t35 = t34 ^ t24;
    word t36 = t19 | t35;
    word t37 = t25 | t36;
    word t38 = t37 ^ t5;
    word t39 = x5 & t38;
    word t40 = t15 ^ x2;
    word t41 = t39 ^ t40;
    word t42 = t41 ^ t30;
    word t43 = ~t42;
    word t44 = t20 ^ t40;
    word t45 = t17 & t44;
    word t46 = t7 ^ t3;
    word t47 = t46 ^ t17;
    word t48 = t47 & ~t45;
    word t49 = t28 | t48;
    word t50 = t49 ^ t26;
    word t51 = t45 & t50;
    word t52 = t34 ^ t2;
    word t53 = t51 ^ t52;
    word t54 = t53 ^ t48;
    word t55 = t45 ^ t8;
    word t56 = t2 & ~x1;
    word t57 = t40 ^ t56;
    word t58 = x5 & t50;
    word t59 = t57 ^ t58;
    word t60 = t55 ^ t59;
    x[0] = t24;
    x[1] = t43;
    x[2] = t54;
    x[3] = t60;
}

/* 53 gates. */
INLINE void s6(word x[6])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5];
    word t1 = x1 & x3;
    word t2 = t1 ^ x0;
    word t3 = x2 ^ x0;
    word t4 = x0 & ~t3;
    word t5 = x1 & t4;
    word t6 = x2 & ~t5;
    word t7 = t5 ^ x1;
    word t8 = t3 ^ x3;
    word t9 = t8 & ~x1;
    word t10 = t9 ^ t3;
    word t11 = x0 | t10;
    word t12 = x4 & t10;
    word t13 = t12 ^ t2;
    word t14 = t13 ^ x4;
    word t15 = t13 ^ t6;
    word t16 = t14 & ~t15;
    word t17 = t11 & ~t16;
    word t18 = t7 | t17;
    word t19 = t7 ^ x5;
    word t20 = t18 & ~t19;
    word t21 = t6 & t20;
    word t22 = t2 | t21;
    word t23 = x5 & t22;
    word t24 = x3 & ~t4;
    word t25 = x4 & ~t24;
    word t26 = t1 | t6;
    word t27 = t25 & ~t26;
    word t28 = t23 | t27;
    word t29 = t28 ^ t19;
    word t30 = t29 ^ x4;
    word t31 = x3 & ~t21;
    word t32 = t30 ^ t31;
    word t33 = t20 ^ t25;
    word t34 = t12 ^ t21;
    word t35 = t33 & ~t34;
    word t36 = t35 ^ t11;
    word t37 = x5 & t36;
    word t38 = t15 ^ t37;
    word t39 = t6 | x4;
    word t40 = t18 & t30;
    word t41 = t37 ^ t5;
    word t42 = t40 & t41;
    word t43 = t42 ^ x2;
    word t44 = t43 ^ t19;
    word t45 = t1 & ~x2;
    word t46 = t44 & ~t45;
    word t47 = t46 ^ t8;
    word t48 = t39 ^ t47;
    word t49 = ~t48;
    word t50 = t11 & ~t9;
    word t51 = t50 ^ t33;
    word t52 = t51 ^ t18;
    word t53 = ~t52;
    x[0] = t32;
    x[1] = t38;
    x[2] = t49;
    x[3] = t53;
}

/* 52 gates. */
INLINE void s7(word x[6])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5];
    word t1 = x2 ^ x1;
    word t2 = x0 | t1;
    word t3 = x2 & ~t2;
    word t4 = t3 ^ x3;
    word t5 = t4 ^ x0;
    word t6 = x2 ^ x0;
    word t7 = t5 | t6;
    word t8 = t2 & ~t7;
    word t9 = t1 | t8;
    word t10 = x2 & ~x1;
    word t11 = t10 ^ x4;
    word t12 = t10 ^ t5;
    word t13 = x4 & ~t12;
    word t14 = t1 & ~t7;
    word t15 = x3 & ~t14;
    word t16 = t13 | t15;
    word t17 = t11 | t16;
    word t18 = t5 ^ x1;
    word t19 = t3 | t18;
    word t20 = x4 | t19;
    word t21 = t17 & t20;
    word t22 = t21 ^ t2;
    word t23 = t22 ^ t15;
    word t24 = x5 & t23;
    word t25 = t9 & ~t24;
    word t26 = t25 ^ t13;
    word t27 = x4 & t7;
    word t28 = t27 ^ t19;
    word t29 = x5 & ~t28;
    word t30 = t26 & ~x5;
    word t31 = t29 ^ t30;
    word t32 = ~t31;
    word t33 = t26 & t32;
    word t34 = t33 ^ t1;
    word t35 = t34 ^ t17;
    word t36 = t35 ^ x5;
    word t37 = t36 ^ x0;
    word t38 = x0 | t18;
    word t39 = t27 ^ t6;
    word t40 = t16 ^ t4;
    word t41 = t39 | t40;
    word t42 = t38 ^ t41;
    word t43 = t12 | t18;
    word t44 = t12 ^ x0;
    word t45 = x2 | t39;
    word t46 = x4 & t45;
    word t47 = t46 ^ t24;
    word t48 = t44 & t47;
    word t49 = x5 & ~t48;
    word t50 = t43 & t49;
    word t51 = t42 ^ t50;
    word t52 = t47 ^ t19;
    x[0] = t37;
    x[1] = t51;
    x[2] = t32;
    x[3] = t52;
}

/* 52 gates. */
INLINE void s8(word x[6])
{
    word x0 = x[0], x1 = x[1], x2 = x[2], x3 = x[3], x4 = x[4], x5 = x[5];
    word t1 = x1 ^ x0;
    word t2 = x3 & ~x0;
    word t3 = t2 ^ x1;
    word t4 = t3 & ~x3;
    word t5 = t4 ^ x2;
    word t6 = x3 & t5;
    word t7 = t6 & ~x0;
    word t8 = t1 | t7;
    word t9 = t5 ^ x0;
    word t10 = x4 ^ x3;
    word t11 = x1 | x2;
    word t12 = t10 ^ t11;
    word t13 = t7 | t12;
    word t14 = x4 & t13;
    word t15 = t5 & t1;
    word t16 = t15 ^ t13;
    word t17 = t14 ^ t16;
    word t18 = x5 & t17;
    word t19 = t9 ^ t18;
    word t20 = x2 | t19;
    word t21 = t20 ^ x3;
    word t22 = t21 & ~t8;
    word t23 = t22 ^ t3;
    word t24 = t13 & ~t6;
    word t25 = t24 ^ t1;
    word t26 = t13 & ~t3;
    word t27 = t25 & ~t26;
    word t28 = t23 & ~t27;
    word t29 = t28 ^ t18;
    word t30 = x5 & ~t29;
    word t31 = t8 | t30;
    word t32 = t31 & ~t4;
    word t33 = t21 | t18;
    word t34 = t6 | t33;
    word t35 = t32 ^ t34;
    word t36 = x0 & t14;
    word t37 = t35 & ~t36;
    word t38 = x4 & t16;
    word t39 = t37 ^ t38;
    word t40 = t22 & ~t24;
    word t41 = t40 ^ x5;
    word t42 = ~t41;
    word t43 = t39 ^ t42;
    word t44 = t30 ^ t25;
    word t45 = t19 ^ t14;
    word t46 = ~t45;
    word t47 = t20 & ~t46;
    word t48 = t44 ^ t47;
    word t49 = t8 & t30;
    word t50 = t49 ^ t27;
    word t51 = t50 ^ x1;
    word t52 = t51 ^ t42;
    x[0] = t43;
    x[1] = t48;
    x[2] = t46;
    x[3] = t52;
}
