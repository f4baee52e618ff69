/* Copying and filling. The browser does each of WebAssembly's own memory.copy and memory.fill as a
 * call out of the module, and an instance's frame has a dozen of some hundred bytes. So those are
 * loops here, and the runtime's hot files are compiled to call these. */
#include <string.h>
#include <wasm_simd128.h>

/* From here on the browser's own is the faster. */
#define LONG_BYTES 4096u

__attribute__((no_builtin)) void *memcpy(void *restrict to, const void *restrict from,
                                         size_t size) {
    if (size < sizeof(v128_t) || size >= LONG_BYTES)
        return __builtin_memcpy(to, from, size);
    /* The last vector overlaps the one before. */
    size_t last = size - sizeof(v128_t);
    for (size_t at = 0; at < last; at += sizeof(v128_t))
        wasm_v128_store((char *)to + at, wasm_v128_load((const char *)from + at));
    wasm_v128_store((char *)to + last, wasm_v128_load((const char *)from + last));
    return to;
}

__attribute__((no_builtin)) void *memset(void *to, int value, size_t size) {
    if (size < sizeof(v128_t) || size >= LONG_BYTES)
        return __builtin_memset(to, value, size);
    size_t last = size - sizeof(v128_t);
    for (size_t at = 0; at < last; at += sizeof(v128_t))
        wasm_v128_store((char *)to + at, wasm_i8x16_splat((int8_t)value));
    wasm_v128_store((char *)to + last, wasm_i8x16_splat((int8_t)value));
    return to;
}
