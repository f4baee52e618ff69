#include "tools/base/units.h"

#include "tools/base/arena.h"
#include "tools/base/decimal.h"

#include <math.h>
#include <string.h>

bool units_parse_length(const char *text, double *meters) {
    static const struct {
        const char *name;
        double meters;
    } units[] = {{"um", 1e-6}, {"mm", 1e-3},   {"cm", 1e-2},
                 {"m", 1},     {"in", 0.0254}, {"ft", 0.3048}};
    text += strspn(text, " \t\n\v\f\r");
    double number;
    const char *unit = decimal_read_real(text + (*text == '+'), &number);
    if (!unit)
        return false;
    unit += strspn(unit, " ");
    for (size_t i = 0; number > 0 && isfinite(number) && i < COUNT_OF(units); i++)
        if (strcmp(unit, units[i].name) == 0) {
            *meters = number * units[i].meters;
            return *meters > 1e-12 && *meters < 1e12;
        }
    return false;
}
