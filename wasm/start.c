/* Linking without libc saves building it, and leaves this entry point for us to supply. */
#ifdef __EMSCRIPTEN__
void __wasm_call_ctors(void);

void _initialize(void)
{
    __wasm_call_ctors();
}
#endif

/* ISO C forbids an empty file, which this would be in a native build. */
typedef int start_is_not_empty;
