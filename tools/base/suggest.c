#include "tools/base/suggest.h"

#include <ctype.h>
#include <string.h>

#define MAX_COMPARED_LETTERS 128
#define MAX_LISTED_NAMES 8

static const char *name_at(known_names known, uint32_t index) {
    const char *name;
    memcpy(&name, (const char *)known.items + index * known.stride_bytes, sizeof name);
    return name;
}

uint32_t known_find(known_names known, const char *name) {
    for (uint32_t i = 0; i < known.count; i++)
        if (strcmp(name_at(known, i), name) == 0)
            return i;
    return UINT32_MAX;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Letters to add, drop or change, whatever their case. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[MAX_COMPARED_LETTERS + 1];
    size_t length = smaller(strlen(b), MAX_COMPARED_LETTERS);
    for (size_t k = 0; k <= length; k++)
        row[k] = k;
    for (size_t i = 0; a[i] && i < MAX_COMPARED_LETTERS; i++) {
        size_t diagonal = row[0]++;
        for (size_t k = 0; k < length; k++) {
            bool differs = tolower((unsigned char)a[i]) != tolower((unsigned char)b[k]);
            size_t best = smaller(diagonal + differs, smaller(row[k], row[k + 1]) + 1);
            diagonal = row[k + 1];
            row[k + 1] = best;
        }
    }
    return row[length];
}

/* People leave out an exporter's prefix, as in "mixamorig:Head" or "Armature|walk". */
static size_t name_distance(const char *typed, const char *name) {
    size_t distance = edit_distance(typed, name);
    for (const char *at = strpbrk(name, ":| "); at; at = strpbrk(at + 1, ":| "))
        distance = smaller(distance, edit_distance(typed, at + 1));
    return distance;
}

const char *known_nearest(known_names known, const char *name, size_t *distance) {
    const char *nearest = NULL;
    *distance = SIZE_MAX;
    for (uint32_t i = 0; i < known.count; i++) {
        size_t this_distance = name_distance(name, name_at(known, i));
        nearest = this_distance < *distance ? name_at(known, i) : nearest;
        *distance = smaller(this_distance, *distance);
    }
    return nearest;
}

bool known_require(known_names known, const char *name, const char *place, const char *kind,
                   uint32_t *index, report *log) {
    *index = known_find(known, name);
    if (*index != UINT32_MAX)
        return true;
    if (!known.count)
        return report_fail(log, "%s: there is no %s \"%s\", nor any other; leave it out", place,
                           kind, name);
    size_t distance;
    const char *nearest = known_nearest(known, name, &distance);
    const char *list = "";
    for (uint32_t i = 0; known.count > 1 && known.count <= MAX_LISTED_NAMES && i < known.count; i++)
        list = arena_format(&log->memory, "%s%s\"%s\"", list, i ? ", " : " The choices are ",
                            name_at(known, i));
    return report_fail(log, "%s: there is no %s \"%s\"; did you mean \"%s\"?%s", place, kind, name,
                       nearest, list);
}
