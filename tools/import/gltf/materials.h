/* Shared by the files that read materials. */
#ifndef TOOLS_IMPORT_GLTF_MATERIALS_H
#define TOOLS_IMPORT_GLTF_MATERIALS_H

#include "tools/import/gltf/document.h"

/* Each of the file's images becomes the texture with the same index. */
bool gltf_convert_images(gltf_document *document);

/* Sets one of a material's maps from a textureInfo, which may be NULL. */
void gltf_convert_map(gltf_document *document, const json_t *info, scene_material *material,
                      scene_map map);

/* The accessor for a primitive's UV set, or NULL. If it lacks a set that its material reads, that
 * is a warning, and set 0 stands in. */
const json_t *gltf_uv_accessor(gltf_document *document, const json_t *primitive, uint32_t set,
                               const char *mesh_name);

/* Warns, once for each, of what a material has that is not kept and can change the picture. */
void gltf_warn_of_material(gltf_document *document, const json_t *material);
void gltf_warn_of_variants(gltf_document *document);

/* What is not a number becomes NaN, for scene_tidy. */
static inline double gltf_factor(const json_t *object, const char *key, double usual) {
    const json_t *value = json_object_get(object, key);
    return !value ? usual : json_is_number(value) ? json_number_value(value) : NAN;
}

#endif
