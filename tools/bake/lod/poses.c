#include "tools/bake/lod/poses.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* About 100 degrees from the rest pose, about any axis, for all joints at once. A wider range keeps
 * more triangles at the joints, and records a larger error. */
#define JOINT_RANGE_RADIANS 1.8
#define MORPH_TURNS 8u /* each morph is applied in one of this many random poses */

static double *find_ranges(const model *baked, arena *memory) {
    const scene *source = baked->source;
    double *ranges = ARENA_NEW(memory, double, source->node_count);
    for (uint32_t i = 0; i < baked->bound.binding_count; i++)
        ranges[baked->bound.bindings[i].node] = JOINT_RANGE_RADIANS;
    /* A level's own node is no joint: it moves with the other levels'. */
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if (source->meshes[i].absent_lods)
            ranges[source->meshes[i].node] = 0;
    return ranges;
}

lod_poses lod_poses_create(const model *baked, uint32_t random_count, uint32_t frame_count,
                           arena *memory) {
    const scene *source = baked->source;
    lod_poses poses = {.baked = baked,
                       .random_count = random_count,
                       .ranges = find_ranges(baked, memory),
                       .pose = scene_pose_create(source, memory),
                       .palette = ARENA_NEW(memory, affine, baked->bound.binding_count),
                       .first_points = ARENA_NEW(memory, uint32_t, source->mesh_count)};
    poses.frames = lod_choose_frames(source, frame_count, &poses.count, memory);
    poses.count += 1 + random_count;
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        poses.first_points[i] = poses.point_count;
        poses.point_count += source->meshes[i].point_count;
    }
    poses.points = ARENA_NEW(memory, vec3d, poses.point_count);
    return poses;
}

/* By name, so that levels with their own copies of a joint or a morph move alike. */
static uint64_t hash_name(const char *name, uint64_t seed) {
    return XXH64(name, strlen(name), seed);
}

/* From 0 to 1, by one of the four quarters of `bits`. */
static double share_of(uint64_t bits, int quarter) {
    return (double)(bits >> 16 * quarter & 0xFFFF) / 0xFFFF;
}

static void set_random(lod_poses *poses, uint32_t index) {
    const scene *source = poses->baked->source;
    scene_pose_set_frame(&poses->pose, NULL, 0);
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint64_t bits = hash_name(source->nodes[i].name, index);
        vec3d axis =
            vec3d_make(share_of(bits, 0) - 0.5, share_of(bits, 1) - 0.5, share_of(bits, 2) - 0.5);
        quatd turn =
            quatd_from_axis_angle(vec3d_normalize(axis), poses->ranges[i] * share_of(bits, 3));
        poses->pose.locals[i].rotation = quatd_multiply(source->nodes[i].rest.rotation, turn);
    }
    for (uint32_t i = 0; i < source->morph_count; i++)
        if (hash_name(source->morphs[i].name, index / MORPH_TURNS) % MORPH_TURNS ==
            index % MORPH_TURNS)
            poses->pose.morph_weights[i] = 1;
    scene_pose_update(&poses->pose);
}

void lod_poses_set(lod_poses *poses, uint32_t index) {
    if (index == 0) {
        scene_pose_set_frame(&poses->pose, NULL, 0);
    } else if (index <= poses->random_count) {
        set_random(poses, index - 1);
    } else {
        clip_frame chosen = poses->frames[index - 1 - poses->random_count];
        scene_pose_set_frame(&poses->pose, chosen.clip, chosen.frame);
    }
    mesh_pose_palette(&poses->baked->bound, &poses->pose, poses->palette);
}

void lod_poses_skin(lod_poses *poses) {
    const scene *source = poses->baked->source;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        scene_skin_points(&poses->pose, &source->meshes[i], poses->points + poses->first_points[i]);
}

vec3d lod_poses_fold_shift(const lod_poses *poses, point_origin origin,
                           const uint32_t *binding_map) {
    const point_weights *point = &poses->baked->weights.points[origin.mesh][origin.point];
    vec3d unposed = poses->baked->grid.points[origin.mesh][origin.point].position;
    vec3d shift = {{0, 0, 0}};
    for (uint32_t i = 0; i < point->influence_count; i++) {
        uint32_t binding = point->influences[i].binding;
        if (binding_map[binding] == binding)
            continue;
        vec3d gap = vec3d_subtract(affine_point(&poses->palette[binding_map[binding]], unposed),
                                   affine_point(&poses->palette[binding], unposed));
        shift = vec3d_add_scaled(shift, gap, point->influences[i].weight);
    }
    return shift;
}
