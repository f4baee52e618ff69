/* The C library fails the runtime, one call at a time. The linker's --wrap puts these functions in
 * its place. */
#include "runtime/base/memory.h"
#include "runtime/platform/file.h"
#include "tests/support/counting_allocator.h"

#include <marrow/asset.h>
#include <marrow/pool.h>

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef TEST_ZSTD
#include <zstd.h>
#endif

#define CONTENTS "ten bytes."
#define WORKER_COUNT 4u

static const char path[] = "system-calls.bin";
static mw_error error;

static struct {
    const char *name;
    uint32_t calls_left; /* the last of them fails */
    int code;
} planned;

static int open_count;
static int thread_count;
static size_t max_read_bytes = SIZE_MAX;

static void plan_failure(const char *name, uint32_t call, int code) {
    planned.name = name;
    planned.calls_left = call;
    planned.code = code;
}

static bool fails(const char *name) {
    if (!planned.calls_left || strcmp(name, planned.name) != 0 || --planned.calls_left)
        return false;
    errno = planned.code;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
int __real_open64(const char *name, int flags, ...);
int __real_close(int descriptor);
int __real_fstat64(int descriptor, struct stat *facts);
void *__real_mmap64(void *place, size_t size, int access, int flags, int descriptor, off_t offset);
ssize_t __real_read(int descriptor, void *bytes, size_t size_bytes);
void *__real_malloc(size_t size_bytes);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*function)(void *), void *argument);
int __real_pthread_join(pthread_t thread, void **result);

int __wrap_open64(const char *name, int flags, ...) {
    int descriptor = fails("open") ? -1 : __real_open64(name, flags, 0666);
    open_count += descriptor >= 0;
    return descriptor;
}

int __wrap_close(int descriptor) {
    open_count--;
    return __real_close(descriptor);
}

int __wrap_fstat64(int descriptor, struct stat *facts) {
    return fails("fstat") ? -1 : __real_fstat64(descriptor, facts);
}

void *__wrap_mmap64(void *place, size_t size, int access, int flags, int descriptor, off_t offset) {
    return fails("mmap") ? MAP_FAILED
                         : __real_mmap64(place, size, access, flags, descriptor, offset);
}

/* A failure with no code is the end of the file. */
ssize_t __wrap_read(int descriptor, void *bytes, size_t size_bytes) {
    if (fails("read"))
        return planned.code ? -1 : 0;
    return __real_read(descriptor, bytes,
                       size_bytes < max_read_bytes ? size_bytes : max_read_bytes);
}

void *__wrap_malloc(size_t size_bytes) {
    return fails("malloc") ? NULL : __real_malloc(size_bytes);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*function)(void *), void *argument) {
    if (fails("pthread_create"))
        return planned.code;
    thread_count++;
    return __real_pthread_create(thread, attributes, function, argument);
}

int __wrap_pthread_join(pthread_t thread, void **result) {
    thread_count--;
    return __real_pthread_join(thread, result);
}

#ifdef TEST_ZSTD
void *__real_ZSTD_createDCtx(void);
size_t __real_ZSTD_freeDCtx(void *context);

static int context_count;
static size_t largest_context_bytes;

void *__wrap_ZSTD_createDCtx(void) {
    if (fails("ZSTD_createDCtx"))
        return NULL;
    context_count++;
    return __real_ZSTD_createDCtx();
}

size_t __wrap_ZSTD_freeDCtx(void *context) {
    size_t size_bytes = ZSTD_sizeof_DCtx(context);
    if (size_bytes > largest_context_bytes)
        largest_context_bytes = size_bytes;
    context_count--;
    return __real_ZSTD_freeDCtx(context);
}
#endif
/* NOLINTEND(bugprone-reserved-identifier) */

static int write_file(void **state) {
    (void)state;
    FILE *file = fopen(path, "wb");
    return file ? (fputs(CONTENTS, file) < 0) | fclose(file) : 1;
}

static int remove_file(void **state) {
    (void)state;
    return remove(path);
}

static void assert_open_fails(uint32_t flags, mw_status expected, const char *cause) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    mw_asset_options options = {
        .struct_size = sizeof options, .flags = flags, .allocator = &counter.allocator};
    mw_asset *asset = (mw_asset *)&asset;
    assert_int_equal(mw_asset_open_file(path, &options, &asset, &error), expected);
    assert_int_equal(planned.calls_left, 0);
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
    assert_null(asset);
    assert_int_equal(open_count, 0);
    assert_all_released(&counter);
}

static void a_failed_call_names_the_file_and_the_cause_and_leaves_nothing_open(void **state) {
    (void)state;
    const struct {
        const char *name;
        int code;
        uint32_t flags;
    } cases[] = {{"open", EMFILE, 0}, {"open", EACCES, MW_OPEN_COPY},
                 {"fstat", EIO, 0},   {"fstat", EOVERFLOW, MW_OPEN_COPY},
                 {"mmap", ENOMEM, 0}, {"read", EIO, MW_OPEN_COPY}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        plan_failure(cases[i].name, 1, cases[i].code);
        assert_open_fails(cases[i].flags, MW_ERROR_SYSTEM, strerror(cases[i].code));
    }
}

static void a_file_that_shrinks_while_it_is_read_is_truncated(void **state) {
    (void)state;
    max_read_bytes = 3;
    plan_failure("read", 2, 0);
    assert_open_fails(MW_OPEN_COPY, MW_ERROR_TRUNCATED, "shrank");
    max_read_bytes = SIZE_MAX;
}

static void signals_and_short_reads_lose_no_byte(void **state) {
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    max_read_bytes = 3;
    for (uint32_t call = 0; call <= 4; call++) {
        plan_failure(call ? "read" : "open", call ? call : 1, EINTR);
        mw_file_bytes file;
        assert_int_equal(mw_file_read(path, &counter.allocator, 100, &file, &error), MW_OK);
        assert_int_equal(planned.calls_left, 0);
        assert_int_equal(file.size_bytes, strlen(CONTENTS));
        assert_memory_equal(file.bytes, CONTENTS, file.size_bytes);
        mw_release(&counter.allocator, (void *)file.bytes, file.size_bytes);
    }
    max_read_bytes = SIZE_MAX;
    assert_int_equal(open_count, 0);
    assert_all_released(&counter);
}

static void the_default_allocator_reports_a_failed_malloc(void **state) {
    (void)state;
    mw_pool *pool;
    plan_failure("malloc", 1, ENOMEM);
    assert_int_equal(mw_pool_create(NULL, &pool, &error), MW_ERROR_MEMORY);
    assert_contains(error.message, "refused");
    assert_null(pool);
}

static void a_thread_that_cannot_start_ends_those_that_did(void **state) {
    (void)state;
    for (uint32_t call = 1; call <= WORKER_COUNT; call++) {
        counting_allocator counter;
        counting_allocator_init(&counter, 0);
        mw_pool_options options = {.struct_size = sizeof options,
                                   .worker_count = WORKER_COUNT,
                                   .allocator = &counter.allocator};
        mw_pool *pool;
        plan_failure("pthread_create", call, EAGAIN);
        assert_int_equal(mw_pool_create(&options, &pool, &error), MW_ERROR_SYSTEM);
        assert_contains(error.message, strerror(EAGAIN));
        assert_contains(error.message, "fewer workers");
        assert_null(pool);
        assert_int_equal(thread_count, 0);
        assert_all_released(&counter);
    }
}

static void zstds_context_is_small_is_freed_and_may_be_refused(void **state) {
    (void)state;
#ifdef TEST_ZSTD
    const char *packed = SOURCE_ROOT "/tests/stability/releases/1.0.0/character-zstd.marrow";
    mw_status status = MW_ERROR_MEMORY;
    for (uint32_t call = 1; status != MW_OK; call++) {
        counting_allocator counter;
        counting_allocator_init(&counter, 0);
        mw_asset_options options = {.struct_size = sizeof options, .allocator = &counter.allocator};
        mw_asset *asset;
        plan_failure("ZSTD_createDCtx", call, ENOMEM);
        status = mw_asset_open_file(packed, &options, &asset, &error);
        assert_int_equal(status, planned.calls_left ? MW_OK : MW_ERROR_MEMORY);
        if (status != MW_OK)
            assert_contains(error.message, "zstd's context");
        assert_int_equal(context_count, 0);
        mw_asset_close(asset);
        assert_all_released(&counter);
    }
    assert_in_range(largest_context_bytes, 1, 200000);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_call_names_the_file_and_the_cause_and_leaves_nothing_open),
        cmocka_unit_test(a_file_that_shrinks_while_it_is_read_is_truncated),
        cmocka_unit_test(signals_and_short_reads_lose_no_byte),
        cmocka_unit_test(the_default_allocator_reports_a_failed_malloc),
        cmocka_unit_test(zstds_context_is_small_is_freed_and_may_be_refused),
        cmocka_unit_test(a_thread_that_cannot_start_ends_those_that_did),
    };
    return cmocka_run_group_tests(tests, write_file, remove_file);
}
