/* A job is one result and everything needed to make it. It is one piece of the arena, and is
 * launched once, published by any number of instances, retired and freed. */
#ifndef MW_CROWD_JOB_H
#define MW_CROWD_JOB_H

#include "runtime/base/memory.h"
#include "runtime/crowd/look.h"
#include "runtime/platform/thread.h"

#include <marrow/crowd.h>

#include <stdalign.h>
#include <stdatomic.h>

/* A task is about this much work: long enough to hide the cost of scheduling it, and short enough
 * that urgent work is not kept waiting. A mesh of over twice this is split into ranges of it. */
#define MW_TASK_VERTICES 8192u

typedef struct mw_job mw_job;

/* A whole job, or one range of a split one. A task is a run of pieces. */
typedef struct mw_piece {
    mw_job *job;
    struct mw_piece *next;      /* in the same task */
    struct mw_piece *next_task; /* set in a task's first piece */
    uint32_t first_vertex;
    uint32_t end_vertex;
} mw_piece;

/* The flags of an instance that change what its results hold. */
#define MW_RESULT_FLAGS (MW_INSTANCE_PALETTE | MW_INSTANCE_NO_BOUNDS | MW_INSTANCE_JOINTS)
#define MW_EDIT_STAGES 2u

/* What is to be shown. Shared jobs with equal keys have equal results. */
typedef struct mw_job_key {
    const mw_asset *asset;
    const mw_look *look; /* a job's is its own copy */
    double time_seconds;
    uint32_t clip; /* MW_NONE unless the job is shared */
    uint16_t lod;
    uint16_t flags; /* MW_RESULT_FLAGS */
} mw_job_key;

/* An instance's own changes to its pose, which rule out sharing. */
typedef struct mw_adjustments {
    mw_edit_function *edits[MW_EDIT_STAGES]; /* by mw_edit_stage */
    uint16_t input_bytes[MW_EDIT_STAGES];
    bool has_root;
    mw_matrix root;
    alignas(16) unsigned char inputs[MW_EDIT_STAGES][MW_CROWD_MAX_EDIT_BYTES];
} mw_adjustments;

static inline bool mw_has_edits(const mw_adjustments *adjustments) {
    return adjustments->edits[MW_EDIT_LOCAL] || adjustments->edits[MW_EDIT_MODEL];
}

struct mw_job {
    /* The driving thread's own. */
    mw_job *next;        /* in its group while in flight, and then in the retirement queue */
    mw_job *next_shared; /* in its bucket */
    uint64_t due_frame;
    uint64_t retired_frame;
    size_t held_bytes;
    uint32_t holder_count;
    bool is_in_flight;
    bool was_published;
    bool is_edited;
    atomic_bool is_abandoned; /* lets a worker skip it */

    /* Set at launch, and then only read. */
    mw_job_key key;
    const mw_crowd *crowd;
    void *output;
    mw_socket *sockets;
    mw_matrix *joints;
    float *morph_weights;
    mw_dual_quaternion *dual_quaternions;
    mw_piece *pieces;
    uint32_t piece_count;
    uint32_t skin_flags;
    mw_instance instance;
    double ahead_seconds;
    void *edit_state;
    void *borrowed; /* room for what its animator points to, or NULL */
    double elapsed_seconds;
    uint32_t state_bytes;
    uint32_t reset_count; /* of the instance's state, when it was copied */

    /* Written by workers. */
    mw_status status;
    mw_result result;
    _Atomic(mw_piece *) next_task; /* in the first job of a submission: what is left of it */

    /* Only for a split job, whose first piece to run makes the pose for all. */
    void *pose_memory;
    mw_pose *pose;
    mw_mutex mutex;

    /* Last, because most of these bytes are never touched. */
    mw_adjustments adjustments;
    mw_animator animator;
    mw_error error;
};

/* Jobs lie all over the arena, where the processor cannot see the next one coming. */
MW_INLINE void mw_job_prefetch(const mw_job *job) {
    mw_prefetch_bytes(job, offsetof(mw_job, pose_memory) + 1);
}

/* Does `end - first` tasks of the submission that begins with the job `context`. */
void mw_job_run_tasks(void *context, uint32_t first, uint32_t end, uint32_t thread_index);

#endif
