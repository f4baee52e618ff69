/* The rules that the runtime and the tools share for knowing joints by name. */
#include "format/joints.h"
#include "tests/support/test.h"

typedef struct named_joint {
    const char *name;
    int parent;
} named_joint;

static const named_joint joints[] = {{NULL, 1}, {"hand", 1}, {"hand", 2}, {"toe", 3}, {"toe", 3}};

static bool has_parent(const void *context, uint32_t candidate) {
    return joints[candidate].parent == *(const int *)context;
}

static void assert_match(const char *name, int parent, mwf_match_kind kind, uint32_t candidate) {
    mwf_candidates all = {joints, sizeof *joints, 5, has_parent, &parent};
    mwf_match match = mwf_match_joint(name, &all);
    assert_int_equal(match.kind, kind);
    assert_int_equal(match.candidate, candidate);
}

static void a_repeated_name_is_told_apart_by_where_it_hangs(void **state) {
    (void)state;
    assert_match("hand", 1, MWF_MATCH_ONE, 1);
    assert_match("hand", 2, MWF_MATCH_ONE, 2);
    assert_match("hand", 3, MWF_MATCH_ELSEWHERE, 1);
    assert_match("toe", 3, MWF_MATCH_SEVERAL, 3);
    assert_match("Hand", 1, MWF_MATCH_NONE, MWF_NONE);
}

static void only_the_owners_whole_name_and_the_suffix_name_a_scale_joint(void **state) {
    (void)state;
    assert_true(mwf_is_scale_name("arm$scale", "arm"));
    assert_false(mwf_is_scale_name("arm$scale", "ar"));
    assert_false(mwf_is_scale_name("leg$scale", "arm"));
    assert_false(mwf_is_scale_name("arm$scaled", "arm"));
    assert_false(mwf_is_scale_name("arm", "arm"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_name_is_told_apart_by_where_it_hangs),
        cmocka_unit_test(only_the_owners_whole_name_and_the_suffix_name_a_scale_joint)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
