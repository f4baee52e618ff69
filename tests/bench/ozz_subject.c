#include "tests/bench/ozz_subject.h"

#include "format/joints.h"
#include "runtime/asset/asset.h"
#include "tools/bake/skeleton/rig.h"
#include "tools/import/import.h"
#include "tools/system/program_heap.h"

#include <marrow/skin.h>
#include <stdio.h>
#include <string.h>

static uint32_t find_child(const scene *source, const bool *is_taken, uint32_t parent,
                           const char *name) {
    for (uint32_t node = 0; node < source->node_count; node++)
        if (!is_taken[node] && source->nodes[node].parent == parent &&
            strcmp(source->nodes[node].name, name) == 0)
            return node;
    return SCENE_NONE;
}

/* Finds the source's node for each baked joint, so that both libraries get one pruned skeleton. */
static bool match_joints(const mw_asset *asset, rig *skeleton, arena *memory, report *log) {
    skeleton->joint_count = asset->info.joint_count;
    skeleton->joints = ARENA_NEW(memory, rig_joint, skeleton->joint_count);
    skeleton->is_split = ARENA_NEW(memory, bool, skeleton->source->node_count);
    bool *is_taken = ARENA_NEW(memory, bool, skeleton->source->node_count);
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        const mw_joint_info *baked = &asset->joints[i];
        uint32_t above =
            baked->parent == MW_NONE ? SCENE_NONE : skeleton->joints[baked->parent].node;
        rig_joint joint = {.node = find_child(skeleton->source, is_taken, above, baked->name)};
        if (joint.node == SCENE_NONE && above != SCENE_NONE &&
            mwf_is_scale_name(baked->name, skeleton->source->nodes[above].name)) {
            joint = (rig_joint){.node = above, .role = RIG_SCALE};
            skeleton->joints[baked->parent].role = RIG_UNSCALED;
            skeleton->is_split[above] = true;
        }
        if (joint.node == SCENE_NONE)
            return report_fail(log,
                               "the sources lack the joint \"%s\"; give the files that were baked",
                               baked->name);
        is_taken[joint.node] = true;
        skeleton->joints[i] = joint;
    }
    return true;
}

static void read_locals(const rig *skeleton, const scene_pose *pose, double *slots,
                        mw_transform *locals) {
    rig_read_pose(skeleton, pose, slots);
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        float rows[MWF_JOINT_ROWS];
        for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
            rows[row] = (float)slots[mwf_joint_slot(joint, row)];
        memcpy(&locals[joint], rows, sizeof rows);
    }
}

static const scene_clip *find_clip(const scene *source, const char *name) {
    for (uint32_t i = 0; i < source->clip_count; i++)
        if (strcmp(source->clips[i].name, name) == 0)
            return &source->clips[i];
    return NULL;
}

static bool read_poses(const mw_asset *asset, const rig *skeleton, subject *result, report *log) {
    arena *memory = result->memory;
    size_t joint_count = skeleton->joint_count;
    double *slots = ARENA_NEW(memory, double, rig_slot_count(skeleton));
    scene_pose pose = scene_pose_create(skeleton->source, memory);
    result->rest = ARENA_NEW(memory, mw_transform, joint_count);
    read_locals(skeleton, &pose, slots, result->rest);
    result->rest_scales = ARENA_NEW(memory, double, joint_count);
    for (size_t i = 0; i < joint_count; i++)
        result->rest_scales[i] = affine_stretch(rig_joint_world(&skeleton->joints[i], &pose));
    result->clips = ARENA_NEW(memory, subject_clip, asset->info.clip_count);
    for (uint32_t i = 0; i < asset->info.clip_count; i++) {
        const char *name = asset->clips[i].info.name;
        const scene_clip *from = find_clip(skeleton->source, name);
        if (!from)
            return report_fail(
                log, "the sources lack the clip \"%s\"; give the files that were baked", name);
        subject_clip *to = &result->clips[i];
        to->frame_count = from->frame_count;
        to->frame_seconds = ARENA_NEW(memory, double, from->frame_count);
        to->keys = ARENA_NEW(memory, mw_transform, from->frame_count * joint_count);
        for (uint32_t frame = 0; frame < from->frame_count; frame++) {
            scene_pose_set_frame(&pose, from, frame);
            read_locals(skeleton, &pose, slots, to->keys + frame * joint_count);
            to->frame_seconds[frame] = scene_frame_seconds(from, frame);
        }
    }
    return true;
}

/* A block lists the bindings of all its vertices; this keeps only those that move one of them. */
static void read_influences(const mw_asset *asset, subject_vertex *vertex, arena *memory) {
    const mw_lod *lod = &asset->lods[0];
    uint32_t block = vertex->baked_index / MWF_LANES;
    uint32_t end = lod->block_starts[block + 1];
    vertex->bindings = ARENA_NEW(memory, uint16_t, end - lod->block_starts[block]);
    vertex->weights = ARENA_NEW(memory, float, end - lod->block_starts[block]);
    float left = 1;
    for (uint32_t entry = lod->block_starts[block]; entry < end; entry++) {
        size_t at = (size_t)(entry - block) * MWF_LANES + vertex->baked_index % MWF_LANES;
        float weight = left;
        if (entry + 1 < end && asset->file_info->flags & MWF_INFO_WIDE_WEIGHTS)
            weight = ((const float *)lod->weights)[at];
        else if (entry + 1 < end)
            weight = (float)((const uint16_t *)lod->weights)[at] / MWF_WEIGHT_ONE;
        left -= weight;
        if (weight == 0)
            continue;
        vertex->bindings[vertex->influence_count] = lod->block_bindings[entry];
        vertex->weights[vertex->influence_count++] = weight;
    }
}

static float *unpack(const mw_asset *asset, mw_attribute attribute, arena *memory) {
    size_t count = (size_t)asset->lods[0].info.vertex_count * 3;
    mw_stream stream = {.data = ARENA_NEW(memory, float, count),
                        .size_bytes = count * sizeof(float)};
    mw_asset_unpack(asset, 0, attribute, 0, &stream, NULL);
    return stream.data;
}

static void read_mesh(const mw_asset *asset, subject *result) {
    arena *memory = result->memory;
    const mw_lod_info *lod = &asset->lods[0].info;
    bool *is_used = ARENA_NEW(memory, bool, lod->vertex_count);
    for (uint32_t i = 0; i < lod->index_count; i++)
        is_used[lod->index_size_bytes == 2 ? ((const uint16_t *)lod->indices)[i]
                                           : ((const uint32_t *)lod->indices)[i]] = true;
    const float *positions = unpack(asset, MW_ATTRIBUTE_POSITION, memory);
    const float *normals = unpack(asset, MW_ATTRIBUTE_NORMAL, memory);
    for (uint32_t i = 0; i < lod->vertex_count; i++) {
        if (!is_used[i])
            continue;
        subject_vertex *vertex = ARENA_PUSH(memory, result->vertices, result->vertex_count);
        vertex->baked_index = i;
        memcpy(vertex->position, positions + (size_t)i * 3, sizeof vertex->position);
        memcpy(vertex->normal, normals + (size_t)i * 3, sizeof vertex->normal);
        read_influences(asset, vertex, memory);
    }
    result->bindings = ARENA_NEW(memory, subject_binding, asset->info.palette_count);
    for (uint32_t i = 0; i < asset->info.palette_count; i++) {
        result->bindings[i].joint = asset->bindings[i].joint;
        memcpy(&result->bindings[i].inverse_bind, asset->bindings[i].inverse_bind,
               sizeof(mw_matrix));
    }
}

static size_t count_track_bytes(const mw_clip *clip) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < mwf_segment_count(clip->record); i++) {
        const mwf_run *run = (const mwf_run *)(clip->tracks + clip->segments[i].offset);
        bytes += sizeof(mwf_segment);
        for (uint32_t k = 0; k < clip->segments[i].run_count; k++, run = mwf_run_next(run))
            bytes += mwf_run_bytes(run) + mwf_key_bytes(run);
    }
    return bytes;
}

/* What clips share is counted once. */
static size_t count_clip_bytes(const mw_asset *asset) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < asset->info.clip_count; i++) {
        const mw_clip *clip = &asset->clips[i];
        bool shares_base = clip->base_pose == asset->rest_pose;
        bool shares_tracks = false;
        for (uint32_t k = 0; k < i; k++) {
            shares_base |= asset->clips[k].base_pose == clip->base_pose;
            shares_tracks |= asset->clips[k].segments == clip->segments;
        }
        bytes += sizeof(mwf_clip) + (shares_base ? 0 : asset->pose_slots * sizeof(float)) +
                 (shares_tracks ? 0 : count_track_bytes(clip));
    }
    return bytes;
}

bool subject_load(const mw_asset *asset, const char *const *paths, uint32_t path_count,
                  subject *result) {
    arena memory = program_arena();
    *result = (subject){.clip_bytes = count_clip_bytes(asset), .memory = &memory};
    report log = report_create(program_arena());
    scene source = scene_create(program_arena());
    rig skeleton = {.source = &source};
    bool ok = import_sources(paths, path_count, &(import_options){0}, &source, &log) &&
              match_joints(asset, &skeleton, &memory, &log) &&
              read_poses(asset, &skeleton, result, &log);
    if (ok)
        read_mesh(asset, result);
    for (uint32_t i = 0; i < log.message_count; i++)
        if (log.messages[i].level == REPORT_ERROR)
            fprintf(stderr, "%s\n", log.messages[i].text);
    scene_free(&source);
    report_free(&log);
    /* The arena's own record lives in it, since C++ callers cannot see its type. */
    result->memory = ARENA_NEW(&memory, arena, 1);
    *result->memory = memory;
    return ok;
}

void subject_free(subject *loaded) {
    arena memory = *loaded->memory;
    arena_free(&memory);
    *loaded = (subject){0};
}
