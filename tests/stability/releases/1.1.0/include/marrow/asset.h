/* Opening a baked file and looking at what it holds.
 *
 * An asset is immutable, so any thread may read it. Every pointer that it hands out stays valid
 * until mw_asset_close. The `_info` structs belong to the asset and grow at the end in later
 * releases, so fetch each by its index and never step from one to the next. */
#ifndef MARROW_ASSET_H
#define MARROW_ASSET_H

#include <marrow/base.h>

/* Vertices are skinned in blocks of this many. Every mesh starts and ends on a block. */
#define MW_BLOCK_VERTICES 8u

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_asset mw_asset;

/* The instruction set that poses and skins an asset. One set always gives the same bits, except
 * that the last bits of a normalised normal or tangent depend on the processor's maker. */
typedef enum mw_isa {
    MW_ISA_AUTO = 0, /* the fastest that both this build and this processor have */
    MW_ISA_SCALAR = 1,
    MW_ISA_SSE2 = 2,
    MW_ISA_AVX2 = 3, /* with FMA */
    MW_ISA_NEON = 4,
    MW_ISA_AVX512 = 5 /* AVX-512F; the same bits as AVX2, and used only when asked for */
} mw_isa;

/* Whether this build and this processor can run `isa`; if not, opening an asset with it is
 * MW_ERROR_UNSUPPORTED. A build may leave any set out, so with AVX2 alone even MW_ISA_AUTO can be
 * false. */
MW_API bool mw_isa_is_supported(mw_isa isa);
/* "auto", "scalar", "sse2", "avx2", "neon" or "avx512"; NULL for any other value. */
MW_API const char *mw_isa_name(mw_isa isa);

enum {
    /* Reads every byte to test the checksum. Without it, damage to bulk data goes unnoticed: it
     * is still safe, but the character looks wrong. */
    MW_OPEN_VERIFY_CHECKSUM = 1,
    /* Keeps a private copy, so the file or memory may change or go once the call returns. */
    MW_OPEN_COPY = 2
};

typedef struct mw_asset_options {
    uint32_t struct_size;
    uint32_t flags; /* MW_OPEN_ */
    /* The most that a copy, a zstd file's unpacked sections and the scratch for unpacking them may
     * take together; 0: 1 GiB. The `_info` structs and zstd's context come on top. */
    uint64_t max_memory_bytes;
    uint32_t isa;      /* mw_isa */
    uint32_t reserved; /* 0 */
    /* Copied; NULL: malloc and free. It gives all memory but one block: while a zstd file is being
     * opened, libzstd takes its context from malloc. That is under 200 KB, whatever the file. */
    const mw_allocator *allocator;
} mw_asset_options;

/* Maps the file at a UTF-8 path and checks it. `options` may be NULL.
 * Damaged input is safe: every offset, count and index is checked here.
 * Replacing the file by a rename, as `marrow bake` does, is safe too. Overwriting it in place is
 * not: use MW_OPEN_COPY if that may happen. On failure `*asset` is NULL. */
MW_API mw_status mw_asset_open_file(const char *path, const mw_asset_options *options,
                                    mw_asset **asset, mw_error *error);

/* The same for a file that is already in memory. Without MW_OPEN_COPY, `bytes` must be 64-byte
 * aligned and stay unchanged until mw_asset_close. */
MW_API mw_status mw_asset_open_memory(const void *bytes, size_t size_bytes,
                                      const mw_asset_options *options, mw_asset **asset,
                                      mw_error *error);

/* Makes a new asset with the character's meshes, joints and masks, its clips, and then the
 * library's. To add another library, link the result again. Nothing large is copied: close
 * `*linked` first, and keep `character` and `library` open until then. It uses the character's
 * allocator.
 *
 * Joints and morphs match by name, and either side may have some that the other lacks. The
 * character keeps its rest value of whatever the library does not move, bone lengths included.
 * Each new clip is played through once to find its bounds on this character, so link while loading.
 *
 * MW_ERROR_MISMATCH, naming the joint, if one has another parent or few match at all; also if the
 * units or axes differ, or only one of the two gives a joint a "$scale" joint.
 * On failure `*linked` is NULL. */
MW_API mw_status mw_asset_link(const mw_asset *character, const mw_asset *library,
                               mw_asset **linked, mw_error *error);

/* The same for a character of the library's rig that is taller or shorter than the first that the
 * library was baked for. The hips, and any other joint that the library moves, start from this
 * character's rest pose and go `scale` times as far, and so does root motion. A `scale` of 0 is
 * the ratio of the two hips' heights at rest; MW_ERROR_MISMATCH if they are not both above the
 * origin. Feet stay planted as far as the legs are in proportion. */
MW_API mw_status mw_asset_link_scaled(const mw_asset *character, const mw_asset *library,
                                      float scale, mw_asset **linked, mw_error *error);

/* `asset` may be NULL. Its poses and instances must be out of use. */
MW_API void mw_asset_close(mw_asset *asset);

enum {
    MW_ASSET_HAS_TANGENTS = 1,
    MW_ASSET_HAS_DUAL_QUATERNIONS = 2,
    /* Some pose scales unevenly or mirrors, so normals need the inverse transpose. */
    MW_ASSET_NEEDS_EXACT_NORMALS = 4,
    MW_ASSET_Z_UP = 8,         /* otherwise Y is up */
    MW_ASSET_LEFT_HANDED = 16, /* and front faces are clockwise */
    MW_ASSET_COMPRESSED = 32,  /* the file was baked with --zstd */
    MW_ASSET_UV_FROM_TOP = 64  /* v runs down from the top of the image; otherwise up */
};

typedef struct mw_asset_info {
    uint64_t file_bytes;
    uint64_t skeleton_hash; /* of the joints' names and parents, in order */
    uint32_t flags;         /* MW_ASSET_ */
    uint32_t isa;           /* mw_isa in use; never MW_ISA_AUTO */
    uint32_t joint_count;
    uint32_t palette_count; /* skinning matrices: one for each way that a joint is bound */
    uint32_t morph_count;
    uint32_t mesh_count;
    uint32_t lod_count; /* 0 in a clip library, which has no meshes */
    uint32_t material_count;
    uint32_t texture_count;
    uint32_t clip_count;
    uint32_t mask_count;
    uint32_t uv_set_count;
    uint32_t color_set_count;
    float meters_per_unit;
    float tolerance_meters;
    mw_bounds rest_bounds;
    float forward[3]; /* the unit axis that the source's front faces */
} mw_asset_info;

typedef struct mw_joint_info {
    const char *name;
    uint32_t parent; /* an earlier joint, or MW_NONE */
    bool is_socket;  /* kept for attachments: posed at every LOD, and within the tolerance */
} mw_joint_info;

/* A palette entry is its joint's model matrix times `inverse_bind`. Several may have one joint. */
typedef struct mw_binding_info {
    mw_matrix inverse_bind; /* from the space of mw_asset_unpack's positions to the joint's */
    uint32_t joint;
} mw_binding_info;

/* A level of detail: one vertex buffer and one index buffer for all meshes. LOD 0 is the source. */
typedef struct mw_lod_info {
    const void *indices; /* triangles, ready to upload */
    uint32_t index_count;
    uint32_t index_size_bytes; /* 2 or 4 */
    uint32_t vertex_count;     /* padding included: a multiple of MW_BLOCK_VERTICES */
    uint32_t submesh_count;
    uint32_t joint_count;   /* only the first this many joints are needed, */
    uint32_t palette_count; /* and the first this many palette entries */
    float error_meters;     /* how far its surface strays from LOD 0 while posed */
} mw_lod_info;

/* What one mesh has in one LOD. */
typedef struct mw_mesh_info {
    const char *name;
    uint32_t first_vertex;
    uint32_t vertex_count;
    uint32_t first_submesh;
    uint32_t submesh_count;
} mw_mesh_info;

/* One draw call. */
typedef struct mw_submesh_info {
    uint32_t first_index;
    uint32_t index_count;
    uint32_t material; /* or MW_NONE */
    uint32_t mesh;
} mw_submesh_info;

/* Materials follow glTF's metal-roughness model. Every factor and vertex colour is linear, with
 * sRGB's primaries. A map that is sRGB below must be decoded to linear; the others, and the alpha
 * of any map, are linear as they are. A grey map has its number in all three channels. */
typedef enum mw_map {
    MW_MAP_BASE_COLOR = 0, /* sRGB */
    MW_MAP_NORMAL = 1,     /* 2 * RGB - 1 is along the tangent, the bitangent and the normal */
    MW_MAP_SPECULAR = 2,   /* sRGB */
    MW_MAP_ROUGHNESS = 3,  /* in green */
    MW_MAP_METALNESS = 4,  /* in blue; from glTF it is the same texture as roughness */
    MW_MAP_OCCLUSION = 5,  /* in red */
    MW_MAP_EMISSIVE = 6,   /* sRGB */
    MW_MAP_OPACITY = 7
} mw_map;

/* This never changes. A later kind of map gets a field of its own. */
#define MW_MAP_COUNT 8u

/* Alpha is `base_color[3]` times the opacity map, or without one, times the base colour map's
 * alpha. An opacity map is its alpha, or its grey level if it has none. */
typedef enum mw_alpha_mode {
    MW_ALPHA_OPAQUE = 0, /* ignore alpha */
    MW_ALPHA_MASK = 1,   /* discard where alpha is below `alpha_cutoff`, and be opaque elsewhere */
    MW_ALPHA_BLEND = 2   /* mix with what is behind; colours are not premultiplied */
} mw_alpha_mode;

enum {
    /* Draw back faces too, with their normals reversed. */
    MW_MATERIAL_DOUBLE_SIDED = 1
};

enum {
    MW_SHADING_UNLIT = 1,        /* show the base colour as it is, with no light or emission */
    MW_SHADING_VERTEX_COLOR = 2, /* the RGB of colour set 0 multiplies the base colour, */
    MW_SHADING_VERTEX_ALPHA = 4  /* and its alpha multiplies alpha */
};

typedef enum mw_map_wrap {
    MW_MAP_WRAP_REPEAT = 0,
    MW_MAP_WRAP_CLAMP = 1, /* to the edge */
    MW_MAP_WRAP_MIRROR = 2
} mw_map_wrap;

enum {
    /* The roughness map holds the opposite: roughness is 1 - (1 - `roughness`) * the map. */
    MW_MAP_USE_GLOSSINESS = 1,
    /* The normal map holds grey heights. With slopes as the rise from one texel to the next, the
     * normal is (-normal_scale * slope along u, -normal_scale * slope up the image, 1). */
    MW_MAP_USE_HEIGHT = 2,
    MW_MAP_USE_ALPHA = 4,  /* the map's number is in the image's alpha */
    MW_MAP_USE_NEAREST = 8 /* enlarge it without filtering, as for pixel art */
};

/* How a material reads one of its maps. This never grows. */
typedef struct mw_map_use {
    uint32_t uv_set;   /* one that the asset has, or 0 if it has none */
    uint32_t wraps[2]; /* mw_map_wrap, along u and v */
    uint32_t flags;    /* MW_MAP_USE_ */
    /* Read the image at transform * (u, v, 1), with v running the asset's way in both. The baker
     * applies what it can to the UVs, so this is the identity unless maps on one set are placed
     * differently. */
    float transform[2][3];
} mw_map_use;

/* Each factor multiplies its map, and stands alone without one. */
typedef struct mw_material_info {
    const char *name;
    float base_color[4];             /* linear RGB, and alpha */
    uint32_t textures[MW_MAP_COUNT]; /* by mw_map: an index, or MW_NONE */
    uint32_t flags;                  /* MW_MATERIAL_ */
    uint32_t alpha_mode;             /* mw_alpha_mode */
    float alpha_cutoff;              /* 0 unless the mode is MW_ALPHA_MASK */
    /* Where a file does not say, as one from 1.0.0: metalness and emissive are 1 with a map and 0
     * without, other factors are 1, vertex colours apply where there is no base colour map, and
     * every map repeats over UV set 0. */
    uint32_t shading; /* MW_SHADING_ */
    float metalness;
    float roughness;
    float emissive[3];             /* linear RGB, added to the lit colour; may pass 1 */
    float normal_scale;            /* multiplies the normal map's x and y */
    float occlusion_strength;      /* ambient light is scaled by 1 + this * (the map - 1) */
    mw_map_use uses[MW_MAP_COUNT]; /* by mw_map */
} mw_material_info;

typedef struct mw_texture_info {
    const char *path;  /* from the source, with forward slashes; never absolute */
    const void *image; /* an embedded image file (PNG, JPEG, WebP, KTX2...), or NULL */
    size_t image_bytes;
} mw_texture_info;

typedef struct mw_morph_info {
    const char *name;
    float rest_weight;
} mw_morph_info;

typedef struct mw_mask_info {
    const char *name;
    const float *joint_weights; /* one for each joint */
    const float *morph_weights; /* one for each morph */
} mw_mask_info;

enum {
    MW_CLIP_LOOPS = 1, /* it ends as it starts, or was baked as a loop */
    MW_CLIP_HAS_ROOT_MOTION = 2,
    MW_CLIP_ADDITIVE = 4
};

typedef struct mw_clip_info {
    const char *name;
    double duration_seconds;
    double frames_per_second;
    uint32_t frame_count;
    uint32_t flags; /* MW_CLIP_ */
    uint32_t event_count;
    float max_error_meters; /* measured at the skinned vertices, on every frame */
    mw_bounds bounds;       /* hold every vertex at any time, before a root matrix */
    mw_motion travel;       /* the root motion from its start to its end; zero without any */
    /* The length of `travel` along the ground, over the duration. To walk at another pace without
     * sliding, play at a speed of that pace divided by this. */
    float travel_per_second;
    /* Like `max_error_meters`, at any time: against the source's frames joined the short way. It is
     * 0 only in a file from release 1.0.0, which did not measure it. */
    float between_error_meters;
} mw_clip_info;

/* A named moment in a clip, or a stretch of it. */
typedef struct mw_event_info {
    const char *name;
    double time_seconds;
    double duration_seconds; /* 0 for a moment. In a loop it may run on past the clip's end. */
    const char *payload;     /* the recipe's text for it, or "" */
    double value;            /* the recipe's number for it, or 0 */
} mw_event_info;

/* Each gives NULL if `asset` is NULL or an index is out of range. */
MW_API const mw_asset_info *mw_asset_get_info(const mw_asset *asset);
MW_API const mw_joint_info *mw_asset_get_joint(const mw_asset *asset, uint32_t joint);
/* There are `palette_count` bindings, in the palette's order. */
MW_API const mw_binding_info *mw_asset_get_binding(const mw_asset *asset, uint32_t binding);
MW_API const mw_lod_info *mw_asset_get_lod(const mw_asset *asset, uint32_t lod);
MW_API const mw_mesh_info *mw_asset_get_mesh(const mw_asset *asset, uint32_t lod, uint32_t mesh);
MW_API const mw_submesh_info *mw_asset_get_submesh(const mw_asset *asset, uint32_t lod,
                                                   uint32_t submesh);
MW_API const mw_material_info *mw_asset_get_material(const mw_asset *asset, uint32_t material);
MW_API const mw_texture_info *mw_asset_get_texture(const mw_asset *asset, uint32_t texture);
MW_API const mw_morph_info *mw_asset_get_morph(const mw_asset *asset, uint32_t morph);
MW_API const mw_mask_info *mw_asset_get_mask(const mw_asset *asset, uint32_t mask);
MW_API const mw_clip_info *mw_asset_get_clip(const mw_asset *asset, uint32_t clip);
/* A clip's events are in order of time. */
MW_API const mw_event_info *mw_asset_get_event(const mw_asset *asset, uint32_t clip,
                                               uint32_t event);

/* Each gives the first index with exactly that name, or MW_NONE. They search in a line, so look a
 * name up once and keep the index. */
MW_API uint32_t mw_asset_find_joint(const mw_asset *asset, const char *name);
MW_API uint32_t mw_asset_find_mesh(const mw_asset *asset, const char *name);
MW_API uint32_t mw_asset_find_morph(const mw_asset *asset, const char *name);
MW_API uint32_t mw_asset_find_mask(const mw_asset *asset, const char *name);
MW_API uint32_t mw_asset_find_clip(const mw_asset *asset, const char *name);

#ifdef __cplusplus
}
#endif

#endif
