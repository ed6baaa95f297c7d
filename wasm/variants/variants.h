/*
 * AES and DES as students get them wrong, one mistake at a time. The debugger runs each, and names
 * the mistake whose values are the student's. None of this is a cipher to learn from: see ciphers/.
 */
#ifndef VARIANTS_H
#define VARIANTS_H

#include "ciphers/cipher.h"
#include "trace.h"

typedef struct {
    const char *title; /* What the program does. */
    const char *cure;  /* What it should do. */
} mistake_desc;

/* Both return NULL past the last mistake. */
const mistake_desc *aes_mistake_at(size_t mistake);
const mistake_desc *des_mistake_at(size_t mistake);

/* One block, in place. A DES key of 16 or 24 bytes needs `triple`. */
void aes_run_mistake(size_t mistake, const uint8_t *key, size_t key_size, uint8_t *block,
                     bool decrypt);
void des_run_mistake(size_t mistake, const uint8_t *key, size_t key_size, uint8_t *block,
                     bool decrypt, bool triple);

/* Values have the names and rounds that the true cipher gives them, but no formulas. */
#define REPORT_BYTES(bytes, size, name) TRACE_BYTES(bytes, size, name " = input()")
#define REPORT_BITS(value, width, name) TRACE_BITS(value, width, name " = input()")
#define REPORT_NTH(value, width, name, n) TRACE_BITS(value, width, name "%d = input()", n)

#endif
