/* The bounds kernel on every instruction set, against each box's corners in doubles. */
#include "runtime/kernels/kernels.h"
#include "tests/support/test.h"

#define HEAVIEST_MORPH 0.5f
/* This caps the radius of some bindings and not of others. */
#define TOTAL_RADIUS 0.25f
/* The kernel widens a box a little, for the rounding in skinning. */
#define SLACK 1e-4

static const mw_bounds empty = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

/* A repeatable number from -1 to 1. */
static float next_number(uint64_t *seed) {
    return (float)(2 * test_random(seed) - 1);
}

static void make_binding(uint64_t *seed, mw_matrix *matrix, mwf_binding *binding) {
    *binding = (mwf_binding){.joint = UINT32_MAX, .morph_radius = fabsf(next_number(seed))};
    for (int axis = 0; axis < 3; axis++) {
        binding->center[axis] = next_number(seed);
        binding->extent[axis] = fabsf(next_number(seed));
        for (int column = 0; column < 4; column++)
            matrix->rows[axis][column] = next_number(seed);
    }
}

static void include_corners(const mw_matrix *matrix, const mwf_binding *binding, mw_bounds *box) {
    double radius = fmin((double)HEAVIEST_MORPH * binding->morph_radius, TOTAL_RADIUS);
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++) {
            double place = matrix->rows[axis][3];
            for (int k = 0; k < 3; k++) {
                double offset = (binding->extent[k] + radius) * (corner >> k & 1 ? 1 : -1);
                place += matrix->rows[axis][k] * (binding->center[k] + offset);
            }
            box->min[axis] = fminf(box->min[axis], (float)place);
            box->max[axis] = fmaxf(box->max[axis], (float)place);
        }
}

static void assert_bounds_corners(const mw_matrix *palette, const mwf_binding *bindings,
                                  uint32_t count, mw_bounds start) {
    mw_bounds expected = start;
    for (uint32_t i = 0; i < count; i++)
        include_corners(&palette[i], &bindings[i], &expected);
    FOR_EACH_ISA(isa) {
        const mw_kernels *kernels;
        assert_int_equal(mw_kernels_choose(isa, &kernels, NULL), MW_OK);
        mw_bounds found = start;
        kernels->pose->bound(
            &(mw_bounds_job){palette, bindings, count, HEAVIEST_MORPH, TOTAL_RADIUS}, &found);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(found.min[axis], expected.min[axis], SLACK);
            assert_near(found.max[axis], expected.max[axis], SLACK);
        }
    }
}

/* Each binding in turn stands far out. The arrays have no spare room, so that a sanitizer sees a
 * read past them. */
static void every_binding_counts_in_a_palette_of_any_size(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (uint32_t count = 1; count <= 3 * MWF_LANES + 1; count++) {
        mw_matrix *palette = malloc(count * sizeof *palette);
        mwf_binding *bindings = malloc(count * sizeof *bindings);
        require(palette && bindings, "out of memory");
        for (uint32_t outlier = 0; outlier < count; outlier++) {
            for (uint32_t i = 0; i < count; i++)
                make_binding(&seed, &palette[i], &bindings[i]);
            palette[outlier].rows[outlier % 3][3] = 20;
            palette[outlier].rows[(outlier + 1) % 3][3] = -20;
            assert_bounds_corners(palette, bindings, count, empty);
        }
        free(palette);
        free(bindings);
    }
}

static void bounds_keep_what_they_held(void **state) {
    (void)state;
    uint64_t seed = 2;
    mw_matrix palette[MWF_LANES + 1];
    mwf_binding bindings[MWF_LANES + 1];
    for (size_t i = 0; i < MWF_LANES + 1; i++)
        make_binding(&seed, &palette[i], &bindings[i]);
    for (uint32_t count = 0; count <= MWF_LANES + 1; count++)
        assert_bounds_corners(palette, bindings, count, (mw_bounds){{-30, 0, 0}, {0, 0, 30}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_binding_counts_in_a_palette_of_any_size),
        cmocka_unit_test(bounds_keep_what_they_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
