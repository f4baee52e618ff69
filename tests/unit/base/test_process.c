/* Running a program. The one that is run is this one, which then plays a part. */
#include "tests/support/test.h"

#include "runtime/platform/thread.h"
#include "tools/base/path.h"
#include "tools/system/process.h"
#include "tools/system/program_heap.h"
#include "tools/system/system.h"

#include <errno.h>

#define LONG_OUTPUT_BYTES 300000 /* more than a pipe holds */

static int play_part(int count, char **arguments) {
    if (strcmp(arguments[1], "flood") == 0) {
        for (int i = 0; i < LONG_OUTPUT_BYTES; i++)
            putchar(*arguments[2]);
        return 0;
    }
    for (int i = 2; i < count; i++)
        printf("[%s]", arguments[i]);
    fflush(stdout);
    fputs("\n", stderr);
    return 7;
}

static void arguments_output_and_status_arrive_unchanged(void **state) {
    (void)state;
    arena memory = program_arena();
    const char *arguments[] = {
        process_own_path(&memory), "echo",   "",  "a b",          "\"q\"", "C:\\a b\\", "\\\\\"x",
        "\\\\server\\share",       "角色 é", "*", "%PATH% $HOME", NULL};
    assert_true(path_is_absolute(arguments[0]));
    const char *output;
    int status;
    assert_true(process_run(arguments, &memory, &output, &status));
    assert_string_equal(
        output, "[][a b][\"q\"][C:\\a b\\][\\\\\"x][\\\\server\\share][角色 é][*][%PATH% $HOME]\n");
    assert_int_equal(status, 7);
    arena_free(&memory);
}

static void a_missing_program_is_a_failure_with_a_cause(void **state) {
    (void)state;
    arena memory = program_arena();
    const char *output;
    int status;
    assert_false(process_run((const char *[]){"no/such/program", NULL}, &memory, &output, &status));
    assert_int_equal(errno, ENOENT);
    arena_free(&memory);
}

typedef struct caller {
    mw_thread thread;
    char letter[2];
    bool heard_only_its_own;
} caller;

static void call(void *context) {
    caller *self = context;
    arena memory = program_arena();
    const char *arguments[] = {process_own_path(&memory), "flood", self->letter, NULL};
    const char *output;
    int status;
    self->heard_only_its_own = process_run(arguments, &memory, &output, &status) && status == 0 &&
                               strlen(output) == LONG_OUTPUT_BYTES &&
                               strspn(output, self->letter) == LONG_OUTPUT_BYTES;
    arena_free(&memory);
}

static void each_thread_gets_all_of_its_own_output(void **state) {
    (void)state;
    caller callers[4];
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        callers[i] = (caller){.thread = {.function = call, .context = &callers[i]},
                              .letter = {(char)('a' + i)}};
        assert_int_equal(mw_thread_start(&callers[i].thread, NULL), MW_OK);
    }
    for (size_t i = 0; i < COUNT_OF(callers); i++)
        mw_thread_join(&callers[i].thread);
    for (size_t i = 0; i < COUNT_OF(callers); i++)
        assert_true(callers[i].heard_only_its_own);
}

int main(int count, char **arguments) {
    system_start();
    if (count > 2)
        return play_part(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_output_and_status_arrive_unchanged),
        cmocka_unit_test(a_missing_program_is_a_failure_with_a_cause),
        cmocka_unit_test(each_thread_gets_all_of_its_own_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
