/*
 * A cipher that passes every block on to another, counting them and keeping one. Any mode can run
 * over it, so no mode needs code of its own to report progress or to give up a block.
 */
#include "ciphers/cipher.h"
#include "export.h"
#include <string.h>

enum { CALLS_BETWEEN_REPORTS = 1 << 16 };

static struct {
    const cipher_desc *inner;
    cipher_desc outer;
    uint32_t calls, watched_call;
    uint8_t watched_block[MAX_BLOCK_SIZE];
    bool watched_decrypts;
} monitor;

#ifdef __EMSCRIPTEN__
__attribute__((import_module("monitor"), import_name("report"))) void report(uint32_t calls);
#else
#define report(calls) ((void)0)
#endif

/* Each of `count` blocks is one call. */
static void observe(const uint8_t *blocks, size_t count, bool decrypt)
{
    size_t n = monitor.inner->block_size;
    uint32_t before = monitor.calls;
    monitor.calls += (uint32_t)count;
    if (before < monitor.watched_call && monitor.watched_call <= monitor.calls) {
        memcpy(monitor.watched_block, blocks + (monitor.watched_call - before - 1) * n, n);
        monitor.watched_decrypts = decrypt;
    }
    if (monitor.calls / CALLS_BETWEEN_REPORTS != before / CALLS_BETWEEN_REPORTS)
        report(monitor.calls - monitor.calls % CALLS_BETWEEN_REPORTS);
}

static void encrypt(const void *keys, uint8_t *block)
{
    observe(block, 1, false);
    monitor.inner->encrypt(keys, block);
}

static void decrypt(const void *keys, uint8_t *block)
{
    observe(block, 1, true);
    monitor.inner->decrypt(keys, block);
}

static void crypt_blocks(const void *keys, uint8_t *blocks, size_t count, bool decrypt)
{
    observe(blocks, count, decrypt);
    monitor.inner->crypt_blocks(keys, blocks, count, decrypt);
}

/* Returns a stand-in for `cipher` that keeps the input of call `watched_call`, counted from 1. */
EXPORT const cipher_desc *monitor_wrap(const cipher_desc *cipher, uint32_t watched_call)
{
    monitor.inner = cipher;
    monitor.outer = *cipher;
    monitor.outer.encrypt = encrypt;
    monitor.outer.decrypt = decrypt;
    monitor.outer.crypt_blocks = cipher->crypt_blocks ? crypt_blocks : NULL;
    monitor.outer.encrypt_chained = NULL; /* Its calls could not be seen. */
    monitor.calls = 0;
    monitor.watched_call = watched_call;
    return &monitor.outer;
}

/* NULL if that call was never made. */
EXPORT const uint8_t *monitor_watched_block(void)
{
    bool was_made = monitor.watched_call > 0 && monitor.calls >= monitor.watched_call;
    return was_made ? monitor.watched_block : NULL;
}

EXPORT bool monitor_watched_decrypts(void)
{
    return monitor.watched_decrypts;
}
