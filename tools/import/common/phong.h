/* Older materials give a highlight's size as an exponent. */
#ifndef TOOLS_IMPORT_COMMON_PHONG_H
#define TOOLS_IMPORT_COMMON_PHONG_H

#include <math.h>

/* The roughness whose highlight is as wide. An exponent n matches microfacet slopes of
 * sqrt(2 / (n + 2)) (Walter and others, 2007), and roughness is the root of that. */
static inline double phong_roughness(double exponent) {
    return sqrt(sqrt(2 / (fmax(exponent, 0) + 2)));
}

#endif
