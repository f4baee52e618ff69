/* Many characters, posed and skinned on other threads while the engine draws.
 *
 *     steer (mw_crowd_get_animator, mw_crowd_set_...)  ->  mw_crowd_update  ->  draw the results
 *
 * An update publishes the results that are due, launches the next ones and returns. Work copies
 * its inputs at launch, so instances may be steered, added and removed while it runs. What an
 * update publishes depends on the calls made and never on timing: for one instruction set, it is
 * the same bytes for any number of threads and any scheduler.
 *
 * One thread at a time drives a crowd. Only mw_crowd_get_result and the mw_result_ functions are
 * for other threads too. Only mw_crowd_create allocates, though an update may commit pages that it
 * reserved: see MW_CROWD_SYSTEM_ARENA. A call that fails changes nothing, except where it says
 * otherwise. */
#ifndef MARROW_CROWD_H
#define MARROW_CROWD_H

#include <marrow/animator.h>
#include <marrow/pool.h>
#include <marrow/preset.h>
#include <marrow/skin.h>

#define MW_CROWD_MAX_INSTANCES 16777216u
#define MW_CROWD_MAX_INTERVAL 32u
#define MW_CROWD_MAX_IMPORTANCE 255u
#define MW_CROWD_MAX_EDIT_BYTES 128u
/* In any crowd, and in a result's `hidden_meshes`. For more, see `max_mesh_count`. */
#define MW_CROWD_MAX_HIDEABLE_MESHES 64u
/* This never changes, so it can size an array. */
#define MW_SCHEDULER_GROUPS 34u

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mw_crowd mw_crowd;

/* Names an instance. Once that is removed, the id gets MW_ERROR_STATE or NULL; so does a zeroed id.
 * `index` is below the crowd's capacity and unique among live instances, so it can index the
 * engine's own arrays. */
typedef struct mw_instance {
    uint32_t index;
    uint32_t generation;
} mw_instance;

/* ---- The crowd ---- */

/* The engine's own scheduler, in place of a pool. The driving thread makes both calls. */
typedef struct mw_scheduler {
    uint32_t struct_size;
    uint32_t thread_count; /* the bound on `thread_index` */
    /* Arranges for `function` to cover each index in [0, count) once, in ranges of any size, on any
     * threads, now or later. One index is some tens of microseconds of work. Calls that overlap
     * must differ in `thread_index`. `group` is below MW_SCHEDULER_GROUPS. */
    void (*submit)(void *context, uint32_t group, mw_priority priority, mw_task_function *function,
                   void *task_context, uint32_t count);
    /* Returns when all that was submitted to `group` has returned and its writes are visible. */
    void (*wait)(void *context, uint32_t group);
    void *context;
} mw_scheduler;

typedef enum mw_stores {
    MW_STORES_AUTO = 0,     /* by the bytes in use and the number of threads */
    MW_STORES_CACHED = 1,   /* for vertices that the processor reads next */
    MW_STORES_STREAMING = 2 /* for mapped GPU memory */
} mw_stores;

/* Called inside mw_crowd_update, by instance index and then in the animator's order. It may call
 * anything here but update, finish, set_asset and destroy. An instance that it adds first
 * advances on the next update. */
typedef void mw_crowd_event_function(void *context, mw_instance instance, const mw_event *event);

enum {
    /* The arena is address space from the system, and not from `allocator`. Updates commit memory
     * as results need it, and give back what has long been idle. This is the default when neither
     * `allocator` nor `arena_bytes` is set. */
    MW_CROWD_SYSTEM_ARENA = 1
};

typedef struct mw_crowd_options {
    uint32_t struct_size;
    uint32_t capacity; /* the most instances at one time; required */
    /* The characters to make room for; at least one. They are only measured, and instances may use
     * any other asset that fits. */
    const mw_asset *const *assets;
    uint32_t asset_count;
    uint32_t layout; /* mw_layout of every instance's skinned vertices */

    /* Where work runs: at most one of these. With neither, it runs inside mw_crowd_update. */
    mw_pool *pool;                 /* must outlive the crowd */
    const mw_scheduler *scheduler; /* copied */

    /* The arena that results come from. 0: enough for every instance to be visible at LOD 0, which
     * is far more than a large crowd needs. So with an `allocator`, set MW_CROWD_SYSTEM_ARENA, or
     * else set this from `peak_arena_bytes` in the statistics. */
    uint64_t arena_bytes;
    /* The largest mw_pose_size_bytes of any asset to come; 0: twice the largest of `assets`. */
    uint64_t max_pose_bytes;
    /* Copied. Unless NULL, each result's vertices or palette are acquired from this, not from the
     * arena, and released when nothing can be using them. The driving thread makes both calls, and
     * workers only write the memory, so it can be a mapped GPU buffer. It may refuse. */
    const mw_allocator *buffers;
    /* A result stays untouched for this many updates after the one that replaces it, for a GPU or
     * a render thread that is still reading it. At most MW_CROWD_MAX_INTERVAL. */
    uint32_t frames_in_flight;
    uint32_t stores; /* mw_stores */

    double share_step_seconds; /* shared poses are rounded to a multiple of this; 0: 1/30 */
    uint32_t skin_flags;       /* MW_SKIN_RAW_NORMALS, MW_SKIN_EXACT_NORMALS */
    uint32_t reserved;         /* 0 */
    mw_crowd_event_function *on_event;
    void *event_context;
    const mw_allocator *allocator; /* copied; NULL: the C library's */
    /* Change counters start above this, which is below 2^63. Where an engine's caches outlive a
     * crowd or serve several, give crowd n a base of n << 48. */
    uint64_t change_counter_base;
    uint64_t flags; /* MW_CROWD_SYSTEM_ARENA */

    /* Room that every instance has. The first this many meshes of an asset can be hidden, and never
     * fewer than MW_CROWD_MAX_HIDEABLE_MESHES; 0: twice the most of `assets`. */
    uint32_t max_mesh_count;
    uint32_t max_preset_morphs;    /* for mw_crowd_set_preset; 0: none */
    uint64_t max_edit_state_bytes; /* for mw_crowd_set_edit_state; 0: none */
} mw_crowd_options;

/* On failure `*crowd` is NULL and nothing is left behind. */
MW_API mw_status mw_crowd_create(const mw_crowd_options *options, mw_crowd **crowd,
                                 mw_error *error);

/* Waits for the work in flight, releases every buffer and frees the crowd. NULL is ignored. */
MW_API void mw_crowd_destroy(mw_crowd *crowd);

/* One frame. Advances every animator by `seconds`, whatever its interval or visibility; waits for
 * the work that is due, helping with it; publishes it; and launches more. No other thread may be
 * inside mw_crowd_get_result meanwhile.
 *
 * Any failure but a bad argument or a nested call still completes the frame for all the instances
 * that it can. MW_ERROR_LIMIT means that some got no buffer; they try again on the next. Buffers go
 * in turn to the most important and to those that have waited too long.
 *
 * However the steps and speeds vary, an instance never shows an earlier moment than it has shown,
 * unless it is played backwards or its time is set. */
MW_API mw_status mw_crowd_update(mw_crowd *crowd, double seconds, mw_error *error);

/* Waits for all work in flight. Publishes nothing: each result still appears when it is due. */
MW_API mw_status mw_crowd_finish(mw_crowd *crowd, mw_error *error);

/* Holds the mean number of vertices skinned a frame to `vertex_count`; 0, as at first, is no limit.
 * It lengthens the intervals of the least important instances first, each up to its lifetime, and
 * is exceeded when that is not enough. First results and refreshes are never held back. */
MW_API mw_status mw_crowd_set_budget(mw_crowd *crowd, uint64_t vertex_count, mw_error *error);

/* Whether an instance, a task or a result still needs `asset`. Once false, it may be closed. After
 * its last instance goes, that takes at most MW_CROWD_MAX_INTERVAL + `frames_in_flight` + 1
 * updates. It looks at everything, so do not ask for each instance. */
MW_API bool mw_crowd_uses_asset(const mw_crowd *crowd, const mw_asset *asset);

/* ---- Instances ---- */

/* How much attention an instance gets. All zeroes is full detail. */
typedef struct mw_detail {
    uint32_t lod;
    /* Frames between results; 0: 1. The work may take the whole interval, and makes the pose for
     * the frame that will publish it. An interval of 1 runs ahead of all longer ones. */
    uint32_t interval;
    uint32_t
        importance; /* up to MW_CROWD_MAX_IMPORTANCE; a budget or a full arena slows the lowest */
    /* If not 0, its time is rounded and it shares one result with the instances that show the same
     * thing. Ignored while it has a root matrix or an edit, or plays more than one clip. */
    uint32_t is_shared;
} mw_detail;

enum {
    /* Results hold a palette, for GPU skinning, instead of vertices. */
    MW_INSTANCE_PALETTE = 1,
    /* Each result is made inside the update that publishes it: no latency and half the memory, but
     * no overlap with drawing. */
    MW_INSTANCE_SINGLE_BUFFERED = 2,
    /* As if mw_crowd_refresh were called whenever it is visible and has nothing to draw. */
    MW_INSTANCE_SHOW_AT_ONCE = 4,
    /* Skips mw_pose_compute_bounds, unless a packed layout needs it. Bounds then hold all space. */
    MW_INSTANCE_NO_BOUNDS = 8,
    /* Results also hold every joint's matrix, so the whole skeleton is posed at every LOD. */
    MW_INSTANCE_JOINTS = 16
};

typedef struct mw_instance_options {
    uint32_t struct_size;
    uint32_t flags;              /* MW_INSTANCE_ */
    const mw_asset *asset;       /* required; keep it open while mw_crowd_uses_asset says so */
    const mw_play_options *play; /* NULL: the rest pose */
    mw_detail detail;
    /* A result that has been shown for this many frames expires. So this is also the longest
     * interval that the instance may have or the budget may give it. 0: MW_CROWD_MAX_INTERVAL. */
    uint32_t lifetime_frames;
    uint32_t reserved; /* 0 */
} mw_instance_options;

/* Adds a visible instance. The next update launches its first result and the one after publishes
 * it, whatever its interval. On failure `*instance` is zeroed. */
MW_API mw_status mw_crowd_add(mw_crowd *crowd, const mw_instance_options *options,
                              mw_instance *instance, mw_error *error);

/* Never waits. Its published result stays until the next update. */
MW_API mw_status mw_crowd_remove(mw_crowd *crowd, mw_instance instance, mw_error *error);

/* The instance's playback, to steer between updates; valid until it is removed. The crowd advances
 * it, and mw_crowd_set_asset changes its asset: do neither yourself. Each launch copies its
 * transition and any masks of your own, so those too may change between updates. */
MW_API mw_animator *mw_crowd_get_animator(mw_crowd *crowd, mw_instance instance);

/* Its root motion over the latest update. */
MW_API mw_status mw_crowd_get_motion(const mw_crowd *crowd, mw_instance instance, mw_motion *motion,
                                     mw_error *error);

/* From the next update, a hidden instance costs no posing, skinning or buffer and is not drawable.
 * When shown again it starts like a new one, so a stale pose is never drawn. */
MW_API mw_status mw_crowd_set_visible(mw_crowd *crowd, mw_instance instance, bool is_visible,
                                      mw_error *error);

/* Makes the next update in which it is visible publish its pose for that very frame, in place of
 * any that is in flight. For a camera cut, or a change that must not wait for the interval. */
MW_API mw_status mw_crowd_refresh(mw_crowd *crowd, mw_instance instance, mw_error *error);

/* The setters below apply from the instance's next launch, and so show one interval after it. */

/* A shorter interval does not wait for the longer one to run out. */
MW_API mw_status mw_crowd_set_detail(mw_crowd *crowd, mw_instance instance, const mw_detail *detail,
                                     mw_error *error);

/* Copies a matrix that takes its results out of model space; NULL removes it. */
MW_API mw_status mw_crowd_set_root(mw_crowd *crowd, mw_instance instance, const mw_matrix *root,
                                   mw_error *error);

/* A hidden mesh is not skinned. Hiding one past the crowd's `max_mesh_count` is MW_ERROR_LIMIT. */
MW_API mw_status mw_crowd_set_mesh_visible(mw_crowd *crowd, mw_instance instance, uint32_t mesh,
                                           bool is_visible, mw_error *error);

/* Copies a preset, which each of its poses gets as from mw_pose_apply_preset, before any edit. A
 * `count` of 0 removes it. Instances with the same weights still share results.
 * MW_ERROR_LIMIT past the crowd's `max_preset_morphs`. */
MW_API mw_status mw_crowd_set_preset(mw_crowd *crowd, mw_instance instance,
                                     const mw_morph_weight *weights, uint32_t count,
                                     mw_error *error);

/* Moves it to another asset, such as the same one baked again, and launches at the next update.
 * Clips, hidden meshes and the preset's morphs are matched by name; a mesh or a morph that the
 * asset lacks is forgotten. The LOD is clamped. Until a new result is published, the old one stays
 * and names the old asset. */
MW_API mw_status mw_crowd_set_asset(mw_crowd *crowd, mw_instance instance, const mw_asset *asset,
                                    mw_error *error);

typedef enum mw_edit_stage {
    MW_EDIT_LOCAL = 0, /* before the hierarchy: for IK, mw_pose_set_local and morph weights */
    MW_EDIT_MODEL = 1  /* after it: for mw_pose_edit_model. Leave the local stage alone. */
} mw_edit_stage;

/* What an edit is given. It grows at the end in later releases. */
typedef struct mw_edit {
    mw_pose *pose;
    const mw_asset *asset;
    const void *input;     /* as it was at launch; aligned for any scalar */
    const mw_matrix *root; /* or NULL */
    double time_seconds;   /* on the crowd's clock, when the pose is expected to be shown */
    mw_instance instance;
    uint32_t lod;
    /* Since the instance's last published result that was edited; never negative. It is 0 for the
     * first, and after mw_crowd_set_edit_state. It is long after a time out of view. */
    double elapsed_seconds;
    /* To read and write, as that result left it; aligned for any scalar. NULL without any. */
    void *state;
    size_t state_bytes;
    /* To pass to what the edit calls, or to fill in. If it is left with a failure, the result is
     * not drawable, its state is not kept, and an update returns that failure. */
    mw_error *error;
} mw_edit;

/* Runs on a worker, once for each result, perhaps after the instance is removed. It should depend
 * on `edit` alone, and must not call the crowd, submit tasks or wait for them. */
typedef void mw_edit_function(const mw_edit *edit);

/* Has `function` edit each pose at that stage. An instance has one edit for each stage, and both
 * are applied. `input`, of at most MW_CROWD_MAX_EDIT_BYTES, is copied now and again at each launch,
 * so a target can be set on every frame without a lock.
 *
 * NULL stops the stage's edit. Until an instance has had both edits at once, NULL stops the one
 * that it has, whichever stage is named. */
MW_API mw_status mw_crowd_set_edit(mw_crowd *crowd, mw_instance instance, mw_edit_stage stage,
                                   mw_edit_function *function, const void *input,
                                   size_t input_bytes, mw_error *error);

/* Stops that stage's edit, if there is one, and never the other's. */
MW_API mw_status mw_crowd_stop_edit(mw_crowd *crowd, mw_instance instance, mw_edit_stage stage,
                                    mw_error *error);

/* Gives the instance's edits memory that lasts from one result to the next, as springs need, or
 * starts it again. `state` is copied; NULL gives zeroes, and a size of 0 removes it. Both stages
 * share it. Each result works on a copy, which is kept only if that result is published, so it must
 * not point into itself. MW_ERROR_LIMIT past the crowd's `max_edit_state_bytes`. */
MW_API mw_status mw_crowd_set_edit_state(mw_crowd *crowd, mw_instance instance, const void *state,
                                         size_t size_bytes, mw_error *error);

/* ---- Results ---- */

typedef struct mw_socket {
    uint32_t joint;
    mw_matrix matrix;
} mw_socket;

/* All that is needed to draw one pose. It belongs to the crowd, never changes once published, and
 * grows at the end in later releases. */
typedef struct mw_result {
    /* Never 0, and different for every result of the crowd: upload only when it changes. Instances
     * that share a result have the same counter. */
    uint64_t change_counter;
    const mw_asset *asset;
    uint32_t lod;           /* draw with this LOD's indices, which may not be the one last set */
    uint32_t vertex_count;  /* 0 with MW_INSTANCE_PALETTE */
    const void *vertices;   /* in the crowd's layout; NULL with MW_INSTANCE_PALETTE */
    size_t size_bytes;      /* of the vertices or the palette */
    uint64_t hidden_meshes; /* bit i: mw_result_is_mesh_hidden, for the first 64 */
    mw_packing packing;     /* for a packed layout */
    mw_bounds bounds;

    /* With MW_INSTANCE_PALETTE, as the mw_pose_get_ functions give them; otherwise NULL. */
    const mw_matrix *palette;
    const mw_dual_quaternion *dual_quaternions;
    const float *morph_weights;
    uint32_t palette_count;

    uint32_t socket_count;
    const mw_socket *sockets; /* in order of joint */

    double time_seconds;      /* the frame it was first made for, on the crowd's clock */
    double clip_time_seconds; /* if it shows just one clip, where; */
    uint32_t clip;            /* otherwise this is MW_NONE */

    /* With MW_INSTANCE_JOINTS, every joint's matrix in the space of the vertices; otherwise none.
     */
    uint32_t joint_count;
    const mw_matrix *joints;
    const void *edit_state; /* as the edits left it; NULL without an edit or any state */
    /* `hidden_meshes` in full, 64 meshes to a word. It stops at the last word with a hidden one. */
    const uint64_t *hidden_words;
    uint32_t hidden_word_count;
    uint32_t layout; /* the crowd's */
} mw_result;

/* What the latest update published for the instance. NULL means do not draw: it is hidden, has no
 * result yet, or its result has expired, failed or given way in a full arena.
 *
 * The answer changes only inside mw_crowd_update. Between updates any thread may ask, whatever
 * workers and the driving thread are doing. A result is valid until the next update, and then for
 * `frames_in_flight` more. */
MW_API const mw_result *mw_crowd_get_result(const mw_crowd *crowd, mw_instance instance);

/* A socket's matrix, in the space of the vertices. NULL if `result` is, or `joint` is no socket. */
MW_API const mw_matrix *mw_result_get_socket(const mw_result *result, uint32_t joint);

/* If so, do not draw that mesh: its vertices were not written. False if `result` is NULL. */
MW_API bool mw_result_is_mesh_hidden(const mw_result *result, uint32_t mesh);

/* The latest update. Only `tasks_stolen` and `wait_seconds` depend on timing. */
typedef struct mw_crowd_statistics {
    uint32_t struct_size;
    uint32_t instance_count; /* the sum of the next five */
    uint32_t hidden_count;
    uint32_t updated_count; /* launched work */
    uint32_t shared_count;  /* were due, and found a result to share */
    uint32_t skipped_count; /* were not due */
    uint32_t starved_count; /* were due, and got no buffer */
    uint32_t slowed_count;  /* have a longer interval than they asked for, to meet the budget */
    uint64_t vertices_launched;
    uint64_t tasks_stolen; /* on the whole pool since the update before; 0 without a pool */
    double wait_seconds;   /* spent waiting for due work, or helping with it */
    double time_seconds;   /* the crowd's clock: the sum of all steps */
    uint64_t frame_count;
    uint64_t held_bytes;       /* results published, in flight and retiring, `buffers` included */
    uint64_t peak_arena_bytes; /* how much of the arena has ever been used */
    uint64_t allocated_bytes;  /* all that it has taken; of a system's arena, what is committed */
    uint32_t is_streaming;     /* whether its launches use MW_SKIN_STREAMING */
    uint32_t reserved;
} mw_crowd_statistics;

/* Set `statistics->struct_size` first. */
MW_API mw_status mw_crowd_read_statistics(const mw_crowd *crowd, mw_crowd_statistics *statistics,
                                          mw_error *error);

/* ---- Choosing detail ---- */

/* What mw_detail_choose leaves as it finds it. */
enum {
    MW_DETAIL_KEEP_LOD = 1,
    MW_DETAIL_KEEP_INTERVAL = 2,
    MW_DETAIL_KEEP_IMPORTANCE = 4,
    MW_DETAIL_KEEP_SHARING = 8
};

/* A character's size is the longest side of its rest bounds, on screen. */
typedef struct mw_detail_policy {
    uint32_t struct_size;
    uint32_t flags;           /* MW_DETAIL_ */
    uint32_t max_interval;    /* no more than the instance's `lifetime_frames`; 0: 6 */
    float max_error_pixels;   /* how far a LOD may stray from LOD 0; 0: 1 */
    float full_rate_pixels;   /* this size gets every frame, half of it every other...; 0: 200 */
    float share_below_pixels; /* smaller characters share; 0: none do */
    float hysteresis;         /* how far past a threshold the size must go, as a part; 0: 0.1 */
    uint32_t reserved;        /* 0 */
} mw_detail_policy;

/* Updates `detail`, which holds the last choice, for a character on which one of its asset's units
 * covers `pixels_per_unit`. In perspective that is viewport_height / (2 * tan(vertical_fov / 2) *
 * distance), with the distance in those units. Importance rises with size. `policy` may be NULL.
 * Any thread may call this. */
MW_API mw_status mw_detail_choose(const mw_asset *asset, const mw_detail_policy *policy,
                                  float pixels_per_unit, mw_detail *detail, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
