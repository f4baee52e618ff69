/* Files and processor facts. Writes its files in the working folder. */
#include "runtime/base/memory.h"
#include "runtime/platform/cpu.h"
#include "runtime/platform/file.h"
#include "tests/support/counting_allocator.h"

#include <stdio.h>

#define PATH "platform-\xC3\xA9\xE9\xAA\xA8.tmp" /* e acute, and a Chinese character */
#if defined(_WIN32)
#define create_file() _wfopen(L"platform-\u00E9\u9AA8.tmp", L"wb")
#define remove_file() _wremove(L"platform-\u00E9\u9AA8.tmp")
#define DEVICE_PATH "NUL"
#else
#define create_file() fopen(PATH, "wb")
#define remove_file() remove(PATH)
#define DEVICE_PATH "/dev/null"
#endif

static uint8_t content[70001];

static void write_file(size_t size_bytes) {
    uint64_t seed = 1;
    for (size_t i = 0; i < size_bytes; i++)
        content[i] = (uint8_t)(test_random(&seed) * 256);
    FILE *file = create_file();
    require(file, "cannot create %s", PATH);
    assert_int_equal(fwrite(content, 1, size_bytes, file), size_bytes);
    assert_int_equal(fclose(file), 0);
}

static int clean_up(void **state) {
    (void)state;
    return remove_file();
}

static void assert_holds_content(mw_file_bytes file, size_t size_bytes) {
    assert_int_equal(file.size_bytes, size_bytes);
    assert_int_equal(file.bytes == NULL, size_bytes == 0);
    assert_int_equal((uintptr_t)file.bytes % 64, 0);
    assert_memory_equal(file.bytes, content, size_bytes);
}

static void a_file_with_a_utf8_path_maps_and_reads_even_when_empty(void **state) {
    (void)state;
    const size_t sizes[] = {0, 1, 4096, sizeof content};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        write_file(sizes[i]);
        mw_file_bytes file;
        assert_int_equal(mw_file_map(PATH, &file, NULL), MW_OK);
        assert_holds_content(file, sizes[i]);
        mw_file_unmap(file);

        counting_allocator counter;
        counting_allocator_init(&counter, 0);
        assert_int_equal(mw_file_read(PATH, &counter.allocator, sizes[i], &file, NULL), MW_OK);
        assert_holds_content(file, sizes[i]);
        mw_release(&counter.allocator, (void *)file.bytes, file.size_bytes);
        assert_all_released(&counter);
    }
}

static void a_read_respects_its_limit_and_its_allocator(void **state) {
    (void)state;
    write_file(100);
    counting_allocator counter;
    counting_allocator_init(&counter, 1);
    mw_file_bytes file;
    mw_error error;
    assert_int_equal(mw_file_read(PATH, &counter.allocator, 99, &file, &error), MW_ERROR_LIMIT);
    assert_contains(error.message, PATH);
    assert_contains(error.message, "100 bytes and the limit is 99");
    assert_int_equal(atomic_load(&counter.requests), 0);
    assert_int_equal(mw_file_read(PATH, &counter.allocator, 100, &file, &error), MW_ERROR_MEMORY);
    assert_null(file.bytes);
}

static void assert_refused(const char *path, mw_status status, const char *message_part) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    for (int is_mapped = 0; is_mapped < 2; is_mapped++) {
        mw_file_bytes file = {content, 1};
        mw_error error;
        assert_int_equal(is_mapped ? mw_file_map(path, &file, &error)
                                   : mw_file_read(path, &counter.allocator, 100, &file, &error),
                         status);
        assert_contains(error.message, message_part);
        assert_holds_content(file, 0);
    }
    assert_all_released(&counter);
}

static void what_is_not_a_file_is_refused_with_its_path_and_the_cause(void **state) {
    (void)state;
    assert_refused("absent.marrow", MW_ERROR_SYSTEM, "\"absent.marrow\": No such file");
    assert_refused(".", MW_ERROR_SYSTEM, "\".\": it is a folder");
    assert_refused(DEVICE_PATH, MW_ERROR_SYSTEM, "not a regular file");
    assert_refused(NULL, MW_ERROR_ARGUMENT, "NULL");
}

static void a_long_path_is_cut_between_characters_and_keeps_the_cause(void **state) {
    (void)state;
    char path[304] = {0};
    for (size_t i = 0; i < 300; i++)
        path[i] = "\xE9\xAA\xA8/"[i % 4];
    path[300] = 'x';
    assert_refused(path, MW_ERROR_SYSTEM, "/x\": No such file");
    path[301] = path[302] = 'x';
    assert_refused(path, MW_ERROR_SYSTEM, "\".../\xE9");
}

static void avx2_detection_agrees_with_the_compilers(void **state) {
    (void)state;
#if defined(__x86_64__) && defined(__GNUC__)
    bool expected = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    assert_int_equal(mw_cpu_has_avx2(), expected);
    assert_int_equal(mw_cpu_has_avx2(), expected); /* now from its cache */
    assert_int_equal(mw_cpu_has_avx512(), expected && __builtin_cpu_supports("avx512f"));
#elif defined(__aarch64__)
    assert_false(mw_cpu_has_avx2());
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_file_with_a_utf8_path_maps_and_reads_even_when_empty, clean_up),
        cmocka_unit_test_teardown(a_read_respects_its_limit_and_its_allocator, clean_up),
        cmocka_unit_test(what_is_not_a_file_is_refused_with_its_path_and_the_cause),
        cmocka_unit_test(a_long_path_is_cut_between_characters_and_keeps_the_cause),
        cmocka_unit_test(avx2_detection_agrees_with_the_compilers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
