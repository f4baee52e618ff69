/* The parts of a glTF mesh, each with one material. They are joined into one scene mesh. */
#ifndef TOOLS_IMPORT_GLTF_PRIMITIVE_H
#define TOOLS_IMPORT_GLTF_PRIMITIVE_H

#include "tools/import/gltf/document.h"

/* A primitive's modes. Those below are points and lines. */
enum {
    GLTF_TRIANGLES = 4,
    GLTF_STRIP,
    GLTF_FAN
};

/* An attribute that came out of Draco. Primitives may share its accessor and not its values. */
typedef struct gltf_unpacked {
    const json_t *index; /* the very member of the primitive's attributes */
    gltf_array array;
} gltf_unpacked;

typedef struct gltf_primitive {
    const json_t *json;
    const json_t *attributes;
    uint32_t mode;
    uint32_t unpacked_count;
    gltf_unpacked *unpacked;
    gltf_array positions;
    gltf_array indices; /* without values: the vertices in order */
    uint32_t triangle_count;
    uint32_t first_point; /* in the joined mesh */
} gltf_primitive;

/* Those primitives of a mesh that have triangles. */
typedef struct gltf_parts {
    uint32_t count;
    gltf_primitive *primitives;
    uint32_t point_count;
    uint32_t triangle_count;
} gltf_parts;

gltf_size gltf_primitive_size(const gltf_document *document, const json_t *primitive);

/* Fills the zeroed `parts`. */
bool gltf_open_parts(gltf_document *document, const json_t *mesh, gltf_parts *parts);

/* Sets the primitive's mode, indices and unpacked attributes from its Draco extension. */
bool gltf_unpack_draco(gltf_document *document, const json_t *packing, gltf_primitive *part);

/* How many times a node shows its mesh. */
uint32_t gltf_count_copies(const gltf_document *document, const json_t *node);
/* Where each copy is in the node's space; NULL after an error. `name` is the mesh's. */
const affine *gltf_place_copies(gltf_document *document, const json_t *node, const char *name);

/* `mesh` is what became of `json`. */
bool gltf_warn_of_ignored(gltf_document *document, const json_t *json, gltf_parts parts,
                          const scene_mesh *mesh);

/* The member named `stem`_`set`, such as TEXCOORD_1, or NULL. */
const json_t *gltf_attribute_set(const gltf_primitive *part, const char *stem, uint32_t set);

/* Reads an accessor that has an element for each vertex. A NULL `index` gives no values. */
bool gltf_read_attribute(gltf_document *document, const gltf_primitive *part, const json_t *index,
                         uint32_t least_width, uint32_t most_width, gltf_array *array);

bool gltf_convert_skin(gltf_document *document, const json_t *skin, gltf_parts parts,
                       scene_mesh *mesh);
bool gltf_convert_shapes(gltf_document *document, const gltf_node *placed, gltf_parts parts,
                         scene_mesh *mesh);

static inline vec3d gltf_vector(gltf_array array, size_t index) {
    if (!array.values)
        return vec3d_make(0, 0, 0);
    const double *values = array.values + index * array.width;
    return vec3d_make(values[0], values[1], values[2]);
}

#endif
