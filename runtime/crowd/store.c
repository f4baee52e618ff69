/* Where jobs live, who holds them, and when their memory may be used again. */
#include "runtime/animator/borrowed.h"
#include "runtime/crowd/state.h"

#include <string.h>

/* Offsets from the start of a job. */
typedef struct job_plan {
    size_t borrowed, edit_state, look, pieces, sockets, joints, morph_weights, dual_quaternions,
        pose, output;
    size_t output_bytes;
    size_t arena_bytes;
    uint32_t piece_count;
    uint32_t vertex_count;
    uint32_t palette_count;
} job_plan;

uint32_t mw_count_sockets(const mw_asset *asset) {
    uint32_t joint_count = mw_asset_get_info(asset)->joint_count;
    uint32_t count = 0;
    for (uint32_t joint = 0; joint < joint_count; joint++)
        count += mw_asset_get_joint(asset, joint)->is_socket;
    return count;
}

static job_plan plan_job(const mw_crowd_options *options, const mw_job_key *key,
                         mw_job_needs needs) {
    const mw_asset_info *info = mw_asset_get_info(key->asset);
    const mw_lod_info *lod = mw_asset_get_lod(key->asset, key->lod);
    job_plan plan = {.piece_count = 1};
    size_t morph_count = 0;
    if (key->flags & MW_INSTANCE_PALETTE) {
        morph_count = info->morph_count;
        plan.palette_count = lod->palette_count;
        plan.output_bytes = lod->palette_count * sizeof(mw_matrix);
    } else {
        plan.vertex_count = lod->vertex_count;
        plan.output_bytes =
            (size_t)lod->vertex_count * mw_layout_size_bytes((mw_layout)options->layout);
    }
    if (plan.vertex_count > 2 * MW_TASK_VERTICES)
        plan.piece_count = (plan.vertex_count - 1) / MW_TASK_VERTICES + 1;
    size_t dual_count = info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS ? plan.palette_count : 0;
    size_t joint_count = key->flags & MW_INSTANCE_JOINTS ? info->joint_count : 0;
    plan.borrowed = needs.borrowed_bytes ? mw_align_size(sizeof(mw_job)) : sizeof(mw_job);
    plan.edit_state = plan.borrowed + mw_align_size(needs.borrowed_bytes);
    plan.look = plan.edit_state + mw_align_size(needs.state_bytes);
    plan.pieces = plan.look + mw_look_size_bytes(key->look);
    plan.sockets = plan.pieces + plan.piece_count * sizeof(mw_piece);
    plan.joints = plan.sockets + needs.socket_count * sizeof(mw_socket);
    plan.morph_weights = plan.joints + joint_count * sizeof(mw_matrix);
    plan.dual_quaternions = plan.morph_weights + morph_count * sizeof(float);
    plan.pose = plan.dual_quaternions + dual_count * sizeof(mw_dual_quaternion);
    plan.output =
        mw_align_size(plan.pose + (plan.piece_count > 1 ? mw_pose_size_bytes(key->asset) : 0));
    plan.arena_bytes = plan.output + (options->buffers ? 0 : mw_align_size(plan.output_bytes));
    return plan;
}

size_t mw_store_measure(const mw_crowd_options *options, const mw_asset *asset) {
    mw_job_needs needs = {mw_count_sockets(asset), (uint32_t)options->max_edit_state_bytes,
                          (uint32_t)mw_borrowed_most_bytes(asset)};
    size_t most = 0;
    for (uint32_t i = 0; i < 2 * mw_asset_get_info(asset)->lod_count; i++) {
        mw_job_key key = {.asset = asset,
                          .lod = (uint16_t)(i / 2),
                          .flags = MW_INSTANCE_JOINTS | (i % 2 ? MW_INSTANCE_PALETTE : 0)};
        size_t size_bytes = plan_job(options, &key, needs).arena_bytes;
        most = size_bytes > most ? size_bytes : most;
    }
    return most + mw_align_size(mw_crowd_look_room(options)) + MW_ARENA_OVERHEAD;
}

/* ---- Sharing ---- */

/* The asset's address only picks a bucket. Equal keys stay newest first in any bucket, so it cannot
 * change what is found. */
static mw_job **bucket_of(const mw_crowd *crowd, const mw_job_key *key) {
    uint64_t words[] = {0, (uintptr_t)key->asset, key->look ? key->look->hash : 0,
                        (uint64_t)key->clip << 32 | (uint32_t)key->lod << 16 | key->flags};
    memcpy(&words[0], &key->time_seconds, sizeof key->time_seconds);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = mw_hash_word(hash, words[i]);
    return &crowd->buckets[hash & crowd->bucket_mask];
}

static bool keys_match(const mw_job_key *a, const mw_job_key *b) {
    return a->time_seconds == b->time_seconds && a->lod == b->lod && a->clip == b->clip &&
           a->asset == b->asset && a->flags == b->flags && mw_looks_match(a->look, b->look);
}

mw_job *mw_store_share(mw_crowd *crowd, const mw_job_key *key, uint64_t due_frame) {
    for (mw_job *job = *bucket_of(crowd, key); job; job = job->next_shared) {
        if (job->due_frame <= due_frame && keys_match(&job->key, key)) {
            job->holder_count++;
            return job;
        }
    }
    return NULL;
}

static void stop_sharing(mw_crowd *crowd, const mw_job *job) {
    mw_job **link = bucket_of(crowd, &job->key);
    while (*link != job)
        link = &(*link)->next_shared;
    *link = job->next_shared;
}

/* ---- Making ---- */

static void *part_of(mw_job *job, size_t offset, size_t end) {
    return end > offset ? (char *)job + offset : NULL;
}

static void copy_look(mw_job *job, void *room) {
    const mw_look *look = memcpy(room, job->key.look, mw_look_size_bytes(job->key.look));
    job->key.look = look;
    if (look->word_count == 0)
        return;
    job->result.hidden_meshes = look->words[0];
    job->result.hidden_words = look->words;
    job->result.hidden_word_count = look->word_count;
}

static void lay_out(mw_job *job, const job_plan *plan) {
    job->borrowed = part_of(job, plan->borrowed, plan->edit_state);
    job->edit_state = part_of(job, plan->edit_state, plan->look);
    job->pieces = part_of(job, plan->pieces, plan->sockets);
    job->sockets = part_of(job, plan->sockets, plan->joints);
    job->joints = part_of(job, plan->joints, plan->morph_weights);
    job->morph_weights = part_of(job, plan->morph_weights, plan->dual_quaternions);
    job->dual_quaternions = part_of(job, plan->dual_quaternions, plan->pose);
    job->piece_count = plan->piece_count;
    for (uint32_t i = 0; i < plan->piece_count; i++) {
        uint32_t first = i * MW_TASK_VERTICES;
        uint32_t end = i + 1 < plan->piece_count ? first + MW_TASK_VERTICES : plan->vertex_count;
        job->pieces[i] = (mw_piece){.job = job, .first_vertex = first, .end_vertex = end};
    }
    if (plan->piece_count > 1) {
        job->pose_memory = part_of(job, plan->pose, plan->output);
        job->mutex = (mw_mutex)MW_MUTEX_INITIALIZER;
    }
    bool is_palette = job->key.flags & MW_INSTANCE_PALETTE;
    job->result = (mw_result){
        .asset = job->key.asset,
        .lod = job->key.lod,
        .vertex_count = plan->vertex_count,
        .vertices = is_palette ? NULL : job->output,
        .size_bytes = plan->output_bytes,
        .palette = is_palette ? job->output : NULL,
        .dual_quaternions = job->dual_quaternions,
        .morph_weights = job->morph_weights,
        .palette_count = plan->palette_count,
        .sockets = job->sockets,
        .clip_time_seconds = job->key.time_seconds,
        .clip = job->key.clip,
        .joints = job->joints,
        .edit_state = job->edit_state,
        .layout = job->crowd->options.layout,
    };
    if (job->key.look)
        copy_look(job, (char *)job + plan->look);
}

static mw_job *take_memory(mw_crowd *crowd, const job_plan *plan) {
    mw_job *job = mw_arena_take(&crowd->arena, plan->arena_bytes);
    if (!job) {
        crowd->line.refused_bytes = plan->arena_bytes;
        return NULL;
    }
    memset(job, 0, offsetof(mw_job, mutex));
    job->output = (char *)job + plan->output;
    job->held_bytes = plan->arena_bytes + MW_ARENA_OVERHEAD;
    if (crowd->options.buffers) {
        job->output = mw_allocate(&crowd->buffers, plan->output_bytes, NULL);
        job->held_bytes += plan->output_bytes;
    }
    if (job->output)
        return job;
    mw_arena_give_back(&crowd->arena, job);
    return NULL;
}

mw_job *mw_store_make(mw_crowd *crowd, const mw_job_key *key, mw_job_needs needs) {
    mw_line *line = &crowd->line;
    line->refused_bytes = 0;
    if (line->ration_bytes < 0)
        return NULL;
    job_plan plan = plan_job(&crowd->options, key, needs);
    mw_job *job = take_memory(crowd, &plan);
    if (!job) {
        uint64_t recent_frames = 4 * ((uint64_t)crowd->options.frames_in_flight + 1);
        line->has_recurred =
            line->full_frame && mw_crowd_frame(crowd) <= line->full_frame + recent_frames;
        line->full_frame = mw_crowd_frame(crowd);
        line->full_bytes = crowd->statistics.held_bytes;
        return NULL;
    }
    line->ration_bytes -= (int64_t)job->held_bytes;
    job->holder_count = 1;
    job->is_in_flight = true;
    job->key = *key;
    job->crowd = crowd;
    lay_out(job, &plan);
    job->state_bytes = needs.state_bytes;
    job->result.socket_count = needs.socket_count;
    job->result.change_counter = ++crowd->change_counter;
    crowd->statistics.held_bytes += job->held_bytes;
    if (key->clip != MW_NONE) {
        mw_job **bucket = bucket_of(crowd, key);
        job->next_shared = *bucket;
        *bucket = job;
    }
    return job;
}

void mw_store_publish(mw_crowd *crowd, mw_job *job) {
    if (!job->was_published)
        crowd->shown_bytes += job->held_bytes;
    job->was_published = true;
}

/* ---- Letting go ---- */

static void free_job(mw_crowd *crowd, mw_job *job) {
    if (job->pose_memory)
        mw_mutex_destroy(&job->mutex);
    if (crowd->options.buffers)
        mw_release(&crowd->buffers, job->output, job->result.size_bytes);
    crowd->statistics.held_bytes -= job->held_bytes;
    mw_arena_give_back(&crowd->arena, job);
}

static void retire(mw_crowd *crowd, mw_job *job) {
    job->retired_frame = mw_crowd_frame(crowd);
    job->next = NULL;
    if (crowd->oldest_retired)
        crowd->newest_retired->next = job;
    else
        crowd->oldest_retired = job;
    crowd->newest_retired = job;
}

void mw_store_drop(mw_crowd *crowd, mw_job **holder) {
    mw_job *job = *holder;
    *holder = NULL;
    if (!job || --job->holder_count > 0)
        return;
    if (job->key.clip != MW_NONE)
        stop_sharing(crowd, job);
    if (job->was_published)
        crowd->shown_bytes -= job->held_bytes;
    if (job->is_in_flight) {
        atomic_store_explicit(&job->is_abandoned, true, memory_order_relaxed);
        crowd->abandoned_count++;
    } else if (job->was_published && crowd->options.frames_in_flight) {
        retire(crowd, job);
    } else {
        free_job(crowd, job);
    }
}

void mw_store_complete(mw_crowd *crowd, mw_job *job) {
    job->is_in_flight = false;
    if (job->holder_count == 0) {
        crowd->abandoned_count--;
        free_job(crowd, job);
    } else if (job->status != MW_OK && crowd->failure.status == MW_OK) {
        crowd->failure = job->error;
    }
}

void mw_store_collect(mw_crowd *crowd) {
    while (crowd->oldest_retired) {
        mw_job *job = crowd->oldest_retired;
        if (job->retired_frame + crowd->options.frames_in_flight > mw_crowd_frame(crowd))
            return;
        crowd->oldest_retired = job->next;
        free_job(crowd, job);
    }
}

void mw_store_clear(mw_crowd *crowd) {
    for (mw_job *job; (job = mw_arena_next(&crowd->arena, NULL));)
        free_job(crowd, job);
}
