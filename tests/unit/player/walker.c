#include "tests/unit/player/walker.h"

#include "tools/scene/tidy/tidy.h"

#define FRAMES_PER_SECOND 60
#define NODE_COUNT (THIGH + 2 * LEG_NODES)
#define HIP_HEIGHT 0.85
#define HIP_WIDTH 0.12
#define BONE_LENGTH 0.48
#define LIFT 0.12

const gait gaits[GAIT_COUNT] = {[IDLE] = {"idle", 0, 0, 0, 3, 1, 0, 1, 0, 0},
                                [WALK] = {"walk", 0, 1.2, 0, 1, 0.6, 0.25, 1, 0, 0.02},
                                [RUN] = {"run", 0, 2.8, 0, 0.6, 0.3, 0.75, 2, 0, 0},
                                [BACK] = {"back", 0, -0.9, 0, 1.2, 0.65, 0.125, 1, 0, 0},
                                [SIDE] = {"side", 0.8, 0, 0, 0.8, 0.55, 0.5, 1, 0, 0},
                                [VEER] = {"veer", 0, 1.2, 0.8, 1, 0.6, 0.4, 1, 0, 0},
                                [SKID] = {"skid", 0, 1.6, 0, 0.9, 0.5, 1 / 3.0, 1, 0.05, 0}};

static const vec3d X = {{1, 0, 0}};
static const vec3d Y = {{0, 1, 0}};

static transform rigid(vec3d place, quatd rotation) {
    return (transform){place, rotation, vec3d_make(1, 1, 1)};
}

static transform path_at(const gait *of, double seconds) {
    double yaw = of->yaw * seconds;
    vec3d place = of->yaw != 0 ? vec3d_scale(vec3d_make(1 - cos(yaw), 0, sin(yaw)), of->z / of->yaw)
                               : vec3d_make(of->x * seconds, 0, of->z * seconds);
    return rigid(place, quatd_from_axis_angle(Y, yaw));
}

static vec3d beside(transform body, int side, double height) {
    vec3d offset = vec3d_make(side ? -HIP_WIDTH : HIP_WIDTH, height, 0);
    return vec3d_add(body.translation, quatd_rotate(body.rotation, offset));
}

/* A footprint lies under the hip as that is in the middle of the stance. */
static transform foot_at(const gait *of, int side, double seconds) {
    double start = of->shift + side / 2.0;
    double step = floor(seconds / of->cycle_seconds - start);
    double phase = seconds / of->cycle_seconds - start - step;
    transform from = path_at(of, (start + step + of->duty / 2) * of->cycle_seconds);
    transform to = path_at(of, (start + step + 1 + of->duty / 2) * of->cycle_seconds);
    double swing = phase > of->duty ? (phase - of->duty) / (1 - of->duty) : 0;
    double share = swing * swing * (3 - 2 * swing);
    vec3d place = vec3d_add_scaled(vec3d_scale(beside(from, side, ANKLE_HEIGHT), 1 - share),
                                   beside(to, side, ANKLE_HEIGHT), share);
    place.y += LIFT * sin(PI * swing);
    place.z += swing > 0 ? 0 : of->skid * pow(sin(PI * phase / of->duty), 2);
    return rigid(place, quatd_slerp(from.rotation, to.rotation, share));
}

/* A bone hangs down its own y. */
static void pose_leg(transform body, int side, transform foot, transform *worlds) {
    vec3d hip = beside(body, side, HIP_HEIGHT);
    vec3d way = quatd_rotate(quatd_conjugate(body.rotation), vec3d_subtract(foot.translation, hip));
    double bend = acos(vec3d_length(way) / (2 * BONE_LENGTH));
    require(isfinite(bend), "the walker's leg cannot reach");
    double pitch = atan2(-way.z, hypot(way.x, way.y));
    quatd plane = quatd_multiply(body.rotation,
                                 quatd_from_axis_angle(vec3d_make(0, 0, 1), atan2(way.x, -way.y)));
    quatd thigh = quatd_multiply(plane, quatd_from_axis_angle(X, pitch - bend));
    worlds[THIGH] = rigid(hip, thigh);
    worlds[SHIN] = rigid(vec3d_add_scaled(hip, quatd_rotate(thigh, Y), -BONE_LENGTH),
                         quatd_multiply(plane, quatd_from_axis_angle(X, pitch + bend)));
    worlds[FOOT] = foot;
}

static void pose_at(const gait *of, const walker_options *options, double seconds, affine *worlds) {
    transform places[NODE_COUNT];
    transform body = path_at(of, seconds);
    double sway = sin(4 * PI * seconds / of->cycle_seconds);
    body.translation.z += of->surge * sway;
    places[ROOT] = body;
    places[PELVIS] = body;
    places[PELVIS].translation.y = HIP_HEIGHT;
    if (of->duty == 1)
        places[PELVIS].rotation = quatd_from_axis_angle(Y, 0.1 * sway);
    for (int side = 0; side < 2; side++)
        pose_leg(body, side, foot_at(of, side, seconds), places + (size_t)side * LEG_NODES);
    transform path = path_at(of, options->is_in_place ? seconds : 0);
    affine ahead = affine_from_transform(&path);
    affine back;
    affine_invert(&ahead, &back);
    for (uint32_t node = 0; node < NODE_COUNT; node++) {
        if (options->is_mirrored && node != ROOT)
            places[node].scale = vec3d_make(-0.01, 0.01, 0.01);
        affine world = affine_from_transform(&places[node]);
        worlds[node] = affine_multiply(&back, &world);
    }
}

static transform local_of(const scene *source, const affine *worlds, uint32_t node) {
    affine above = AFFINE_IDENTITY;
    if (node != ROOT)
        affine_invert(&worlds[source->nodes[node].parent], &above);
    affine local = affine_multiply(&above, &worlds[node]);
    return affine_to_transform(&local);
}

static void add_box(scene *source, uint32_t node, const affine *world, box bounds) {
    static const uint32_t corners[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    arena *memory = &source->memory;
    scene_mesh *mesh = ARENA_PUSH(memory, source->meshes, source->mesh_count);
    *mesh = (scene_mesh){.name = arena_format(memory, "box%u", source->mesh_count),
                         .node = node,
                         .point_count = 8,
                         .points = ARENA_NEW(memory, vec3d, 8),
                         .triangle_count = 12,
                         .corner_points = arena_copy(memory, corners, 36, sizeof *corners)};
    affine_invert(world, &mesh->geometry_to_node);
    for (int i = 0; i < 8; i++)
        mesh->points[i] = vec3d_add(box_corner(&bounds, i), affine_column(world, 3));
}

static void add_body(scene *source, const walker_options *options) {
    affine worlds[NODE_COUNT];
    pose_at(&gaits[IDLE], options, 0, worlds);
    for (uint32_t node = 0; node < NODE_COUNT; node++) {
        uint32_t part = node < THIGH ? node : THIGH + (node - THIGH) % LEG_NODES;
        scene_node *added = ARENA_PUSH(&source->memory, source->nodes, source->node_count);
        added->name = arena_format(&source->memory, "n%u", node);
        added->parent = part == ROOT                              ? SCENE_NONE
                        : part == THIGH                           ? PELVIS
                        : part == FOOT && options->has_loose_feet ? ROOT
                                                                  : node - 1;
        added->rest = local_of(source, worlds, node);
        box bounds = {vec3d_make(-0.05, -0.3, -0.05), vec3d_make(0.05, 0, 0.05)};
        if (part == FOOT)
            bounds = (box){vec3d_make(-0.05, -ANKLE_HEIGHT, -0.06), vec3d_make(0.05, 0, 0.18)};
        if (part == PELVIS)
            bounds = (box){vec3d_make(-0.2, options->has_hem ? -HIP_HEIGHT - 0.03 : 0, -0.1),
                           vec3d_make(0.2, 0.9, 0.1)};
        if (part != ROOT)
            add_box(source, node, &worlds[node], bounds);
    }
}

static void add_clip(scene *source, const gait *of, const walker_options *options) {
    arena *memory = &source->memory;
    scene_clip *clip = ARENA_PUSH(memory, source->clips, source->clip_count);
    *clip = (scene_clip){.name = of->name,
                         .frames_per_second = FRAMES_PER_SECOND,
                         .duration_seconds = of->cycle_seconds * of->cycle_count,
                         .track_count = NODE_COUNT,
                         .tracks = ARENA_NEW(memory, scene_track, NODE_COUNT)};
    uint32_t count = (uint32_t)scene_frame_count(clip->duration_seconds, FRAMES_PER_SECOND);
    clip->frame_count = count;
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        clip->tracks[node] = (scene_track){node, count, ARENA_NEW(memory, transform, count), NULL};
    for (uint32_t frame = 0; frame < count; frame++) {
        affine worlds[NODE_COUNT];
        pose_at(of, options, scene_frame_seconds(clip, frame), worlds);
        for (uint32_t node = 0; node < NODE_COUNT; node++)
            clip->tracks[node].samples[frame] = local_of(source, worlds, node);
    }
}

rig *walker_draft(walker_options options) {
    rig *made = rig_draft(&(rig_options){.joint_count = 2, .point_count = 3});
    made->source = scene_create(made->source.memory);
    add_body(&made->source, &options);
    for (uint32_t i = 0; i < GAIT_COUNT; i++)
        add_clip(&made->source, &gaits[i], &options);
    scene_tidy(&made->source, &made->log);
    return made;
}

const char *walker_recipe(rig *made, walker_options options) {
    arena *memory = &made->source.memory;
    const char *clips = "'idle': {}";
    for (const gait *of = gaits + 1; of < gaits + GAIT_COUNT; of++) {
        const char *steps = "";
        for (uint32_t i = 0; i < 2 * of->cycle_count; i++)
            steps =
                arena_format(memory, "%s%s{'frame': %ld, 'payload': '%s'}", steps, i ? ", " : "",
                             lround(fmod(of->shift + i / 2.0, of->cycle_count) * of->cycle_seconds *
                                    FRAMES_PER_SECOND),
                             i % 2 ? "right" : "left");
        clips = arena_format(memory, "%s, '%s': {'root_motion': %s, 'events': {'step': [%s]}}",
                             clips, of->name, options.is_in_place ? "false" : "true", steps);
    }
    return arena_format(memory, "{'tolerance': '0.3mm', 'root_joint': 'n0', 'clips': {%s}, %s}",
                        clips, options.recipe);
}

rig *walker_create(walker_options options) {
    rig *made = walker_draft(options);
    apply_recipe(made, walker_recipe(made, options));
    rig_bake(made);
    return made;
}

uint32_t walker_joint(const mw_asset *asset, uint32_t node) {
    return mw_asset_find_joint(asset, (char[]){'n', (char)('0' + node), 0});
}
