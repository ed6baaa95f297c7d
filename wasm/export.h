#ifndef EXPORT_H
#define EXPORT_H

/* Marks a function that TypeScript calls; web/engine/crypto/exports.ts gives its type there. */
#ifdef __EMSCRIPTEN__
#include <emscripten/em_macros.h>
#define EXPORT EMSCRIPTEN_KEEPALIVE
#else
#define EXPORT
#endif

#endif
