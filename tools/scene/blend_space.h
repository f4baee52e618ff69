/* A blend space whose clips have been measured. format/playback.h says what each field means. */
#ifndef TOOLS_SCENE_BLEND_SPACE_H
#define TOOLS_SCENE_BLEND_SPACE_H

#include "format/playback.h"

#include <stdbool.h>

typedef struct scene_blend_space {
    const char *name;
    bool is_by_velocity;
    uint32_t dimension_count;
    uint32_t point_count;
    mwf_blend_point *points; /* `first_contact` counts from this space's first */
    uint32_t cell_count;
    mwf_blend_cell *cells;
    uint32_t foot_count;
    mwf_foot *feet; /* with nodes for joints */
    uint32_t contact_count;
    mwf_contact *contacts;
} scene_blend_space;

#endif
