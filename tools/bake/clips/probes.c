/* Posing the whole skeleton again for each channel would be quadratic in the joints. Instead each
 * probe's weighted points are carried up the skeleton once. In a joint's own space they are all
 * that hangs from it, and the change in the joint's matrix turns them into the probe's movement.
 * That is exact for linear skinning, and near enough for prices with dual quaternions. */
#include "tools/bake/clips/probes.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Only turns are not linear, so the others can be nudged well clear of rounding noise. */
#define ROTATION_NUDGE 0.01f
#define LINEAR_NUDGE 0.25f

/* For each lane x, y and z times a weight, and the weight. */
typedef struct weighted_points {
    double rows[4][MWF_LANES];
} weighted_points;

/* One subject on one frame. */
typedef struct nudger {
    probe_set *probes;
    const subject *who;
    const meter_subject *posed;
    uint32_t frame;
    uint32_t *slot_channels; /* per slot of the subject; SCENE_NONE without a channel */
    affine *locals;          /* per joint */
    affine *changes;         /* per channel of a joint: in its model matrix, for a unit change */
    mw_matrix *identities;   /* a palette that leaves points where morphs put them */
    float *morph_weights;

    /* For the probe at hand. */
    probe_channels *found;
    uint32_t found_count;
    weighted_points *hanging; /* per joint */
    bool *is_listed;          /* per joint */
    uint32_t *joints;
    uint32_t joint_count;
} nudger;

void probes_choose(probe_set *probes, const bool *is_probe) {
    arena_free(&probes->memory);
    probes->count = 0;
    for (uint32_t i = 0; i < probes->meter->block_count; i++)
        probes->count += is_probe[i];
    probes->blocks = ARENA_NEW(&probes->memory, uint32_t, probes->count);
    probes->channels = ARENA_NEW(&probes->memory, probe_channels, probes->count);
    for (uint32_t i = 0, next = 0; next < probes->count; i++)
        if (is_probe[i])
            probes->blocks[next++] = i;
}

uint32_t probes_moved_by(const probe_set *probes, uint32_t channel_index, uint32_t *blocks) {
    uint32_t count = 0;
    for (uint32_t k = 0; k < probes->count; k++) {
        bool is_moved = false;
        for (uint32_t i = 0; i < probes->channels[k].count; i++)
            is_moved |= probes->channels[k].sensitivities[i].channel == channel_index;
        if (is_moved)
            blocks[count++] = probes->blocks[k];
    }
    return count;
}

static float nudge_size(const nudger *work, const channel *target) {
    return target->is_rotation ? ROTATION_NUDGE
                               : LINEAR_NUDGE * (1 + (float)fabs(target->values[work->frame]));
}

static double *part_of(transform *local, uint32_t row) {
    return row < MWF_ROTATION ? &local->translation.at[row - MWF_TRANSLATION]
           : row < MWF_SCALE  ? &local->rotation.at[row - MWF_ROTATION]
                              : &local->scale.at[row - MWF_SCALE];
}

static affine find_change(const nudger *work, uint32_t joint, transform local, uint32_t row,
                          const channel *target) {
    const channel_set *set = work->probes->set;
    float amount = nudge_size(work, target);
    if (target->is_rotation) {
        quatd before = channels_turn(set, target->slot, work->frame, 0);
        quatd after = channels_turn(set, target->slot, work->frame, amount);
        local.rotation =
            quatd_multiply(local.rotation, quatd_multiply(quatd_conjugate(before), after));
    } else {
        *part_of(&local, row) += amount;
    }
    affine change = affine_from_transform(&local);
    uint16_t parent = work->who->asset->file_joints[joint].parent;
    affine above = AFFINE_IDENTITY;
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 4; k++) {
            change.rows[i][k] = (change.rows[i][k] - work->locals[joint].rows[i][k]) / amount;
            if (parent != MWF_NO_PARENT && k < 3)
                above.rows[i][k] = work->posed->pose->model[parent].rows[i][k];
        }
    return affine_multiply(&above, &change);
}

static void nudge_joint(nudger *work, uint32_t joint) {
    transform local;
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++)
        *part_of(&local, row) = work->posed->pose->slots[mwf_joint_slot(joint, row)];
    work->locals[joint] = affine_from_transform(&local);
    for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
        uint32_t index = work->slot_channels[mwf_joint_slot(joint, row)];
        if (index != SCENE_NONE)
            work->changes[index] =
                find_change(work, joint, local, row, &work->probes->set->channels[index]);
    }
}

static nudger start_nudging(probe_set *probes, uint32_t index, uint32_t frame, arena *scratch) {
    const subject *who = &probes->meter->subjects[index];
    const meter_subject *posed = &probes->meter->posed[index];
    const mw_asset_info *info = &who->asset->info;
    uint32_t slot_count = who->asset->pose_slots;
    nudger work = {.probes = probes,
                   .who = who,
                   .posed = posed,
                   .frame = frame,
                   .slot_channels = ARENA_NEW(scratch, uint32_t, slot_count),
                   .locals = ARENA_NEW(scratch, affine, info->joint_count),
                   .changes = ARENA_NEW(scratch, affine, probes->set->count),
                   .identities = ARENA_NEW(scratch, mw_matrix, info->palette_count),
                   .morph_weights = arena_copy(scratch, mw_pose_get_morph_weights(posed->pose),
                                               info->morph_count, sizeof(float)),
                   .hanging = ARENA_NEW(scratch, weighted_points, info->joint_count),
                   .is_listed = ARENA_NEW(scratch, bool, info->joint_count),
                   .joints = ARENA_NEW(scratch, uint32_t, info->joint_count)};
    for (uint32_t slot = 0; slot < slot_count; slot++)
        work.slot_channels[slot] = SCENE_NONE;
    for (uint32_t i = 0; i < probes->set->count; i++) {
        uint32_t slot = probes->set->channels[i].slot;
        slot = who->slot_map ? who->slot_map[slot] : slot;
        if (slot < slot_count)
            work.slot_channels[slot] = i;
    }
    for (uint32_t i = 0; i < info->palette_count; i++)
        work.identities[i] = (mw_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (uint32_t joint = 0; joint < info->joint_count; joint++)
        nudge_joint(&work, joint);
    return work;
}

/* A probe's channels come in the same order on every frame. */
static void note_movement(nudger *work, uint32_t channel_index, double squared) {
    probe_channels *found = work->found;
    if (work->found_count == found->count)
        ARENA_PUSH(&work->probes->memory, found->sensitivities, found->count)->channel =
            channel_index;
    float *most = &found->sensitivities[work->found_count++].squared;
    *most = squared > *most && squared < FLT_MAX ? (float)squared : *most;
}

static weighted_points move_points(const affine *m, const weighted_points *points) {
    weighted_points moved;
    for (int row = 0; row < 3; row++)
        for (uint32_t lane = 0; lane < MWF_LANES; lane++)
            moved.rows[row][lane] =
                m->rows[row][0] * points->rows[0][lane] + m->rows[row][1] * points->rows[1][lane] +
                m->rows[row][2] * points->rows[2][lane] + m->rows[row][3] * points->rows[3][lane];
    memcpy(moved.rows[3], points->rows[3], sizeof moved.rows[3]);
    return moved;
}

/* Adds points to a joint, and lists it with its ancestors. */
static void hang(nudger *work, uint32_t joint, const affine *to_joint,
                 const weighted_points *points) {
    weighted_points moved = move_points(to_joint, points);
    for (int row = 0; row < 4; row++)
        for (uint32_t lane = 0; lane < MWF_LANES; lane++)
            work->hanging[joint].rows[row][lane] += moved.rows[row][lane];
    for (; joint != MWF_NO_PARENT && !work->is_listed[joint];
         joint = work->who->asset->file_joints[joint].parent) {
        work->is_listed[joint] = true;
        work->joints[work->joint_count++] = joint;
    }
}

static void hang_socket(nudger *work, const meter_block *socket) {
    weighted_points corners;
    for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
        vec3d corner = meter_socket_corner(socket, lane);
        for (int row = 0; row < 4; row++)
            corners.rows[row][lane] = row < 3 ? corner.at[row] : 1;
    }
    hang(work, socket->index, &AFFINE_IDENTITY, &corners);
}

static void hang_vertices(nudger *work, uint32_t block) {
    const mw_asset *asset = work->who->asset;
    const mw_lod *lod = &asset->lods[0];
    mw_skin_job unposed = work->posed->job;
    unposed.palette = work->identities;
    unposed.duals = NULL;
    block_points shaped;
    block_shapes_skin(&work->who->shapes, asset, &unposed, block, block + 1, shaped);
    double taken[MWF_LANES] = {0};
    uint32_t last = lod->block_starts[block + 1] - 1;
    for (uint32_t entry = lod->block_starts[block]; entry <= last; entry++) {
        weighted_points points;
        for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
            double weight =
                entry < last ? mw_stored_weight(asset, block, entry, lane) : 1 - taken[lane];
            taken[lane] += weight;
            for (int row = 0; row < 4; row++)
                points.rows[row][lane] = row < 3 ? weight * shaped[lane][row] : weight;
        }
        const mwf_binding *binding = &asset->bindings[lod->block_bindings[entry]];
        affine inverse_bind;
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                inverse_bind.rows[row][column] = binding->inverse_bind[row][column];
        hang(work, binding->joint, &inverse_bind, &points);
    }
}

static double longest_squared(const weighted_points *moves) {
    double longest = 0;
    for (uint32_t lane = 0; lane < MWF_LANES; lane++) {
        double squared = 0;
        for (int row = 0; row < 3; row++)
            squared += moves->rows[row][lane] * moves->rows[row][lane];
        longest = squared > longest ? squared : longest;
    }
    return longest;
}

static int compare_descending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a < b) - (a > b);
}

/* Children come first, and leave their points to their parents. */
static void measure_joints(nudger *work) {
    qsort(work->joints, work->joint_count, sizeof *work->joints, compare_descending);
    for (uint32_t i = 0; i < work->joint_count; i++) {
        uint32_t joint = work->joints[i];
        weighted_points *points = &work->hanging[joint];
        for (uint32_t row = 0; row < MWF_JOINT_ROWS; row++) {
            uint32_t index = work->slot_channels[mwf_joint_slot(joint, row)];
            if (index == SCENE_NONE)
                continue;
            weighted_points moves = move_points(&work->changes[index], points);
            note_movement(work, index, longest_squared(&moves));
        }
        uint16_t parent = work->who->asset->file_joints[joint].parent;
        if (parent != MWF_NO_PARENT)
            hang(work, parent, &work->locals[joint], points);
        *points = (weighted_points){{{0}}};
        work->is_listed[joint] = false;
    }
    work->joint_count = 0;
}

/* Morphs add up, so each is skinned without the others. */
static void measure_morphs(nudger *work, uint32_t block) {
    const mw_asset *asset = work->who->asset;
    const block_shapes *shapes = &work->who->shapes;
    mw_skin_job job = work->posed->job;
    job.morph_weights = work->morph_weights;
    uint32_t last = shapes->first[block + 1];
    for (uint32_t first = shapes->first[block], end = first; first < last; first = end) {
        uint32_t morph = shapes->shapes[first].morph;
        while (end < last && shapes->shapes[end].morph == morph)
            end++;
        uint32_t index = work->slot_channels[mwf_morph_slot(asset->info.joint_count, morph)];
        if (index == SCENE_NONE)
            continue;
        float weight = work->morph_weights[morph];
        float amount = nudge_size(work, &work->probes->set->channels[index]);
        block_points points[2];
        block_shapes_skin_with(shapes, asset, &job, first, end, points[0]);
        work->morph_weights[morph] = weight + amount;
        block_shapes_skin_with(shapes, asset, &job, first, end, points[1]);
        work->morph_weights[morph] = weight;
        note_movement(work, index,
                      block_squared_distance(&points[0], &points[1]) / (amount * amount));
    }
}

void probes_measure_frame(probe_set *probes, const segment_bytes *exact, uint32_t frame) {
    error_meter *meter = probes->meter;
    meter_pose(meter, exact, frame, 0);
    for (uint32_t index = 0, k = 0; index < meter->subject_count; index++) {
        arena scratch = arena_beside(&probes->memory);
        nudger work = start_nudging(probes, index, frame, &scratch);
        for (; k < probes->count && probes->blocks[k] < work.posed->end_block; k++) {
            const meter_block *block = &meter->blocks[probes->blocks[k]];
            work.found = &probes->channels[k];
            work.found_count = 0;
            if (block->is_socket) {
                hang_socket(&work, block);
            } else {
                hang_vertices(&work, block->index);
                measure_morphs(&work, block->index);
            }
            measure_joints(&work);
        }
        arena_free(&scratch);
    }
}
