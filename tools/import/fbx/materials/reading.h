/* What the steps that read one material share. */
#ifndef TOOLS_IMPORT_FBX_MATERIALS_READING_H
#define TOOLS_IMPORT_FBX_MATERIALS_READING_H

#include "tools/import/fbx/materials/materials.h"
#include "tools/import/fbx/materials/models.h"
#include "tools/import/fbx/materials/settings.h"

/* The outputs of 3ds Max's OSL bitmaps. Later ones are grey levels. */
enum {
    FBX_CHANNEL_ALL,
    FBX_CHANNEL_RED,
    FBX_CHANNEL_GREEN,
    FBX_CHANNEL_BLUE,
    FBX_CHANNEL_ALPHA
};

/* What is plugged into one slot. */
typedef struct fbx_map {
    const fbx_link *link;
    fbx_object *image;   /* the texture that names a file; NULL if the slot leads to none */
    uint32_t channel;    /* FBX_CHANNEL_ */
    bool is_height;      /* by its slot, unless a node on the way says otherwise */
    double scale;        /* that those nodes put on its slopes */
    const char *loss;    /* what else they do, to follow "has"; or NULL */
    bool replaces_value; /* or else the weight */
} fbx_map;

typedef struct fbx_reading {
    fbx_import *import;
    const fbx_object *source;
    const fbx_material_model *model;
    const fbx_material_user *user;
    fbx_map maps[SCENE_MAP_COUNT];
    scene_material result;
} fbx_reading;

/* nodes.c: follows a link, which may be NULL, to its image. */
fbx_map fbx_follow_map(fbx_import *import, const fbx_link *link, bool is_height);

/* textures.c. The path is "" if the texture names no file. */
const char *fbx_image_path(const fbx_object *texture);
/* Gives the index in the scene, converting the image on first use. */
uint32_t fbx_convert_image(fbx_import *import, fbx_object *texture);

/* placement.c: the UV set, wraps and transform. */
scene_map_use fbx_read_map_use(const fbx_reading *reading, const fbx_object *texture);

/* losses.c. Each `loss` is said once a file, and only of a material that is drawn. */
void fbx_warn_of_loss(const fbx_reading *reading, const char *loss);
void fbx_warn_of_unread_parts(const fbx_reading *reading);

#endif
