/* Turns an unknown name into an error that offers the nearest known one. */
#ifndef TOOLS_BASE_SUGGEST_H
#define TOOLS_BASE_SUGGEST_H

#include "tools/base/report.h"

/* `count` items, `stride_bytes` apart, that each begin with their name. */
typedef struct known_names {
    const void *items;
    uint32_t count;
    size_t stride_bytes;
} known_names;
#define KNOWN_NAMES(items, count) ((known_names){items, (uint32_t)(count), sizeof *(items)})

/* The first item with that name, or UINT32_MAX. */
uint32_t known_find(known_names known, const char *name);

/* The most similar name, or NULL, and how many letters it differs by. */
const char *known_nearest(known_names known, const char *name, size_t *distance);

/* Like known_find, but reports a miss: `PLACE: there is no KIND "name"; did you mean "other"?` */
bool known_require(known_names known, const char *name, const char *place, const char *kind,
                   uint32_t *index, report *log);

#endif
