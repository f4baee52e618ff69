/* Measures error at the skin: plays a candidate segment through the runtime that ships, and
 * finds how far it puts each block of eight vertices from where the source does. A socket counts
 * as one more block, the corners of a cube around the joint. */
#ifndef TOOLS_BAKE_ERROR_ERROR_METER_H
#define TOOLS_BAKE_ERROR_ERROR_METER_H

#include "tools/bake/error/block_shapes.h"
#include "tools/bake/error/cluster_bound.h"
#include "tools/bake/write/segment_bytes.h"

#include <marrow/pose.h>

/* A character that the clips must be right for. A clip library has several. */
typedef struct subject {
    const rig *skeleton;         /* its scene has the clips too, in the same order */
    const mw_asset *asset;       /* its meshes, already baked */
    const point_origin *origins; /* per vertex */
    cluster_forest clusters;
    block_shapes shapes;
    double socket_distance;
    const uint16_t *slot_map; /* from the clips' slots to its own; NULL when they are the same */
    const float *base_pose;   /* in its own slots */
} subject;

typedef float block_points[MWF_LANES][3];

typedef struct kept_reference {
    block_points points;
    bool is_known;
} kept_reference;

typedef struct meter_block {
    uint32_t subject;
    uint32_t index; /* of the block; for a socket, of the joint */
    bool is_socket;
    float socket_radius; /* in the joint's own units */
    uint32_t group;      /* blocks of one group move much alike */
    bool is_first_probe; /* together, these are moved by every joint and morph */
    uint32_t ask_count;
    kept_reference
        *references; /* its column of a page, once it has been asked for often; or NULL */
} meter_block;

/* What a meter keeps for each subject. */
typedef struct meter_subject {
    mw_pose *pose;
    mw_skin_job job; /* for that pose */
    uint32_t first_block;
    uint32_t first_socket; /* its sockets follow its meshes' blocks */
    uint32_t end_block;
    uint32_t first_group;
    posed_mesh **meshes; /* the source's, per frame */
    pose_error frame;    /* on the frame last searched */
} meter_subject;

typedef struct error_meter {
    arena *memory;
    const subject *subjects;
    uint32_t subject_count;
    meter_subject *posed;
    uint32_t clip;
    uint32_t first_frame;
    uint32_t frame_count;
    float share;     /* each of its frames lies this far from the segment's to the next */
    bool uses_lines; /* it plays as with MWF_CLIP_LINES */
    uint32_t block_count;
    uint32_t group_count;
    meter_block *blocks;
    kept_reference *page;  /* a row for each frame, since blocks are measured frame by frame */
    uint32_t column_count; /* in all pages */
} error_meter;

typedef struct error_reading {
    float error;
    uint32_t block;
    uint32_t frame;
} error_reading;

/* Ties go to the first block and frame, so the order of measuring makes no difference. */
static inline void reading_keep_worse(error_reading *worst, error_reading other) {
    bool is_earlier =
        other.block != worst->block ? other.block < worst->block : other.frame < worst->frame;
    if (other.error > worst->error || (other.error == worst->error && is_earlier))
        *worst = other;
}

/* `clip` is an index, or SCENE_NONE for the rest pose. */
error_meter meter_create(const subject *subjects, uint32_t subject_count, uint32_t clip,
                         uint32_t first_frame, uint32_t interval_count, arena *memory);

/* A meter for the moment `share` of the way through each of the intervals of `frames`. */
error_meter meter_create_between(const error_meter *frames, float share, arena *memory);

/* Where the source puts a block. The result may be `spare`. */
block_points *meter_reference(error_meter *meter, uint32_t block, uint32_t frame,
                              block_points *spare);

/* Poses every subject. `frame` may be the last one if `fraction` is 0. */
void meter_pose(error_meter *meter, const segment_bytes *segment, uint32_t frame, float fraction);

/* Skins the listed blocks, which ascend, as they are posed. */
void meter_skin(const error_meter *meter, const uint32_t *blocks, uint32_t count,
                block_points *points);

/* In the space of the socket's joint. */
vec3d meter_socket_corner(const meter_block *block, uint32_t lane);

/* The largest squared distance between two lanes; infinite if any is NaN. */
float block_squared_distance(const block_points *a, const block_points *b);

/* Measures the listed blocks, posed as on `frame`, and keeps the worse reading for each. */
void meter_measure_frame(error_meter *meter, uint32_t frame, const uint32_t *blocks, uint32_t count,
                         error_reading *readings);

/* Gives each listed block its worst error over the frames, and returns the worst of all. */
error_reading meter_measure(error_meter *meter, const segment_bytes *segment,
                            const uint32_t *blocks, uint32_t count, error_reading *readings);

/* Holds every subject at any time in the segment, not only on frames. */
box meter_bounds(error_meter *meter, const segment_bytes *segment);

#endif
