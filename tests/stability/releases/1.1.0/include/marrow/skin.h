/* Turning a pose into vertices, in the caller's memory. Nothing here allocates or locks, and the
 * pose is only read, so several threads may skin ranges of one pose at once. */
#ifndef MARROW_SKIN_H
#define MARROW_SKIN_H

#include <marrow/pose.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How one attribute of one vertex is stored. OpenGL ES 3.0 reads each directly. */
typedef enum mw_format {
    MW_FORMAT_DEFAULT = 0, /* as many floats as the attribute has components */
    MW_FORMAT_FLOAT2 = 1,
    MW_FORMAT_FLOAT3 = 2,
    MW_FORMAT_FLOAT4 = 3,
    MW_FORMAT_SNORM16X4 = 4, /* GL_SHORT, normalised */
    MW_FORMAT_SNORM10X3 = 5, /* GL_INT_2_10_10_10_REV, normalised; a tangent's w is in the 2 bits */
    MW_FORMAT_UNORM8X4 = 6,
    MW_FORMAT_UNORM16X4 = 7,
    MW_FORMAT_UINT8X4 = 8,
    MW_FORMAT_UINT16X4 = 9,
    MW_FORMAT_FLOAT = 10
} mw_format;

/* Where one attribute goes: vertex i of the LOD is written at data + i * stride_bytes, with any
 * alignment. The memory is never read and gaps are never touched, so it can be a mapped GPU
 * buffer. A NULL `data` skips the attribute. */
typedef struct mw_stream {
    void *data;
    size_t size_bytes;     /* available from `data` on */
    uint32_t stride_bytes; /* 0: the size of the format */
    uint32_t format;       /* mw_format */
} mw_stream;

/* Interleaved vertices that have a tuned path. Any other arrangement of streams works too. */
typedef enum mw_layout {
    MW_LAYOUT_POSITION_NORMAL = 0,         /* 24 bytes: float3, float3 */
    MW_LAYOUT_POSITION = 1,                /* 12 bytes: float3 */
    MW_LAYOUT_POSITION_NORMAL_UV = 2,      /* 32 bytes: float3, float3, float2 */
    MW_LAYOUT_POSITION_NORMAL_TANGENT = 3, /* 40 bytes: float3, float3, float4 */
    MW_LAYOUT_PACKED = 4,                  /* 12 bytes: snorm16x4 position, snorm10x3 normal */
    MW_LAYOUT_PACKED_TANGENT = 5           /* 16 bytes: the same, and a snorm10x3 tangent */
} mw_layout;

/* The size of one vertex; 0 for an unknown layout. */
MW_API uint32_t mw_layout_size_bytes(mw_layout layout);

/* Unpacks a snorm16x4 position: position = center + scale * xyz. Its w is 1. */
typedef struct mw_packing {
    float center[3];
    float scale;
} mw_packing;

/* The finest packing that holds `bounds`: those of the pose, or of the clip. */
MW_API mw_packing mw_packing_from_bounds(const mw_bounds *bounds);

enum {
    /* Writes past the cache, which is faster when the output is too large to stay in it or goes
     * to a GPU. It takes effect for a tuned layout that is 32-byte aligned. */
    MW_SKIN_STREAMING = 1,
    /* Leaves float normals and tangents at whatever length the blend gives them, for a shader
     * that normalises anyway. */
    MW_SKIN_RAW_NORMALS = 2,
    /* Uses the inverse transpose even without MW_ASSET_NEEDS_EXACT_NORMALS. Set it when you have
     * scaled a joint unevenly yourself. An uneven or mirroring root matrix is noticed for you. */
    MW_SKIN_EXACT_NORMALS = 4
};

typedef struct mw_skin_options {
    uint32_t struct_size;
    uint32_t flags; /* MW_SKIN_ */
    /* The range to skin, such as one mesh. Both are multiples of MW_BLOCK_VERTICES. */
    uint32_t first_vertex;
    uint32_t vertex_count; /* 0: to the end of the LOD */
    mw_stream positions;   /* float3 or snorm16x4 */
    mw_stream normals;     /* float3 or snorm10x3 */
    mw_stream tangents;    /* float4 or snorm10x3; bitangent = w * cross(normal, xyz) */
    mw_stream uvs;         /* float2: UV set 0, or zeros if there is none */
    mw_packing packing;    /* for snorm16x4 positions, which are clamped to it */
} mw_skin_options;

/* Points all four streams into one buffer of `layout` vertices. A `stride_bytes` of 0 means no
 * gaps. Leaves the other options alone. */
MW_API mw_status mw_skin_options_set_layout(mw_skin_options *options, mw_layout layout, void *data,
                                            size_t size_bytes, uint32_t stride_bytes,
                                            mw_error *error);

/* Applies the morphs and skins the LOD that the pose's palette was computed for. Streaming stores
 * are fenced before it returns. A failure writes nothing. */
MW_API mw_status mw_skin(const mw_pose *pose, const mw_skin_options *options, mw_error *error);

/* ---- The unposed mesh, for static buffers and GPU skinning ---- */

typedef enum mw_attribute {
    MW_ATTRIBUTE_POSITION = 0, /* float3, in the space that the palette expects */
    MW_ATTRIBUTE_NORMAL = 1,   /* float3 or snorm10x3 */
    MW_ATTRIBUTE_TANGENT = 2,  /* float4 or snorm10x3 */
    MW_ATTRIBUTE_UV = 3,       /* float2; v runs up the image, unless MW_ASSET_UV_FROM_TOP */
    /* float4 or unorm8x4: linear RGB, not sRGB, and alpha. Eight linear bits are coarse in the
     * dark, so such colours are stored in 16, which only float4 gives. */
    MW_ATTRIBUTE_COLOR = 4
} mw_attribute;

/* Writes one attribute for every vertex of a LOD. `set` picks a UV or colour set, and is otherwise
 * 0. An attribute that the asset lacks is an error. */
MW_API mw_status mw_asset_unpack(const mw_asset *asset, uint32_t lod, mw_attribute attribute,
                                 uint32_t set, const mw_stream *stream, mw_error *error);

/* Each stream holds four influences, the heaviest first. For four in all, leave the second pair of
 * streams without data. An unused influence has a weight of 0 and repeats the first joint. */
typedef struct mw_influence_options {
    uint32_t struct_size;
    uint32_t lod;
    mw_stream joints[2];  /* indices into the palette: float4, uint8x4 or uint16x4 */
    mw_stream weights[2]; /* float4, unorm8x4 or unorm16x4, and the same for both */
} mw_influence_options;

/* What was lost where a vertex has more influences than the streams hold. */
typedef struct mw_influence_report {
    uint32_t struct_size;
    uint32_t most_influences;  /* that any vertex has in the asset */
    uint32_t cut_vertex_count; /* vertices that lost some */
    float max_dropped_weight;  /* the most that one vertex lost, from 0 to 1 */
} mw_influence_report;

/* Writes the joints and weights of every vertex of a LOD. The lightest are dropped and the rest
 * scaled up to make one; integer weights sum to exactly 255 or 65535. `report` may be NULL.
 * MW_ERROR_LIMIT if the palette is too long for uint8x4. A failure writes nothing. */
MW_API mw_status mw_asset_unpack_influences(const mw_asset *asset,
                                            const mw_influence_options *options,
                                            mw_influence_report *report, mw_error *error);

/* Writes a float for every vertex: 0 skins it linearly, 1 by dual quaternions, and others mix the
 * two results. All are 0 without MW_ASSET_HAS_DUAL_QUATERNIONS. */
MW_API mw_status mw_asset_unpack_dual_shares(const mw_asset *asset, uint32_t lod,
                                             const mw_stream *stream, mw_error *error);

/* A morph drives one shape for each mesh that it moves, and one more for each in-between. Before
 * skinning, a vertex gains each shape's delta times that shape's weight. */
typedef struct mw_shape_info {
    uint32_t struct_size;
    uint32_t morph;
    uint32_t first_vertex; /* every delta outside this range is zero */
    uint32_t vertex_count;
    uint32_t moved_count; /* vertices whose position, normal or tangent has a delta */
    uint32_t reserved;
} mw_shape_info;

/* 0 if `asset` is NULL or has no such LOD. */
MW_API uint32_t mw_asset_count_shapes(const mw_asset *asset, uint32_t lod);

/* Set `info->struct_size` first. */
MW_API mw_status mw_asset_read_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                     mw_shape_info *info, mw_error *error);

/* Writes a shape's float3 deltas for every vertex of a LOD. Either stream may be NULL. */
MW_API mw_status mw_asset_unpack_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                       const mw_stream *positions, const mw_stream *normals,
                                       mw_error *error);

/* The same for only the shape's `moved_count` vertices: item i of each stream belongs to vertex
 * `vertices[i]`, and those ascend. `capacity` is the length of `vertices`. A failure writes
 * nothing.
 */
MW_API mw_status mw_asset_unpack_sparse_shape(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                              uint32_t *vertices, uint32_t capacity,
                                              const mw_stream *positions, const mw_stream *normals,
                                              mw_error *error);

/* The same two for the float3 deltas of tangents, whose w never changes. The sparse one lists the
 * same vertices as above. After adding the shapes, take from each tangent its part along the
 * normal, as mw_skin does. All are zero in an asset without tangents, or baked by release 1.0.0. */
MW_API mw_status mw_asset_unpack_shape_tangents(const mw_asset *asset, uint32_t lod, uint32_t shape,
                                                const mw_stream *tangents, mw_error *error);
MW_API mw_status mw_asset_unpack_sparse_shape_tangents(const mw_asset *asset, uint32_t lod,
                                                       uint32_t shape, uint32_t *vertices,
                                                       uint32_t capacity, const mw_stream *tangents,
                                                       mw_error *error);

/* Turns the morph weights of a pose or a crowd's result into a weight for each shape of a LOD.
 * `capacity` is the length of `shape_weights`. */
MW_API mw_status mw_asset_weigh_shapes(const mw_asset *asset, uint32_t lod,
                                       const float *morph_weights, float *shape_weights,
                                       uint32_t capacity, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
