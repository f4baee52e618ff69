/* MarrowCrowdCore: the instances of one asset, which crowd.gd draws.
 *
 * A marrow crowd has a fixed capacity and is sized for its asset, so growing or a new asset builds
 * another. Ids are ours, and outlast that. */
#ifndef MARROW_GODOT_CROWD_H
#define MARROW_GODOT_CROWD_H

#include "asset.h"
#include "geometry.h"
#include "playback.h"
#include "poser.h"

#include <marrow/gpu.h>

typedef struct member {
    playback playing; /* first, so that playback_methods take a member */
    int64_t id;       /* 0 in a free place */
    mw_instance instance;
    mw_matrix transform;
    float scales[3]; /* as they were given, since measuring them after each turn would drift */
    float scale;     /* the largest */
    uint32_t tint;   /* RGBA, from the lowest byte */
    uint64_t hidden_meshes;
    /* The root motion since its pose last changed. It is drawn without that, or its feet would
     * slide between poses. */
    mw_placement lag;
    uint64_t change_counter;
    mw_detail detail;
    uint32_t next_free;
    bool is_pinned;
    bool is_hidden; /* by the user */
    bool is_posed;  /* as marrow was last told */
} member;

/* All that depends on the asset or the capacity. */
typedef struct crowd_parts {
    open_asset *file;
    uint32_t capacity;
    member *members;
    uint32_t *places; /* for each of marrow's instances, its member */
    mw_gpu_item *items;
    mw_crowd *crowd;
    void *batch_memory;
    mw_gpu_batch *batch;
    const mw_gpu_frame *frame; /* the latest, or NULL */
    poser posing;
    sphere bounds;
} crowd_parts;

typedef struct crowd_view {
    float planes[6][4]; /* as Godot's: a normal that points outwards, and a distance */
    uint32_t plane_count;
    float eye[3];
    float pixels_per_unit; /* in perspective, at a distance of 1; 0: full detail */
    bool is_perspective;
    mw_detail_policy policy;
} crowd_view;

typedef struct crowd {
    GDExtensionObjectPtr object;
    crowd_parts parts;
    uint32_t member_count;
    uint32_t place_count; /* that have ever been used */
    uint32_t first_free;  /* if member_count is less than that */
    crowd_view view;
    gd_variant *notices; /* during an update whose events are wanted */
} crowd;

void crowd_register(void);
void crowd_unregister(void);

/* Each of these that fails logs why, and changes nothing. */
bool crowd_reserve(const gd_call *call, size_t more_count);
member *crowd_add(const gd_call *call, const mw_matrix *transform); /* after reserving */
member *crowd_find(const gd_call *call, int64_t id);
void crowd_remove(crowd *self, member *leaving);

bool member_check_transform(const gd_call *call, const mw_matrix *transform);
bool member_check_tint(const gd_call *call, const float color[4]);
void member_set_transform(member *placed, const mw_matrix *transform);
void member_set_tint(member *tinted, const float color[4]);
mw_matrix member_get_drawn_transform(const member *drawn);

/* From the files of those names. The subject of the first is a member. */
extern const gd_method crowd_member_methods[];
extern const gd_method crowd_packed_methods[];
extern const gd_method crowd_frame_methods[];
extern const gd_method crowd_raycast_methods[];

#endif
