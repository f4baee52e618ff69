/* The bytes of a baked file. docs/format.md is the specification; these structs mirror it.
 * Everything is little-endian and has no implicit padding. */
#ifndef MW_FORMAT_FORMAT_H
#define MW_FORMAT_FORMAT_H

#include <stddef.h>
#include <stdint.h>

/* The line ends and the high byte expose a text-mode transfer, as in PNG. */
#define MWF_MAGIC "\x89MRW\r\n\x1a\n"
#define MWF_VERSION 1u
#define MWF_ALIGNMENT 64u
#define MWF_NONE UINT32_MAX

/* Vertices to a block, and joints to a pose block. */
#define MWF_LANES 8u

#define MWF_MAX_SECTIONS 1024u
#define MWF_MAX_JOINTS 4096u
#define MWF_MAX_MORPHS 8192u
#define MWF_MAX_BINDINGS 65535u
#define MWF_MAX_BLOCKS (1u << 22)
#define MWF_MAX_LODS 8u
#define MWF_MAX_UV_SETS 8u
#define MWF_MAX_COLOR_SETS 4u
#define MWF_MAX_SEGMENT_INTERVALS 255u
#define MWF_MAP_COUNT 8u

/* ---- The container ---- */

typedef struct mwf_header {
    uint8_t magic[8];
    uint64_t checksum; /* XXH3-64 of every byte after this field */
    uint32_t version;
    uint32_t section_count; /* entries that follow the header */
    uint64_t file_bytes;
} mwf_header;

enum {
    MWF_SECTION_REQUIRED = 1
};
enum {
    MWF_ENCODING_PLAIN = 0,
    MWF_ENCODING_ZSTD = 1
};

typedef struct mwf_section {
    char tag[4];
    uint8_t lod;
    uint8_t flags;
    uint8_t encoding;
    uint8_t filter; /* mwf_filter, undone after unpacking */
    uint64_t offset;
    uint64_t stored_bytes;
    uint64_t size_bytes; /* once unpacked */
} mwf_section;

/* The sections that this release knows, in the order of mwf_kinds. */
typedef enum mwf_kind {
    MWF_INFO,
    MWF_STRINGS,
    MWF_JOINTS,
    MWF_POSES,
    MWF_BINDINGS,
    MWF_MORPHS,
    MWF_MESHES,
    MWF_MATERIALS,
    MWF_SHADING,
    MWF_MAP_USES,
    MWF_TEXTURES,
    MWF_LODS,
    MWF_CLIPS,
    MWF_SEGMENTS,
    MWF_EVENTS,
    MWF_NAMED_CURVES,
    MWF_CURVE_KEYS,
    MWF_RETARGETING,
    MWF_MASKS,
    MWF_TRACKS,
    MWF_KEYS,
    MWF_ROOT_MOTION,
    MWF_MASK_WEIGHTS,
    MWF_IMAGES,
    MWF_RECIPE,
    MWF_CAPSULES,
    MWF_SPRINGS,
    MWF_SPRING_COLLIDERS,
    MWF_SPRING_CONTACTS,
    MWF_EVENT_DETAILS, /* from here to MWF_CONTACTS, see playback.h */
    MWF_CURVE_REFERENCES,
    MWF_BLEND_SPACES,
    MWF_BLEND_POINTS,
    MWF_BLEND_CELLS,
    MWF_FEET,
    MWF_CONTACTS,
    /* Each LOD has its own of these. */
    MWF_PARTS,
    MWF_SUBMESHES,
    MWF_BLOCK_STARTS,
    MWF_BLOCK_BINDINGS,
    MWF_INDICES,
    MWF_SHAPES,
    MWF_SHAPE_BLOCKS,
    MWF_WEIGHTS,
    MWF_VERTICES,
    MWF_TANGENTS,
    MWF_DUAL_SHARES,
    MWF_SHAPE_DELTAS,
    MWF_SHAPE_TANGENTS,
    MWF_UVS,
    MWF_COLORS = MWF_UVS + MWF_MAX_UV_SETS,
    MWF_FINE_COLORS = MWF_COLORS + MWF_MAX_COLOR_SETS,
    MWF_KIND_COUNT = MWF_FINE_COLORS + MWF_MAX_COLOR_SETS
} mwf_kind;
#define MWF_FIRST_LOD_KIND MWF_PARTS

typedef struct mwf_kind_info {
    char tag[5];
    uint8_t record_bytes; /* the section's size is a multiple of this */
    const char *name;     /* for messages */
} mwf_kind_info;

extern const mwf_kind_info mwf_kinds[MWF_KIND_COUNT];

/* ---- The asset. A `name` or `path` is an offset into the strings. ---- */

enum {
    MWF_INFO_EXACT_NORMALS = 1, /* some pose distorts or mirrors: use the inverse transpose */
    MWF_INFO_WIDE_WEIGHTS = 2,  /* weights are float32, not 16-bit */
    MWF_INFO_Z_UP = 4,
    MWF_INFO_LEFT_HANDED = 8,
    MWF_INFO_UV_FROM_TOP = 16,
    /* Two bits count the quarter turns that take the character from its usual facing. */
    MWF_INFO_QUARTER_TURN = 32,
    MWF_INFO_ALL_FLAGS = 127
};

typedef struct mwf_bounds {
    float min[3];
    float max[3];
} mwf_bounds;

typedef struct mwf_info {
    uint64_t skeleton_hash;
    uint32_t flags;
    float meters_per_unit;
    float tolerance_meters;
    float rest_error_meters;
    float socket_distance_meters; /* how far from a socket the tolerance holds */
    float grid_step;              /* position = grid_origin + grid_step * integer */
    float grid_origin[3];
    mwf_bounds rest_bounds;
    uint8_t uv_set_count;
    uint8_t color_set_count;
    uint8_t float_uv_sets; /* bit per set: float32, not 16-bit */
    uint8_t reserved;
    struct {
        float origin[2];
        float step[2];
    } uv_grids[MWF_MAX_UV_SETS];
} mwf_info;

#define MWF_NO_PARENT UINT16_MAX
enum {
    MWF_JOINT_SOCKET = 1
};

typedef struct mwf_joint {
    uint32_t name;
    uint16_t parent; /* an earlier joint, or MWF_NO_PARENT */
    uint16_t flags;
} mwf_joint;

/* A pose is an array of float slots: blocks of eight joints, then the morph weights.
 * A block has a row of eight lanes for each of these. Pose 0 is the rest pose. */
enum {
    MWF_TRANSLATION = 0,
    MWF_ROTATION = 3,
    MWF_SCALE = 7,
    MWF_JOINT_ROWS = 10
};
#define MWF_POSE_BLOCK_SLOTS (MWF_JOINT_ROWS * MWF_LANES)

static inline uint32_t mwf_block_count(uint32_t count) {
    return (count + MWF_LANES - 1) / MWF_LANES;
}

static inline uint32_t mwf_joint_slot(uint32_t joint, uint32_t row) {
    return joint / MWF_LANES * MWF_POSE_BLOCK_SLOTS + row * MWF_LANES + joint % MWF_LANES;
}

static inline uint32_t mwf_morph_slot(uint32_t joint_count, uint32_t morph) {
    return mwf_block_count(joint_count) * MWF_POSE_BLOCK_SLOTS + morph;
}

static inline uint32_t mwf_pose_slots(uint32_t joint_count, uint32_t morph_count) {
    return mwf_morph_slot(joint_count, mwf_block_count(morph_count) * MWF_LANES);
}

/* A mask has a weight for each joint, then for each morph, both padded to whole blocks. */
static inline uint32_t mwf_mask_slots(uint32_t joint_count, uint32_t morph_count) {
    return (mwf_block_count(joint_count) + mwf_block_count(morph_count)) * MWF_LANES;
}

/* One palette entry. */
typedef struct mwf_binding {
    float inverse_bind[3][4];
    float center[3]; /* a box around the unposed vertices that it moves */
    float extent[3];
    uint32_t joint;
    float morph_radius; /* the most that the lengths of one of those vertices' deltas add up to */
} mwf_binding;

/* A morph, a mesh or a mask. */
typedef struct mwf_named {
    uint32_t name;
} mwf_named;

enum {
    MWF_ALPHA_OPAQUE,
    MWF_ALPHA_MASK,
    MWF_ALPHA_BLEND
};
enum {
    MWF_MATERIAL_DOUBLE_SIDED = 1
};

typedef struct mwf_material {
    uint32_t name;
    float base_color[4];
    uint32_t textures[MWF_MAP_COUNT]; /* each an index or MWF_NONE */
    uint16_t alpha_mode;
    uint16_t flags;
    float alpha_cutoff;
} mwf_material;

typedef struct mwf_texture {
    uint32_t path;
    uint32_t image_offset;
    uint32_t image_bytes; /* 0 unless embedded */
} mwf_texture;

/* ---- Meshes ---- */

/* A LOD needs only the first `joint_count` joints and `binding_count` bindings. */
typedef struct mwf_lod {
    uint32_t joint_count;
    uint32_t binding_count;
    uint32_t index_bytes; /* 2 or 4 */
    float error_meters;   /* from LOD 0, while posed */
} mwf_lod;

/* What one mesh has in one LOD. */
typedef struct mwf_part {
    uint32_t first_block;
    uint32_t block_count;
    uint32_t first_submesh;
    uint32_t submesh_count;
} mwf_part;

typedef struct mwf_submesh {
    uint32_t first_index;
    uint32_t index_count;
    uint32_t material; /* or MWF_NONE */
} mwf_submesh;

/* Each word holds a signed position on the grid above a signed 10-bit normal. */
#define MWF_NORMAL_BITS 10
#define MWF_NORMAL_ONE 511
#define MWF_DELTA_NORMAL_ONE 255 /* a shape's normal and tangent deltas reach 2 */
#define MWF_GRID_MAX ((1 << (31 - MWF_NORMAL_BITS)) - 1)

typedef struct mwf_vertex_block {
    uint32_t words[3][MWF_LANES]; /* x, y, z */
} mwf_vertex_block;

/* Of 16-bit weights and dual-quaternion shares. A power of two, so floats hold them exactly. */
#define MWF_WEIGHT_ONE 32768u

/* A shape applies by slope * (morph weight - zero) of whichever line gives less, and no less than
 * that line's floor. One line twice is a plain target; two make the tent of an in-between. */
typedef struct mwf_shape {
    uint32_t morph;
    uint32_t first_entry; /* in the shape blocks and the shape deltas */
    uint32_t entry_count;
    float longest_delta;
    struct {
        float zero;
        float slope;
        float floor;
    } lines[2];
} mwf_shape;

/* ---- Clips ---- */

enum {
    MWF_CLIP_LOOPS = 1,
    MWF_CLIP_ROOT_MOTION = 2,
    MWF_CLIP_LINES = 4 /* it turns so slowly that its turns are joined by lines, not arcs */
};

typedef struct mwf_clip {
    double duration_seconds;
    double frames_per_second;
    uint32_t name;
    uint32_t flags;
    uint32_t frame_count;
    uint32_t segment_intervals; /* frame intervals in each segment but the last */
    uint32_t first_segment;
    uint32_t base_pose;      /* what the tracks are relative to */
    uint32_t reference_pose; /* what an additive clip is measured from, or MWF_NONE */
    uint32_t first_event;
    uint32_t event_count;
    uint32_t first_root_sample; /* one a frame, with MWF_CLIP_ROOT_MOTION */
    float max_error_meters;
    mwf_bounds bounds;
    float between_error_meters; /* at any time; 0 only if it was not measured */
} mwf_clip;

static inline uint32_t mwf_segment_count(const mwf_clip *clip) {
    return clip->frame_count > 1 ? (clip->frame_count - 2) / clip->segment_intervals + 1 : 1;
}

typedef struct mwf_event {
    double time_seconds; /* ascending within a clip */
    uint32_t name;
    uint32_t reserved;
} mwf_event;

/* A number that a clip keys beside the pose. They ascend by clip. */
typedef struct mwf_named_curve {
    uint32_t name;
    uint32_t clip;
    uint32_t first_key;
    uint32_t key_count; /* at least 1 */
} mwf_named_curve;

/* They ascend from frame 0, and are joined by lines. Two on one frame make a step. */
typedef struct mwf_curve_key {
    uint32_t frame;
    float value;
} mwf_curve_key;

/* The baker's report on a clip that was made for another rig. The runtime does not use it. */
typedef struct mwf_retargeting {
    double start_seconds; /* in the take */
    uint32_t clip;
    uint32_t take; /* of its clip file */
    float slide_meters;
    float gap_meters;
    float penetration_meters;
    float take_seconds;          /* its whole duration */
    float source_to_model[3][4]; /* both in metres, right-handed and Y up */
} mwf_retargeting;

/* Where the character has got to since frame 0. */
typedef struct mwf_root_sample {
    float translation[3];
    float yaw_radians;
} mwf_root_sample;

/* A stretch of a clip that decodes alone: `run_count` runs, one after another in the tracks. */
typedef struct mwf_segment {
    uint32_t offset;         /* of its runs, in the tracks */
    uint32_t key_offset;     /* of their rows, in the keys */
    uint16_t interval_count; /* at least 1 */
    uint8_t run_count;
    uint8_t exponent; /* float32 exponent field of extent code 0 */
} mwf_segment;

typedef enum mwf_curve {
    MWF_CURVE_CONSTANT, /* one key */
    MWF_CURVE_LINEAR,
    MWF_CURVE_CUBIC,  /* a uniform B-spline, read on frames and joined by lines */
    MWF_CURVE_STEPPED /* linear, except that a key with its lowest bit set is held */
} mwf_curve;

/* Channels whose keys fall on the same frames. After this header come
 *   uint16 slots[n], int16 bases[n], uint8 widths[n], uint8 extents[n];
 * and the keys hold a row of `row_bytes` for each key, with each channel's bits in turn. The two
 * are apart so that opening a file need not touch the pages of keys.
 *
 * A key `q` means extent * (base / 16 + q / 2^width). */
typedef struct mwf_run {
    uint16_t channel_count;
    uint16_t row_bytes;
    uint16_t key_count;
    uint8_t curve;
    uint8_t stride; /* frames between keys */
} mwf_run;

#define MWF_CHANNEL_BYTES 6u
#define MWF_MAX_WIDTH 24u
#define MWF_BASE_STEPS 16
#define MWF_EXTENT_SHIFT 20 /* an extent code is 5 bits of exponent above 3 of mantissa */
#define MWF_MIN_EXPONENT 32u
#define MWF_MAX_EXPONENT 200u
/* Bytes after the last run and the last row, so that a decoder may always load whole vectors. */
#define MWF_TRACK_PADDING 64u

static inline uint32_t mwf_key_count(mwf_curve curve, uint32_t stride, uint32_t interval_count) {
    if (curve == MWF_CURVE_CONSTANT)
        return 1;
    return (interval_count + stride - 1) / stride + (curve == MWF_CURVE_CUBIC ? 3 : 1);
}

static inline size_t mwf_run_bytes(const mwf_run *run) {
    return sizeof *run + (size_t)run->channel_count * MWF_CHANNEL_BYTES;
}

static inline size_t mwf_key_bytes(const mwf_run *run) {
    return (size_t)run->row_bytes * run->key_count;
}

/* The arrays that follow a run's header. */
typedef struct mwf_channels {
    const uint16_t *slots;
    const int16_t *bases;
    const uint8_t *widths;
    const uint8_t *extents;
} mwf_channels;

static inline mwf_channels mwf_run_channels(const mwf_run *run) {
    const uint16_t *slots = (const uint16_t *)(run + 1);
    size_t count = run->channel_count;
    const uint8_t *widths = (const uint8_t *)(slots + 2 * count);
    return (mwf_channels){slots, (const int16_t *)(slots + count), widths, widths + count};
}

static inline const mwf_run *mwf_run_next(const mwf_run *run) {
    return (const mwf_run *)((const uint8_t *)run + mwf_run_bytes(run));
}

#endif
