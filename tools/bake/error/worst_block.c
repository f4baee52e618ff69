#include "tools/bake/error/worst_block.h"

#include <string.h>

#define CHUNK_BLOCKS 64u

typedef struct block_search {
    error_meter *meter;
    const bool *is_left_out; /* per block; NULL when there is one worst, not one for each group */
    error_reading *worsts;
    const meter_subject *who;
    uint32_t frame;
} block_search;

static error_reading *worst_for(const block_search *work, uint32_t group) {
    return &work->worsts[work->is_left_out ? group : 0];
}

/* The blocks ascend, and count from the subject's first. */
static void measure_blocks(const block_search *work, const uint32_t *own_blocks,
                           uint32_t own_count) {
    for (uint32_t next = 0; next < own_count;) {
        uint32_t blocks[CHUNK_BLOCKS] = {0};
        uint32_t count = 0;
        for (; next < own_count && count < CHUNK_BLOCKS; next++) {
            blocks[count] = work->who->first_block + own_blocks[next];
            count += !work->is_left_out || !work->is_left_out[blocks[count]];
        }
        error_reading readings[CHUNK_BLOCKS];
        memset(readings, 0, count * sizeof *readings);
        meter_measure_frame(work->meter, work->frame, blocks, count, readings);
        for (uint32_t i = 0; i < count; i++)
            reading_keep_worse(worst_for(work, work->meter->blocks[blocks[i]].group), readings[i]);
    }
}

static void visit(const block_search *work, const cluster *vertices, double most_error) {
    if (most_error < worst_for(work, work->who->first_group + vertices->group)->error)
        return;
    if (!vertices->parts[0]) {
        measure_blocks(work, vertices->blocks, vertices->block_count);
        return;
    }
    double bounds[] = {cluster_bound_error(&work->who->frame, vertices->parts[0]),
                       cluster_bound_error(&work->who->frame, vertices->parts[1])};
    /* The likelier part first, since what it finds may rule out the other. */
    int first = bounds[1] > bounds[0];
    visit(work, vertices->parts[first], bounds[first]);
    visit(work, vertices->parts[!first], bounds[!first]);
}

static void visit_frames(block_search *work, const segment_bytes *segment, uint32_t frame_count) {
    error_meter *meter = work->meter;
    for (work->frame = 0; work->frame < frame_count; work->frame++) {
        meter_pose(meter, segment, work->frame, meter->share);
        for (uint32_t i = 0; i < meter->subject_count; i++) {
            meter_subject *who = &meter->posed[i];
            const cluster_forest *forest = &meter->subjects[i].clusters;
            work->who = who;
            pose_error_set_source(&who->frame, who->meshes[work->frame]);
            pose_error_set_played(&who->frame, who->meshes[work->frame], who->pose);
            for (uint32_t socket = who->first_socket; socket < who->end_block; socket++)
                measure_blocks(work, &(uint32_t){socket - who->first_block}, 1);
            for (uint32_t k = 0; k < forest->root_count; k++)
                visit(work, forest->roots[k], cluster_bound_error(&who->frame, forest->roots[k]));
        }
    }
}

error_reading worst_block_find(error_meter *meter, const segment_bytes *segment,
                               uint32_t frame_count, error_reading to_beat) {
    visit_frames(&(block_search){.meter = meter, .worsts = &to_beat}, segment, frame_count);
    return to_beat;
}

void worst_block_per_group(error_meter *meter, const segment_bytes *segment,
                           const bool *is_left_out, error_reading *worsts) {
    visit_frames(&(block_search){.meter = meter, .is_left_out = is_left_out, .worsts = worsts},
                 segment, meter->frame_count);
}

static double extend_by_block(error_meter *meter, uint32_t block, uint32_t frame, double largest) {
    block_points spare;
    const float *coordinates = (const float *)meter_reference(meter, block, frame, &spare);
    for (uint32_t i = 0; i < MWF_LANES * 3; i++)
        largest = fabsf(coordinates[i]) > largest ? fabsf(coordinates[i]) : largest;
    return largest;
}

static double extend_by_cluster(error_meter *meter, const meter_subject *who, uint32_t frame,
                                const cluster *vertices, double largest) {
    if (cluster_bound_coordinate(&who->frame, vertices) <= largest)
        return largest;
    for (uint32_t i = 0; i < (vertices->parts[0] ? 2 : vertices->block_count); i++)
        largest =
            vertices->parts[0]
                ? extend_by_cluster(meter, who, frame, vertices->parts[i], largest)
                : extend_by_block(meter, who->first_block + vertices->blocks[i], frame, largest);
    return largest;
}

double largest_source_coordinate(error_meter *meter) {
    /* The first probes are needed anyway, and they leave little for the clusters to add. */
    double largest = 0;
    for (uint32_t block = 0; block < meter->block_count; block++)
        for (uint32_t frame = 0; meter->blocks[block].is_first_probe && frame < meter->frame_count;
             frame++)
            largest = extend_by_block(meter, block, frame, largest);
    for (uint32_t i = 0; i < meter->subject_count; i++)
        for (uint32_t frame = 0; frame < meter->frame_count; frame++) {
            meter_subject *who = &meter->posed[i];
            const cluster_forest *forest = &meter->subjects[i].clusters;
            pose_error_set_source(&who->frame, who->meshes[frame]);
            for (uint32_t k = 0; k < forest->root_count; k++)
                largest = extend_by_cluster(meter, who, frame, forest->roots[k], largest);
        }
    return largest;
}
