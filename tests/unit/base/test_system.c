/* Files and folders behave alike on every system. */
#include "tests/unit/import/fixture.h"

#include "runtime/platform/file.h"
#include "tools/base/path.h"
#include "tools/system/output.h"
#include "tools/system/system.h"

#include <errno.h>
#include <sys/stat.h>
#include <time.h>

static const char *inside(fixture *test, const char *name) {
    return arena_format(&test->memory, "%s/%s", test->folder, name);
}

static void must_write(fixture *test, const char *path, const char *text) {
    require(output_write(path, text, strlen(text), &test->log), "%s", test->log.messages->text);
}

static mw_file_bytes must_map(const char *path) {
    mw_file_bytes file;
    mw_error error;
    require(mw_file_map(path, &file, &error) == MW_OK, "%s", error.message);
    return file;
}

static void assert_holds_and_unmap(mw_file_bytes file, const char *text) {
    assert_int_equal(file.size_bytes, strlen(text));
    assert_memory_equal(file.bytes, text, file.size_bytes);
    mw_file_unmap(file);
}

/* `expected` has a slash after each name. */
static void assert_lists(fixture *test, const char *folder, const char *expected) {
    const char **names;
    uint32_t count;
    assert_true(system_list_folder(folder, &test->memory, &names, &count));
    const char *joined = "";
    for (uint32_t i = 0; i < count; i++)
        joined = arena_format(&test->memory, "%s%s/", joined, names[i]);
    assert_string_equal(joined, expected);
}

static void status_tells_kind_size_date_and_identity(void **state) {
    fixture *test = *state;
    const char *path = write_text(test, "骨.txt", "12345");
    system_status status = system_file_status(path);
    assert_int_equal(status.kind, SYSTEM_FILE);
    assert_int_equal(status.size_bytes, 5);
    assert_false(status.is_link);
    assert_near(status.modified_nanoseconds / 1e9, time(NULL), 1800);
    assert_int_equal(system_file_status(test->folder).kind, SYSTEM_FOLDER);
    assert_int_equal(system_file_status(inside(test, "absent")).kind, SYSTEM_ABSENT);
    assert_true(system_is_same_file(path, inside(test, "./骨.txt")));
    assert_true(system_is_same_file(path, system_real_path(path, &test->memory)));
    assert_false(system_is_same_file(path, write_text(test, "twin.txt", "12345")));
    assert_false(system_is_same_file(inside(test, "absent"), inside(test, "absent")));
    assert_null(system_real_path(inside(test, "absent"), &test->memory));
}

static void folders_are_made_with_their_parents_and_listed_in_order(void **state) {
    fixture *test = *state;
    for (int again = 0; again < 2; again++)
        assert_true(system_make_folders(inside(test, "é/角色/")));
    write_text(test, "a", "");
    write_text(test, "Z", "");
    assert_lists(test, test->folder, "Z/a/é/");
    assert_lists(test, inside(test, "é/"), "角色/");
    assert_lists(test, inside(test, "é/角色"), "");
    assert_false(system_make_folders(inside(test, "a")));
    assert_int_equal(errno, ENOTDIR);
    assert_false(system_make_folders(inside(test, "a/b")));
    const char **names;
    uint32_t count;
    assert_false(system_list_folder(inside(test, "absent"), &test->memory, &names, &count));
    assert_int_equal(errno, ENOENT);
}

static void a_path_of_over_260_characters_is_written_and_mapped(void **state) {
    fixture *test = *state;
    const char *folder = inside(test, arena_format(&test->memory, "%0150d/%0150d", 1, 2));
    assert_true(system_make_folders(folder));
    const char *path = arena_format(&test->memory, "%s/./骨.marrow", folder);
    must_write(test, path, "first");
    must_write(test, path, "second");
    assert_holds_and_unmap(must_map(path), "second");
    assert_lists(test, folder, "骨.marrow/");
}

static void a_name_of_255_bytes_is_written_and_replaced_while_mapped(void **state) {
    fixture *test = *state;
    const char *name = "";
    for (int i = 0; i < 85; i++)
        name = arena_format(&test->memory, "%s骨", name);
    must_write(test, inside(test, name), "first");
    mw_file_bytes first = must_map(inside(test, name));
    must_write(test, inside(test, name), "second");
    assert_holds_and_unmap(first, "first");
    assert_holds_and_unmap(must_map(inside(test, name)), "second");
    assert_lists(test, test->folder, arena_format(&test->memory, "%s/", name));
}

static void a_read_only_file_is_left_alone(void **state) {
    fixture *test = *state;
    const char *path = write_text(test, "locked", "old");
    assert_int_equal(chmod(path, 0444), 0);
    assert_false(output_write(path, "new", 3, &test->log));
    assert_said(test, REPORT_ERROR, "read-only");
    assert_holds_and_unmap(must_map(path), "old");
    assert_lists(test, test->folder, "locked/");
    assert_int_equal(chmod(path, 0644), 0);
    must_write(test, path, "new");
}

static void readers_keep_what_they_mapped_and_nothing_is_left_behind(void **state) {
    fixture *test = *state;
    const char *path = inside(test, "a.marrow");
    const char *const versions[] = {"first", "second", "third"};
    mw_file_bytes mapped[COUNT_OF(versions)];
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        must_write(test, path, versions[i]);
        mapped[i] = must_map(path);
    }
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        assert_holds_and_unmap(mapped[i], versions[i]);
    assert_lists(test, test->folder, "a.marrow/");
}

static void a_write_that_fails_says_why(void **state) {
    fixture *test = *state;
    assert_false(output_write(inside(test, "absent/a"), "a", 1, &test->log));
    assert_said(test, REPORT_ERROR, "create its folder");
    assert_false(output_write(test->folder, "a", 1, &test->log));
    assert_said(test, REPORT_ERROR, "not a folder");
    assert_lists(test, test->folder, "");
}

static void paths_are_split_by_the_rules_of_the_system(void **state) {
    fixture *test = *state;
#ifdef _WIN32
    const bool is_windows = true;
#else
    const bool is_windows = false;
#endif
    assert_true(path_is_absolute("/art"));
    assert_false(path_is_absolute("art/a.fbx") || path_is_absolute(""));
    assert_int_equal(path_is_absolute("C:\\art"), is_windows);
    assert_int_equal(path_is_absolute("\\\\server\\art"), is_windows);
    assert_string_equal(path_file_name("art/a\\b.fbx"), is_windows ? "b.fbx" : "a\\b.fbx");
    const char *device = is_windows ? "NUL" : "/dev/null";
    require(system_file_status(device).kind == SYSTEM_SPECIAL, "%s is not a device", device);
    must_write(test, device, "text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(status_tells_kind_size_date_and_identity),
        FIXTURE_TEST(folders_are_made_with_their_parents_and_listed_in_order),
        FIXTURE_TEST(a_path_of_over_260_characters_is_written_and_mapped),
        FIXTURE_TEST(a_name_of_255_bytes_is_written_and_replaced_while_mapped),
        FIXTURE_TEST(a_read_only_file_is_left_alone),
        FIXTURE_TEST(readers_keep_what_they_mapped_and_nothing_is_left_behind),
        FIXTURE_TEST(a_write_that_fails_says_why),
        FIXTURE_TEST(paths_are_split_by_the_rules_of_the_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
