/* Finds which of a layer element's values each corner has. */
#include "tools/import/fbx/mesh/polygons.h"

#include <string.h>

typedef enum mapping {
    BY_CORNER,
    BY_POINT,
    BY_POLYGON,
    ALL_SAME,
    UNMAPPED
} mapping;

static mapping mapping_of(const fbx_record *record) {
    static const struct {
        const char *name;
        mapping meaning;
    } mappings[] = {{"ByPolygonVertex", BY_CORNER}, {"ByVertice", BY_POINT},
                    {"ByVertex", BY_POINT},         {"ByControlPoint", BY_POINT},
                    {"ByPolygon", BY_POLYGON},      {"AllSame", ALL_SAME}};
    const char *name = fbx_child_text(record, "MappingInformationType");
    for (size_t i = 0; i < COUNT_OF(mappings); i++)
        if (!strcmp(name, mappings[i].name))
            return mappings[i].meaning;
    return UNMAPPED;
}

static uint32_t slot_of(const fbx_polygons *polygons, mapping how, uint32_t corner) {
    switch (how) {
    case BY_CORNER:
        return corner;
    case BY_POINT:
        return polygons->corner_points[corner];
    case BY_POLYGON:
        return polygons->corner_polygons[corner];
    default:
        return 0;
    }
}

fbx_element fbx_read_element(const fbx_polygons *polygons, const fbx_record *record,
                             const char *values_name, const char *indices_name, uint32_t width) {
    fbx_file *file = polygons->file;
    fbx_element element = {fbx_child_numbers(file, record, values_name, polygons->scratch), width,
                           NULL};
    uint32_t item_count = element.values.count / width;
    mapping how = mapping_of(record);
    if (!item_count || how == UNMAPPED)
        return element;
    fbx_numbers indices = {0};
    if (indices_name && strcmp(fbx_child_text(record, "ReferenceInformationType"), "Direct") != 0)
        indices = fbx_child_numbers(file, record, indices_name, polygons->scratch);
    element.corner_items = ARENA_NEW(polygons->scratch, uint32_t, polygons->corner_count);
    uint32_t lost_count = 0;
    for (uint32_t corner = 0; corner < polygons->corner_count; corner++) {
        uint32_t slot = slot_of(polygons, how, corner);
        double item = slot;
        if (indices.count)
            item = slot < indices.count ? indices.at[slot] : HUGE_VAL;
        element.corner_items[corner] = fbx_index(item, item_count);
        /* A negative index is how a corner is left without a value on purpose. */
        lost_count += item >= item_count;
    }
    if (lost_count)
        report_warn(file->log, "mesh '%s' lacks %s for %u of its corners; check how it looks",
                    polygons->name, values_name, lost_count);
    return element;
}
