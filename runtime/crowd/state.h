/* A crowd's insides, and what its files ask of each other. Everything here belongs to the driving
 * thread; workers see only their jobs, the options and their scratch. */
#ifndef MW_CROWD_STATE_H
#define MW_CROWD_STATE_H

#include "runtime/base/compiler.h"
#include "runtime/crowd/arena.h"
#include "runtime/crowd/job.h"
#include "runtime/crowd/moment.h"

/* Each thread has a pose, and the two that mw_animator_evaluate may use. */
#define MW_SCRATCH_POSES 3u

/* Work for this update; every-frame work for the next; and slower work, by the frame it is due. */
enum {
    MW_GROUP_NOW,
    MW_GROUP_NEXT,
    MW_GROUP_FIRST_SLOW
};
_Static_assert(
    MW_GROUP_FIRST_SLOW + MW_CROWD_MAX_INTERVAL == MW_SCHEDULER_GROUPS,
    "longer intervals must share groups, or a new field of mw_scheduler must allow more");

/* How much of an update an index needs. At a byte each, the idle ones are passed quickly. */
typedef enum mw_activity {
    MW_ACTIVITY_NONE,    /* it is free, and holds nothing */
    MW_ACTIVITY_HIDDEN,  /* it holds nothing, so only its animator moves */
    MW_ACTIVITY_AWAKE,   /* it is visible, or has yet to let go of what it held */
    MW_ACTIVITY_NEWCOMER /* an event added it ahead of the advance, which must pass it by */
} mw_activity;

/* What every update looks at, for an instance that is awake. */
typedef struct mw_member {
    mw_job *pending;     /* to be published at `due_frame` */
    uint64_t due_frame;  /* when it next launches */
    uint32_t generation; /* odd while it is live */
    uint32_t next_free;
    uint32_t vertex_count; /* that one result skins */
    uint32_t cost;         /* of one result, in vertices, posing included */
    uint32_t booked_cost;  /* its part of the load at (booked_interval, booked_phase) */
    uint16_t lod;
    uint8_t booked_interval;
    uint8_t booked_phase;
    uint8_t interval;
    uint8_t lifetime_frames;
    uint8_t importance;
    uint8_t flags; /* MW_INSTANCE_ */
    bool is_visible;
    bool wants_sharing;
    bool did_share; /* at its last launch */
    bool wants_refresh;
    bool is_hurried;      /* its next result is wanted in one frame, whatever its interval */
    bool is_in_line : 1;  /* it is due, and has yet to get its memory */
    bool has_asked : 1;   /* for it, in this update */
    bool shown_side : 1;  /* which of its `moments` it last showed; the other is pending */
    uint8_t bad_guesses;  /* jobs in a row that were made for too late a moment */
    uint8_t pending_lead; /* the frames from the pending job's launch to its due frame */
} mw_member;

/* What an instance's edits have left behind. The state itself is in `edit_states`. */
typedef struct mw_edit_history {
    double time_seconds; /* of the result that left it; negative if none has */
    uint32_t state_bytes;
    uint32_t reset_count;
} mw_edit_history;

/* What a launch reads. */
typedef struct mw_member_inputs {
    alignas(MW_ALIGNMENT) const mw_asset *asset;
    const mw_look *look; /* in `looks`, or NULL */
    uint32_t socket_count;
    bool has_had_both_edits;
    mw_adjustments adjustments;
    mw_edit_history history;
    alignas(MW_ALIGNMENT) mw_animator animator;
    alignas(MW_ALIGNMENT) mw_moment moments[2];
} mw_member_inputs;

/* Apart from the members, so that other threads can read it while instances come and go. */
typedef struct mw_published {
    mw_job *job;
    uint64_t frame; /* since when */
    uint32_t generation;
} mw_published;

typedef struct mw_group {
    mw_task_group tasks;
    mw_job *in_flight;
    /* The submission that this update is gathering. */
    mw_job *first_job;
    mw_job *last_job;
    mw_piece *last_task;
    mw_piece *last_piece;
    uint32_t last_task_cost;
    uint32_t task_count;
} mw_group;

/* What the budget asks this frame: instances below `importance` wait for their whole lifetime, and
 * those at it for at least `interval`. */
typedef struct mw_slowdown {
    uint32_t importance;
    uint32_t interval;
} mw_slowdown;

/* The instances that are due, by index. Those turned away keep their places for the next update. */
typedef struct mw_line {
    uint32_t *waiting; /* longest first */
    uint32_t *ranked;  /* the same ones, the most important first */
    uint32_t count;
    uint32_t first_index; /* where lining up starts */
    /* What the arena last refused, and what it refused the instance that has waited longest. */
    size_t refused_bytes;
    size_t awaited_bytes;
    uint64_t full_frame; /* when memory was last refused, or 0; and what was held then */
    uint64_t full_bytes;
    bool has_recurred;    /* another refusal came shortly before that one */
    int64_t ration_bytes; /* what this update may still take */
} mw_line;

struct mw_crowd {
    char *scratch;
    mw_crowd_options options; /* with the defaults filled in; `buffers` points below */
    mw_scheduler scheduler;   /* its functions are NULL unless it is the engine's */
    mw_allocator allocator;
    mw_allocator buffers;
    uint8_t *activities; /* mw_activity */
    mw_motion *motions;
    mw_member *members;
    mw_member_inputs *inputs;
    char *looks;
    char *edit_states;
    mw_published *published;
    mw_job **buckets; /* of shared jobs */
    uint32_t bucket_mask;

    uint32_t member_end; /* no later index has ever been used */
    uint32_t live_count;
    uint32_t *awake; /* the indices that were so when this update had advanced, in order */
    uint32_t awake_count;
    uint32_t first_free;
    const mw_member *advancing; /* whose events are being delivered */
    bool is_updating;
    double recent_steps[4]; /* the latest first */
    double expected_step;
    mw_line line;
    uint64_t shown_bytes; /* the part of `held_bytes` that is published */
    uint64_t change_counter;
    uint64_t budget_vertices;
    uint64_t tasks_stolen;
    uint32_t abandoned_count; /* jobs in flight that nobody holds */
    mw_job *oldest_retired;
    mw_job *newest_retired;
    mw_slowdown slowdown;
    mw_error failure;               /* the first since the caller was last told */
    mw_crowd_statistics statistics; /* also holds the clock and the frame number */
    mw_group groups[MW_SCHEDULER_GROUPS];
    uint64_t loads[MW_CROWD_MAX_INTERVAL + 1][MW_CROWD_MAX_INTERVAL]; /* by interval and phase */
    mw_arena arena;
};

static inline bool mw_member_is_live(const mw_member *member) {
    return member->generation % 2;
}

static inline uint64_t mw_crowd_frame(const mw_crowd *crowd) {
    return crowd->statistics.frame_count;
}

static inline size_t mw_crowd_look_room(const mw_crowd_options *options) {
    return mw_look_room((options->max_mesh_count - 1) / MW_WORD_MESHES + 1,
                        options->max_preset_morphs);
}

/* Inputs lie too far apart for the processor to see the next one coming. */
#define MW_PREFETCH_MEMBERS 8u

MW_INLINE void mw_crowd_prefetch(const mw_crowd *crowd, uint32_t index) {
    const mw_member_inputs *inputs = &crowd->inputs[index];
    MW_PREFETCH(inputs);
    MW_PREFETCH(&inputs->animator);
    MW_PREFETCH(&inputs->moments[0]);
    MW_PREFETCH(&inputs->moments[1]);
}

/* ---- crowd.c ---- */

/* MW_OK unless `crowd` is NULL or this is a call from inside its update. */
mw_status mw_crowd_require_idle(const mw_crowd *crowd, mw_error *error);

/* Hands over the failure that has been noted, if any. */
mw_status mw_crowd_report(mw_crowd *crowd, mw_error *error);

/* ---- instance.c ---- */

/* MW_OK if `crowd` is not NULL and the instance is live. */
mw_status mw_check_instance(const mw_crowd *crowd, mw_instance instance, mw_error *error);

/* Call after changing the asset, the LOD or the hidden meshes. */
void mw_member_measure_work(mw_member *member, const mw_member_inputs *inputs);

/* ---- advance.c ---- */

/* Moves every animator on, and delivers its events. */
void mw_crowd_advance(mw_crowd *crowd, double seconds);

/* ---- look.c: hidden meshes and presets ---- */

/* Works out an instance's look on another asset, which it has once the second is called. */
mw_status mw_look_match(mw_crowd *crowd, uint32_t index, const mw_asset *asset, mw_error *error);
void mw_look_take_match(mw_crowd *crowd, uint32_t index);

/* ---- edit.c: the state that edits carry ---- */

/* Gives an edited job, before it is submitted, its copy of the state and its elapsed time. */
void mw_edit_lend_state(const mw_crowd *crowd, mw_job *job);

/* Takes them back from one that is complete and published. If the instance's next job has been
 * launched, it is yet to be submitted, and starts from these instead. */
void mw_edit_keep_state(mw_crowd *crowd, const mw_job *job);

/* ---- launch.c: one instance's next result ---- */

/* Publishes the pending job, unless it turns out to be ahead of playback. */
void mw_launch_land(mw_crowd *crowd, uint32_t index);

/* Whether a visible instance has something to launch in this update. */
bool mw_launch_is_due(const mw_crowd *crowd, uint32_t index);

/* Launches that. False for want of memory; it may be called again. */
bool mw_launch_try(mw_crowd *crowd, uint32_t index);

/* ---- line.c: who gets memory first ---- */

/* Launches for every instance that is due, as far as memory goes, and counts them all. */
void mw_line_serve(mw_crowd *crowd);

/* ---- store.c: the memory and the holders of jobs ---- */

uint32_t mw_count_sockets(const mw_asset *asset);

/* The most arena that one job of this asset can take. */
size_t mw_store_measure(const mw_crowd_options *options, const mw_asset *asset);

/* What a job needs room for, besides what its key says. */
typedef struct mw_job_needs {
    uint32_t socket_count;
    uint32_t state_bytes;
    uint32_t borrowed_bytes;
} mw_job_needs;

/* A new job with one holder and no inputs but its key. NULL if there is no memory for it. */
mw_job *mw_store_make(mw_crowd *crowd, const mw_job_key *key, mw_job_needs needs);

/* Becomes a holder of a shared job that is ready by `due_frame`; NULL if there is none. */
mw_job *mw_store_share(mw_crowd *crowd, const mw_job_key *key, uint64_t due_frame);

/* Call for each instance that publishes it. */
void mw_store_publish(mw_crowd *crowd, mw_job *job);

/* Stops holding `*holder`, which may be NULL, and clears it. */
void mw_store_drop(mw_crowd *crowd, mw_job **holder);

/* Takes back a job that workers have finished with. */
void mw_store_complete(mw_crowd *crowd, mw_job *job);

/* Frees the jobs that were replaced at least `frames_in_flight` frames ago. */
void mw_store_collect(mw_crowd *crowd);

/* Frees every job. None is in flight. */
void mw_store_clear(mw_crowd *crowd);

/* ---- dispatch.c: getting jobs to threads and back ---- */

void mw_dispatch_init(mw_crowd *crowd);

static inline uint32_t mw_slow_group(uint64_t due_frame) {
    return MW_GROUP_FIRST_SLOW + (uint32_t)(due_frame % MW_CROWD_MAX_INTERVAL);
}

/* Adds a job to the group's next submission. */
void mw_dispatch_gather(mw_crowd *crowd, uint32_t group, mw_job *job, uint32_t cost);
void mw_dispatch_submit(mw_crowd *crowd, uint32_t group);

/* Puts a slow group ahead of the other slow ones. */
void mw_dispatch_hurry(mw_crowd *crowd, uint32_t group);

/* Waits for what was submitted, and completes its jobs. */
void mw_dispatch_wait(mw_crowd *crowd, uint32_t group);
void mw_dispatch_wait_for_all(mw_crowd *crowd);

/* Tasks stolen on the pool since the last call. */
uint64_t mw_dispatch_count_stolen(mw_crowd *crowd);

/* ---- pacing.c: when each instance launches ---- */

/* Sets this frame's slowdown. */
void mw_pacing_apply_budget(mw_crowd *crowd);

/* The member's interval under a slowdown. */
uint32_t mw_pacing_interval(const mw_member *member, mw_slowdown slowdown);

/* Books the member's place among those with this interval. Gives the frames until its turn, from 1
 * to `interval`. */
uint32_t mw_pacing_book(mw_crowd *crowd, mw_member *member, uint32_t interval);
void mw_pacing_cancel(mw_crowd *crowd, mw_member *member);

#endif
