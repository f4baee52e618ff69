/* The kinds of material that authoring tools write, and which property means what in each.
 * Names are as settings.h matches them. */
#ifndef TOOLS_IMPORT_FBX_MATERIALS_MODELS_H
#define TOOLS_IMPORT_FBX_MATERIALS_MODELS_H

#include "tools/import/fbx/document/import.h"

/* A value times a weight. In these tools a map replaces the number that it is plugged into. */
typedef struct fbx_input {
    const char *value;
    const char *map;
    const char *weight;
    const char *weight_map; /* read only where `map` is empty */
} fbx_input;

typedef enum fbx_roughness_unit {
    FBX_ROUGHNESS,
    FBX_GLOSSINESS,
    FBX_PHONG_EXPONENT,   /* its map is glossiness */
    FBX_BLENDER_SHININESS /* (10 * glossiness) squared, though its map is roughness */
} fbx_roughness_unit;

typedef struct fbx_material_model {
    uint32_t max_class[2]; /* 3ds Max's ClassIDa and ClassIDb, or zeros */
    const char *signs[2];  /* failing that, properties or slots that no later model has */
    /* The normal map's weight is its scale, and the occlusion map's is its strength. */
    fbx_input inputs[SCENE_MAP_COUNT];
    fbx_input bump; /* heights, read where there is no normal map */
    fbx_roughness_unit roughness_unit;
    const char *uses_glossiness; /* overrides that unit: 1 for glossiness, else roughness */
    const char *transmission;    /* taken off the opacity */
    const char *luminance;       /* of the emission, in nits */
    double white_nits;           /* the luminance that shows a colour as it is */
    const char *double_sided;
    bool cuts_out;          /* its opacity map is a mask */
    bool zero_weight_is_on; /* an emissive or normal map shows though its weight is written as 0 */
} fbx_material_model;

const fbx_material_model *fbx_model_of(const fbx_import *import, const fbx_object *material);

/* Whether it reads FBX's standard properties, rather than a tool's own. */
static inline bool fbx_is_standard_model(const fbx_material_model *model) {
    return !model->signs[0];
}

bool fbx_is_from_blender(const fbx_import *import);

#endif
