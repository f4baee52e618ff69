/* Fails each call of malloc in turn, which also reaches the libraries that the baker uses.
 * It stands in for glibc's allocator, so it cannot run under a sanitizer. */
#include "tests/unit/baker/sources.h"

#include <errno.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size_bytes);
void *__libc_calloc(size_t count, size_t item_bytes);
void *__libc_realloc(void *block, size_t size_bytes);
void *__libc_memalign(size_t alignment, size_t size_bytes);
void __libc_free(void *block);

static size_t calls_to_refusal; /* 0: none is due */
static long live_blocks;

static bool refuses(void) {
    if (!calls_to_refusal || --calls_to_refusal)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

void *malloc(size_t size_bytes) {
    return refuses() ? NULL : counted(__libc_malloc(size_bytes));
}

void *calloc(size_t count, size_t item_bytes) {
    return refuses() ? NULL : counted(__libc_calloc(count, item_bytes));
}

void *realloc(void *block, size_t size_bytes) {
    if (!block)
        return malloc(size_bytes);
    return refuses() ? NULL : __libc_realloc(block, size_bytes);
}

void *aligned_alloc(size_t alignment, size_t size_bytes) {
    return refuses() ? NULL : counted(__libc_memalign(alignment, size_bytes));
}

int posix_memalign(void **block, size_t alignment, size_t size_bytes) {
    *block = aligned_alloc(alignment, size_bytes);
    return *block ? 0 : ENOMEM;
}

void free(void *block) {
    live_blocks -= block != NULL;
    __libc_free(block);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

/* Some callers do without, as qsort does; then the bytes must be the usual ones. */
static void each_failed_malloc_gives_an_error_or_the_right_bytes(void **state) {
    (void)state;
    mw_bake_options options;
    for (uint32_t bake = 0; sources_get_varied(bake, &options); bake++) {
        options.thread_count = 1;
        mw_bake_result *expected = sources_bake(&options);
        bool was_refused = true;
        for (size_t call = 1; was_refused; call++) {
            long blocks_before = live_blocks;
            mw_bake_result *result;
            mw_error error;
            calls_to_refusal = call;
            mw_status status = mw_bake(&options, &result, &error);
            was_refused = !calls_to_refusal;
            calls_to_refusal = 0;
            require(status == MW_OK ? same_bytes(result, expected)
                                    : status == MW_ERROR_MEMORY && was_refused,
                    "bake %u, call %zu: %s", bake, call, status ? error.message : "other bytes");
            mw_bake_result_destroy(result);
            require(live_blocks == blocks_before, "bake %u, call %zu: a leak", bake, call);
        }
        mw_bake_result_destroy(expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_malloc_gives_an_error_or_the_right_bytes),
    };
    return cmocka_run_group_tests(tests, sources_load, sources_free);
}
