/* What both methods draw with, and no pose changes: triangles, UVs, colours and materials. */
#ifndef CROWD_SURFACE_H
#define CROWD_SURFACE_H

#include "gl.h"

#include <marrow/crowd.h>

/* As the shaders declare them. */
enum {
    ATTRIBUTE_POSITION = 0,
    ATTRIBUTE_NORMAL = 1,
    ATTRIBUTE_UV = 2,
    ATTRIBUTE_COLOR = 3,
    ATTRIBUTE_PLACEMENT = 4, /* and the next two */
    ATTRIBUTE_INDEX = 7
};

typedef enum pass {
    PASS_SHADOW,
    PASS_LIT,
    PASS_COUNT
} pass;

/* A method's program for one pass. */
typedef struct shading {
    GLuint program;
    GLint base_color;
    GLint has_map;
    GLint uv_transform;
    GLint paint_shares;
    GLint alpha_cutoff;
    GLint first_instance;
} shading;

typedef struct surface {
    const mw_asset *asset;
    GLuint *maps; /* for each material; 0 where it has none */
    GLuint *uvs;  /* for each LOD: a buffer with one UV set after another */
} surface;

/* Images that are not embedded are looked for beside `asset_path`. A missing one gets a note. */
void surface_init(surface *look, const mw_asset *asset, const char *asset_path);
void surface_free(surface *look);

/* `skinning` is GLSL that defines skin(). Leaves the program in use. */
shading shading_build(const char *skinning, pass which);

/* A vertex array for each LOD, with its indices, UVs and colours. Free the list. */
GLuint *surface_make_arrays(const surface *look);

/* Draws a submesh with its material. The LOD's vertex array is bound, and `with` is in use. */
void surface_draw(const surface *look, const shading *with, uint32_t lod, uint32_t submesh_index,
                  uint32_t instance_count);

#endif
