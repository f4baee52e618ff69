#include "tools/bake/error/error_meter.h"

#include "tools/base/runtime_internals.h"

#include <string.h>

#define CHUNK_BLOCKS 64u
#define PAGE_COLUMNS 32u
#define MANY_SHAPES 16u
#define BOUNDS_STEPS 4u /* poses for each frame interval */

static kept_reference *take_column(error_meter *meter) {
    if (meter->column_count % PAGE_COLUMNS == 0)
        meter->page =
            ARENA_NEW(meter->memory, kept_reference, (size_t)meter->frame_count * PAGE_COLUMNS);
    return meter->page + meter->column_count++ % PAGE_COLUMNS;
}

static kept_reference *find_kept(const meter_block *block, uint32_t frame) {
    return &block->references[(size_t)frame * PAGE_COLUMNS];
}

static void add_mesh_blocks(error_meter *meter, uint32_t index, arena *memory) {
    const mw_asset *asset = meter->subjects[index].asset;
    const mw_lod *lod = &asset->lods[0];
    const cluster_forest *forest = &meter->subjects[index].clusters;
    bool *is_covered = ARENA_NEW(memory, bool, asset->info.palette_count);
    for (uint32_t i = 0; i < lod->block_count; i++) {
        meter_block *block = &meter->blocks[meter->block_count++];
        *block = (meter_block){.subject = index,
                               .index = i,
                               .group = meter->group_count + forest->block_groups[i],
                               .is_first_probe = meter->subjects[index].shapes.is_telling[i]};
        for (uint32_t k = lod->block_starts[i]; k < lod->block_starts[i + 1]; k++) {
            block->is_first_probe |= !is_covered[lod->block_bindings[k]];
            is_covered[lod->block_bindings[k]] = true;
        }
    }
    meter->group_count += forest->group_count;
}

static void add_socket_blocks(error_meter *meter, uint32_t index, const scene_pose *rest) {
    const subject *who = &meter->subjects[index];
    for (uint32_t joint = 0; joint < who->skeleton->joint_count; joint++) {
        if (!who->asset->joints[joint].is_socket)
            continue;
        const rig_joint *socket = &who->skeleton->joints[joint];
        double scale = affine_stretch(rig_joint_world(socket, rest));
        meter->blocks[meter->block_count++] = (meter_block){
            .subject = index,
            .index = joint,
            .is_socket = true,
            .socket_radius = (float)(who->socket_distance / (scale > 1e-6 ? scale : 1)),
            .group = meter->group_count++,
            .is_first_probe = true,
            .references = take_column(meter)};
    }
}

vec3d meter_socket_corner(const meter_block *block, uint32_t lane) {
    double radius = block->socket_radius;
    return vec3d_make(lane & 1 ? radius : -radius, lane & 2 ? radius : -radius,
                      lane & 4 ? radius : -radius);
}

static void set_lane(block_points *points, uint32_t lane, vec3d point) {
    for (int axis = 0; axis < 3; axis++)
        (*points)[lane][axis] = (float)point.at[axis];
}

static void evaluate_block(const error_meter *meter, const meter_block *block, uint32_t frame,
                           block_points *points) {
    const point_origin *origins =
        &meter->subjects[block->subject].origins[block->index * MWF_LANES];
    const posed_mesh *mesh = &meter->posed[block->subject].meshes[frame][origins->mesh];
    for (uint32_t lane = 0; lane < MWF_LANES; lane++)
        set_lane(points, lane, reference_point(mesh, origins[lane].point));
}

/* Most blocks are wanted on a frame or two. The rest are wanted on all, again and again, but only
 * once or twice between frames. Many shapes make a block dear, and its clusters' bounds loose. */
static bool is_worth_keeping(const error_meter *meter, meter_block *block) {
    const uint32_t *first_shape = &meter->subjects[block->subject].shapes.first[block->index];
    return first_shape[1] - first_shape[0] >= MANY_SHAPES ||
           (meter->share == 0 && block->ask_count++ >= meter->frame_count / 4);
}

block_points *meter_reference(error_meter *meter, uint32_t block, uint32_t frame,
                              block_points *spare) {
    meter_block *wanted = &meter->blocks[block];
    if (!wanted->references && !is_worth_keeping(meter, wanted)) {
        evaluate_block(meter, wanted, frame, spare);
        return spare;
    }
    if (!wanted->references)
        wanted->references = take_column(meter);
    kept_reference *kept = find_kept(wanted, frame);
    if (!kept->is_known)
        evaluate_block(meter, wanted, frame, &kept->points);
    kept->is_known = true;
    return &kept->points;
}

static void record_frame(error_meter *meter, uint32_t index, scene_pose *pose, uint32_t frame) {
    const subject *who = &meter->subjects[index];
    meter_subject *posed = &meter->posed[index];
    posed->meshes[frame] = reference_pose_meshes(pose, who->clusters.deltas, meter->memory);
    for (uint32_t i = posed->first_socket; i < posed->end_block; i++) {
        const meter_block *socket = &meter->blocks[i];
        const affine *world = rig_joint_world(&who->skeleton->joints[socket->index], pose);
        kept_reference *kept = find_kept(socket, frame);
        kept->is_known = true;
        for (uint32_t lane = 0; lane < MWF_LANES; lane++)
            set_lane(&kept->points, lane, affine_point(world, meter_socket_corner(socket, lane)));
    }
}

static void add_subject(error_meter *meter, uint32_t index) {
    arena *memory = meter->memory;
    const subject *who = &meter->subjects[index];
    const scene *source = who->skeleton->source;
    meter_subject *posed = &meter->posed[index];
    *posed = (meter_subject){
        .first_block = meter->block_count,
        .first_group = meter->group_count,
        .meshes = ARENA_NEW(memory, posed_mesh *, meter->frame_count),
        .frame = pose_error_create(&who->clusters, who->skeleton, who->asset, memory)};
    size_t size_bytes = mw_pose_size_bytes(who->asset);
    mw_pose_init(who->asset, ARENA_NEW(memory, char, size_bytes), size_bytes, &posed->pose, NULL);
    scene_pose pose = scene_pose_create(source, memory);
    add_mesh_blocks(meter, index, memory);
    posed->first_socket = meter->block_count;
    add_socket_blocks(meter, index, &pose);
    posed->end_block = meter->block_count;
    const scene_clip *played = meter->clip == SCENE_NONE ? NULL : &source->clips[meter->clip];
    for (uint32_t frame = 0; frame < meter->frame_count; frame++) {
        scene_moment at = {meter->first_frame + frame, meter->share};
        scene_pose_set_moment(&pose, played,
                              played && played->frame_count > 1 ? at : (scene_moment){0});
        record_frame(meter, index, &pose, frame);
    }
}

static error_meter add_subjects(error_meter meter) {
    size_t most_blocks = 0;
    for (const subject *who = meter.subjects; who < meter.subjects + meter.subject_count; who++)
        most_blocks += who->asset->lods[0].block_count + who->skeleton->joint_count;
    meter.posed = ARENA_NEW(meter.memory, meter_subject, meter.subject_count);
    meter.blocks = ARENA_NEW(meter.memory, meter_block, most_blocks);
    for (uint32_t i = 0; i < meter.subject_count; i++)
        add_subject(&meter, i);
    return meter;
}

error_meter meter_create(const subject *subjects, uint32_t subject_count, uint32_t clip,
                         uint32_t first_frame, uint32_t interval_count, arena *memory) {
    return add_subjects((error_meter){.memory = memory,
                                      .subjects = subjects,
                                      .subject_count = subject_count,
                                      .clip = clip,
                                      .first_frame = first_frame,
                                      .frame_count = interval_count + 1});
}

error_meter meter_create_between(const error_meter *frames, float share, arena *memory) {
    return add_subjects((error_meter){.memory = memory,
                                      .subjects = frames->subjects,
                                      .subject_count = frames->subject_count,
                                      .clip = frames->clip,
                                      .first_frame = frames->first_frame,
                                      .frame_count = frames->frame_count - 1,
                                      .share = share});
}

void meter_pose(error_meter *meter, const segment_bytes *segment, uint32_t frame, float fraction) {
    bool is_last = frame == segment->record.interval_count;
    for (uint32_t i = 0; i < meter->subject_count; i++) {
        const subject *who = &meter->subjects[i];
        mw_sample_job job = {.segment = &segment->record,
                             .tracks = segment->bytes,
                             .keys = segment->bytes,
                             .base_pose = who->base_pose,
                             .slot_map = who->slot_map,
                             .frame = is_last ? frame - 1 : frame,
                             .fraction = is_last ? 1 : fraction,
                             .joint_count = who->asset->info.joint_count,
                             .slot_count = who->asset->pose_slots,
                             .may_use_lines = meter->uses_lines};
        who->asset->kernels->pose->sample(&job, meter->posed[i].pose->slots);
        mw_pose_compute(meter->posed[i].pose, 0, NULL, NULL);
        meter->posed[i].job = mw_skin_job_for(meter->posed[i].pose);
    }
}

static void place_socket(const meter_block *block, const mw_pose *pose, block_points points) {
    for (uint32_t lane = 0; lane < MWF_LANES; lane++)
        for (int axis = 0; axis < 3; axis++) {
            const float *row = pose->model[block->index].rows[axis];
            points[lane][axis] =
                (float)(vec3d_dot(vec3d_from_floats(row), meter_socket_corner(block, lane)) +
                        row[3]);
        }
}

void meter_skin(const error_meter *meter, const uint32_t *blocks, uint32_t count,
                block_points *points) {
    for (uint32_t first = 0, end = 1; first < count; first = end++) {
        const meter_block *block = &meter->blocks[blocks[first]];
        const mw_pose *pose = meter->posed[block->subject].pose;
        if (block->is_socket) {
            place_socket(block, pose, points[first]);
            continue;
        }
        while (end < count && blocks[end] == blocks[end - 1] + 1 &&
               block->index + (end - first) < pose->asset->lods[0].block_count)
            end++;
        block_shapes_skin(&meter->subjects[block->subject].shapes, pose->asset,
                          &meter->posed[block->subject].job, block->index,
                          block->index + (end - first), points[first]);
    }
}

float block_squared_distance(const block_points *a, const block_points *b) {
    float squares[MWF_LANES * 3];
    const float *from = (const float *)a;
    const float *to = (const float *)b;
    for (size_t i = 0; i < COUNT_OF(squares); i++)
        squares[i] = (to[i] - from[i]) * (to[i] - from[i]);
    float largest = 0;
    float total = 0;
    for (size_t i = 0; i < COUNT_OF(squares); i += 3) {
        float squared = squares[i] + squares[i + 1] + squares[i + 2];
        largest = squared > largest ? squared : largest;
        total += squared;
    }
    return isnan(total) ? HUGE_VALF : largest;
}

void meter_measure_frame(error_meter *meter, uint32_t frame, const uint32_t *blocks, uint32_t count,
                         error_reading *readings) {
    for (uint32_t first = 0; first < count; first += CHUNK_BLOCKS) {
        block_points points[CHUNK_BLOCKS];
        uint32_t chunk = count - first < CHUNK_BLOCKS ? count - first : CHUNK_BLOCKS;
        meter_skin(meter, blocks + first, chunk, points);
        for (uint32_t i = 0; i < chunk; i++) {
            uint32_t block = blocks[first + i];
            block_points spare;
            float squared =
                block_squared_distance(&points[i], meter_reference(meter, block, frame, &spare));
            reading_keep_worse(&readings[first + i], (error_reading){sqrtf(squared), block, frame});
        }
    }
}

error_reading meter_measure(error_meter *meter, const segment_bytes *segment,
                            const uint32_t *blocks, uint32_t count, error_reading *readings) {
    memset(readings, 0, count * sizeof *readings);
    for (uint32_t frame = 0; frame < meter->frame_count; frame++) {
        meter_pose(meter, segment, frame, meter->share);
        meter_measure_frame(meter, frame, blocks, count, readings);
    }
    error_reading worst = {0};
    for (uint32_t i = 0; i < count; i++)
        reading_keep_worse(&worst, readings[i]);
    return worst;
}

/* How far the corners of any binding's box have moved. A path bulges past the straight line between
 * two samples by less than a quarter of this, as long as it turns less than a quarter circle. */
static double measure_travel(const mw_pose *pose, const mw_matrix *before) {
    double travel = 0;
    for (uint32_t i = 0; i < pose->asset->info.palette_count; i++) {
        const mwf_binding *binding = &pose->asset->bindings[i];
        vec3d moved;
        for (int axis = 0; axis < 3; axis++) {
            double center = pose->palette[i].rows[axis][3] - before[i].rows[axis][3];
            double extent = 0;
            for (int k = 0; k < 3; k++) {
                double change = pose->palette[i].rows[axis][k] - before[i].rows[axis][k];
                center += change * binding->center[k];
                extent += fabs(change) * binding->extent[k];
            }
            moved.at[axis] = fabs(center) + extent;
        }
        travel = vec3d_dot(moved, moved) > travel ? vec3d_dot(moved, moved) : travel;
    }
    return sqrt(travel);
}

box meter_bounds(error_meter *meter, const segment_bytes *segment) {
    arena scratch = arena_beside(meter->memory);
    mw_matrix **before = ARENA_NEW(&scratch, mw_matrix *, meter->subject_count);
    box bounds = BOX_EMPTY;
    double travel = 0;
    for (uint32_t step = 0; step <= segment->record.interval_count * BOUNDS_STEPS; step++) {
        meter_pose(meter, segment, step / BOUNDS_STEPS,
                   (float)(step % BOUNDS_STEPS) / BOUNDS_STEPS);
        for (uint32_t i = 0; i < meter->subject_count; i++) {
            const mw_pose *pose = meter->posed[i].pose;
            mw_bounds posed = {0};
            mw_pose_compute_bounds(pose, &posed, NULL);
            box_include(&bounds, vec3d_from_floats(posed.min));
            box_include(&bounds, vec3d_from_floats(posed.max));
            if (before[i])
                travel = fmax(travel, measure_travel(pose, before[i]));
            else
                before[i] = ARENA_NEW(&scratch, mw_matrix, pose->asset->info.palette_count);
            memcpy(before[i], pose->palette, pose->asset->info.palette_count * sizeof(mw_matrix));
        }
    }
    arena_free(&scratch);
    vec3d margin = vec3d_scale(vec3d_make(1, 1, 1), travel / 4);
    return (box){vec3d_subtract(bounds.min, margin), vec3d_add(bounds.max, margin)};
}
