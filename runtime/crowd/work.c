/* What runs on workers: from a job's copied inputs to its result. */
#include "runtime/crowd/state.h"
#include "runtime/pose/pose.h"

#include <float.h>
#include <string.h>

/* One thread's poses, set up for one asset at a time. */
typedef struct workbench {
    char *memory;
    size_t pose_bytes;
    const mw_asset *asset;
    mw_pose *poses[MW_SCRATCH_POSES];
    uint32_t ready_count;
} workbench;

/* Cannot fail: an instance is refused an asset whose pose does not fit. */
static void prepare_poses(workbench *bench, const mw_asset *asset, uint32_t count) {
    if (bench->asset != asset)
        bench->ready_count = 0;
    bench->asset = asset;
    for (; bench->ready_count < count; bench->ready_count++)
        mw_pose_init(asset, bench->memory + bench->ready_count * bench->pose_bytes,
                     bench->pose_bytes, &bench->poses[bench->ready_count], NULL);
}

static mw_status edit_pose(mw_job *job, mw_pose *pose, mw_edit_stage stage) {
    const mw_adjustments *adjustments = &job->adjustments;
    if (!adjustments->edits[stage])
        return MW_OK;
    job->error.status = MW_OK;
    job->error.message[0] = 0;
    adjustments->edits[stage](&(mw_edit){.pose = pose,
                                         .asset = job->key.asset,
                                         .input = adjustments->inputs[stage],
                                         .root = adjustments->has_root ? &adjustments->root : NULL,
                                         .time_seconds = job->result.time_seconds,
                                         .instance = job->instance,
                                         .lod = job->key.lod,
                                         .elapsed_seconds = job->elapsed_seconds,
                                         .state = job->edit_state,
                                         .state_bytes = job->state_bytes,
                                         .error = &job->error});
    return job->error.status;
}

/* Cannot fail: a preset is checked when it is set. */
static void apply_preset(const mw_look *look, mw_pose *pose) {
    if (look)
        mw_pose_apply_preset(pose, mw_look_get_preset(look), look->morph_count, NULL);
}

static mw_status compute_model(mw_job *job, mw_pose *pose, const mw_matrix *root) {
    return mw_pose_compute_model(pose, job->joints ? 0 : job->key.lod, root, &job->error);
}

/* Every LOD's joints are the first of LOD 0's, so a pose of them all serves any. */
static mw_status compute_palette(mw_job *job, mw_pose *pose) {
    if (job->joints) {
        job->result.joint_count = mw_asset_get_lod(pose->asset, pose->lod)->joint_count;
        memcpy(job->joints, pose->model, job->result.joint_count * sizeof(mw_matrix));
        pose->lod = pose->lod ? pose->lod : job->key.lod;
    }
    return mw_pose_compute_palette(pose, &job->error);
}

static mw_status compute_own_pose(mw_job *job, workbench *bench, mw_pose *pose) {
    mw_result *result = &job->result;
    prepare_poses(bench, job->key.asset, MW_SCRATCH_POSES);
    mw_status status = mw_animator_evaluate(&job->animator, job->ahead_seconds, pose,
                                            &bench->poses[1], &job->error);
    if (status != MW_OK)
        return status;
    if (!mw_animator_get_single_clip(&job->animator, job->ahead_seconds, &result->clip,
                                     &result->clip_time_seconds))
        result->clip = MW_NONE;
    apply_preset(job->key.look, pose);
    const mw_matrix *root = job->adjustments.has_root ? &job->adjustments.root : NULL;
    status = edit_pose(job, pose, MW_EDIT_LOCAL);
    if (status == MW_OK)
        status = compute_model(job, pose, root);
    if (status == MW_OK)
        status = edit_pose(job, pose, MW_EDIT_MODEL);
    return status == MW_OK ? compute_palette(job, pose) : status;
}

static mw_status compute_shared_pose(mw_job *job, mw_pose *pose) {
    mw_status status = mw_pose_sample(pose, job->key.clip, job->key.time_seconds, &job->error);
    apply_preset(job->key.look, pose);
    if (status == MW_OK)
        status = compute_model(job, pose, NULL);
    return status == MW_OK ? compute_palette(job, pose) : status;
}

static void copy_sockets(mw_job *job, const mw_pose *pose) {
    const mw_matrix *model = mw_pose_get_model(pose);
    for (uint32_t joint = 0, count = 0; count < job->result.socket_count; joint++)
        if (mw_asset_get_joint(job->key.asset, joint)->is_socket)
            job->sockets[count++] = (mw_socket){joint, model[joint]};
}

static void copy_palette(mw_job *job, const mw_pose *pose) {
    memcpy(job->output, mw_pose_get_palette(pose), job->result.size_bytes);
    if (job->dual_quaternions)
        memcpy(job->dual_quaternions, mw_pose_get_dual_quaternions(pose),
               job->result.palette_count * sizeof(mw_dual_quaternion));
    if (job->morph_weights)
        memcpy(job->morph_weights, mw_pose_get_morph_weights(pose),
               mw_asset_get_info(job->key.asset)->morph_count * sizeof(float));
}

static mw_status find_bounds(mw_job *job, const mw_pose *pose) {
    mw_result *result = &job->result;
    uint32_t layout = job->crowd->options.layout;
    bool is_packed =
        result->vertices && (layout == MW_LAYOUT_PACKED || layout == MW_LAYOUT_PACKED_TANGENT);
    result->packing.scale = 1;
    if (job->key.flags & MW_INSTANCE_NO_BOUNDS && !is_packed) {
        result->bounds = (mw_bounds){{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};
        return MW_OK;
    }
    mw_status status = mw_pose_compute_bounds(pose, &result->bounds, &job->error);
    if (status == MW_OK && is_packed)
        result->packing = mw_packing_from_bounds(&result->bounds);
    return status;
}

/* Everything but the vertices. */
static mw_status pose_job(mw_job *job, workbench *bench, mw_pose *pose) {
    if (job->result.palette && !job->crowd->options.buffers)
        mw_prefetch_bytes(job->output, job->result.size_bytes);
    mw_status status = job->key.clip == MW_NONE ? compute_own_pose(job, bench, pose)
                                                : compute_shared_pose(job, pose);
    if (status != MW_OK)
        return status;
    copy_sockets(job, pose);
    if (job->result.palette)
        copy_palette(job, pose);
    return find_bounds(job, pose);
}

static mw_status skin_range(const mw_job *job, const mw_pose *pose, uint32_t first, uint32_t end,
                            mw_error *error) {
    if (first >= end)
        return MW_OK;
    mw_skin_options options = {.struct_size = sizeof options,
                               .flags = job->skin_flags,
                               .first_vertex = first,
                               .vertex_count = end - first,
                               .packing = job->result.packing};
    mw_status status = mw_skin_options_set_layout(&options, (mw_layout)job->crowd->options.layout,
                                                  job->output, job->result.size_bytes, 0, error);
    return status == MW_OK ? mw_skin(pose, &options, error) : status;
}

/* Skins the gaps between hidden meshes, which lie in order. */
static mw_status skin_piece(const mw_piece *piece, const mw_pose *pose, mw_error *error) {
    const mw_job_key *key = &piece->job->key;
    uint32_t first = piece->first_vertex;
    for (uint32_t mesh = 0; (mesh = mw_look_find_hidden(key->look, mesh)) != MW_NONE; mesh++) {
        const mw_mesh_info *info = mw_asset_get_mesh(key->asset, key->lod, mesh);
        uint32_t hidden_end = info->first_vertex + info->vertex_count;
        if (hidden_end <= first || info->first_vertex >= piece->end_vertex)
            continue;
        mw_status status = skin_range(piece->job, pose, first, info->first_vertex, error);
        if (status != MW_OK)
            return status;
        first = hidden_end;
    }
    return skin_range(piece->job, pose, first, piece->end_vertex, error);
}

static void run_whole(const mw_piece *piece, workbench *bench) {
    mw_job *job = piece->job;
    prepare_poses(bench, job->key.asset, 1);
    job->status = pose_job(job, bench, bench->poses[0]);
    if (job->status == MW_OK)
        job->status = skin_piece(piece, bench->poses[0], &job->error);
}

/* A piece waits only for one that is already running, so any scheduler makes progress. */
static void run_range(const mw_piece *piece, workbench *bench) {
    mw_job *job = piece->job;
    mw_mutex_lock(&job->mutex);
    if (!job->pose) {
        const mw_asset *asset = job->key.asset;
        mw_pose_init(asset, job->pose_memory, mw_pose_size_bytes(asset), &job->pose, NULL);
        job->status = pose_job(job, bench, job->pose);
    }
    bool is_posed = job->status == MW_OK;
    mw_mutex_unlock(&job->mutex);
    mw_error error;
    if (!is_posed || skin_piece(piece, job->pose, &error) == MW_OK)
        return;
    mw_mutex_lock(&job->mutex);
    job->status = error.status;
    job->error = error;
    mw_mutex_unlock(&job->mutex);
}

/* Each index is a ticket for the next task in line, so a submission needs no array of its own. */
static const mw_piece *take_task(mw_job *first_job) {
    mw_piece *task = atomic_load(&first_job->next_task);
    while (task && !atomic_compare_exchange_weak(&first_job->next_task, &task, task->next_task))
        continue;
    return task;
}

/* `piece` is the next of this thread's own task, and was asked for while the one before it ran.
 * Only links are read, and they do not change once submitted. */
MW_INLINE void prefetch_inputs(const mw_piece *piece) {
    if (!piece)
        return;
    const mw_job *job = piece->job;
    mw_job_prefetch(job);
    MW_PREFETCH(&job->adjustments);
    mw_prefetch_bytes(&job->animator, (size_t)2 * MW_ALIGNMENT);
    MW_PREFETCH(piece->next ? piece->next : piece->next_task);
}

void mw_job_run_tasks(void *context, uint32_t first, uint32_t end, uint32_t thread_index) {
    mw_job *first_job = context;
    const mw_crowd *crowd = first_job->crowd;
    size_t pose_bytes = (size_t)crowd->options.max_pose_bytes;
    workbench bench = {.memory = crowd->scratch + pose_bytes * MW_SCRATCH_POSES * thread_index,
                       .pose_bytes = pose_bytes};
    for (uint32_t ticket = first; ticket < end; ticket++) {
        for (const mw_piece *piece = take_task(first_job); piece; piece = piece->next) {
            prefetch_inputs(piece->next);
            if (atomic_load_explicit(&piece->job->is_abandoned, memory_order_relaxed))
                continue;
            if (piece->job->pose_memory)
                run_range(piece, &bench);
            else
                run_whole(piece, &bench);
        }
    }
}
