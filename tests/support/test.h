/* cmocka, after the headers it needs first. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Ends the test. cmocka's own does not tell analysers that it never returns. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Unlike assert_float_equal, this takes doubles and fails on NaN. */
#define assert_near(actual, expected, tolerance)                                                   \
    require(fabs((double)(actual) - (double)(expected)) <= (tolerance), "%s is %.9g, not %.9g",    \
            #actual, (double)(actual), (double)(expected))

#define assert_contains(text, part)                                                                \
    require(strstr(text, part), "\"%s\" does not hold \"%s\"", text, part)

/* Runs the statement that follows once for each instruction set that this processor has. */
#define FOR_EACH_ISA(isa)                                                                          \
    for (mw_isa isa = MW_ISA_SCALAR; mw_isa_name(isa); (isa)++)                                    \
        if (mw_isa_is_supported(isa))

/* A repeatable random number in [0, 1). */
static inline double test_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (double)(*seed >> 11) / 9007199254740992.0;
}

#endif
