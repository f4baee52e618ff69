/* What the steps that read one of Assimp's materials share. */
#ifndef TOOLS_IMPORT_ASSIMP_MATERIALS_H
#define TOOLS_IMPORT_ASSIMP_MATERIALS_H

#include "tools/import/assimp/convert.h"

#include <assimp/material.h>

/* Assimp hands over each format's numbers as they are, so their meaning depends on the file. */
typedef struct assimp_dialect {
    bool is_gltf;
    bool is_obj;
    bool map_replaces_color;  /* as in 3ds Max and Maya; elsewhere it multiplies it */
    bool is_blender_obj;      /* whose bump maps are normal maps */
    double blender_shininess; /* what that writes for roughness 0; 0 before its Principled BSDF */
    bool bumps_are_heights;   /* where Assimp calls every bump map a normal map */
    uint32_t first_uv_set;    /* the number that the file gives to it */
} assimp_dialect;

typedef struct assimp_material {
    assimp_import *import;
    const assimp_dialect *dialect;
    const struct aiMaterial *from;
    bool is_drawn;
    uint32_t uv_set_count;                     /* the most that a mesh with it has */
    enum aiTextureType types[SCENE_MAP_COUNT]; /* where each map was found */
    scene_material result;
} assimp_material;

/* textures.c: gives the index in the scene, adding the image on first use. */
uint32_t assimp_find_texture(assimp_import *import, const char *path);

/* maps.c: fills in the textures, how they are used, and `types`. */
void assimp_read_maps(assimp_material *material);
/* Each `loss` is said once a file, and only of a material that is drawn. */
void assimp_warn_of_loss(const assimp_material *material, const char *loss);
void assimp_warn_of_mtl_placement(assimp_import *import);

/* The key is one of Assimp's macros, which are three arguments. */
static inline double assimp_number(const assimp_material *material, const char *key, unsigned type,
                                   unsigned index, double fallback) {
    ai_real number;
    bool found = aiGetMaterialFloatArray(material->from, key, type, index, &number, NULL) ==
                 aiReturn_SUCCESS;
    return found ? number : fallback;
}

static inline int assimp_integer(const assimp_material *material, const char *key, unsigned type,
                                 unsigned index, int fallback) {
    aiGetMaterialIntegerArray(material->from, key, type, index, &fallback, NULL);
    return fallback;
}

#endif
