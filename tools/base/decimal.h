/* Decimal numbers without a sign, read alike in every locale. Each function reads the number that
 * `text` starts with, and gives the text after it, or NULL if there is none. */
#ifndef TOOLS_BASE_DECIMAL_H
#define TOOLS_BASE_DECIMAL_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Gives the nearest double, which may be zero or infinity. */
const char *decimal_read_real(const char *text, double *value);

/* Digits alone. Gives NULL too if they do not fit. */
const char *decimal_read_whole(const char *text, uint64_t *value);

#ifdef __cplusplus
}
#endif

#endif
