/* Lengths as people type and read them. */
#ifndef TOOLS_BASE_UNITS_H
#define TOOLS_BASE_UNITS_H

#include <stdbool.h>

/* A positive number and one of um, mm, cm, m, in and ft: "0.1mm", in every locale. */
bool units_parse_length(const char *text, double *meters);

#endif
