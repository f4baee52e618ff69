/* The random scene behind a rig. */
#include "tests/support/rig.h"

#include "tests/support/test.h"
#include "tools/system/program_heap.h"

#define FRAMES_PER_SECOND 30.0

typedef struct builder {
    rig_options options;
    scene *source;
    arena *memory;
    uint64_t seed;
} builder;

/* Starts the random numbers for one thing, so that it is the same whatever else is asked for. */
static void reseed(builder *b, char kind, uint32_t group, uint32_t index) {
    const uint64_t parts[] = {(uint64_t)kind, group, index};
    b->seed = b->options.seed;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        b->seed = (b->seed + parts[i]) * UINT64_C(0x9E3779B97F4A7C15);
        b->seed ^= b->seed >> 29;
    }
}

static double between(builder *b, double low, double high) {
    return low + (high - low) * test_random(&b->seed);
}

static uint32_t below(builder *b, uint32_t end) {
    return (uint32_t)between(b, 0, end);
}

static vec3d random_vector(builder *b, double extent) {
    vec3d result;
    for (int i = 0; i < 3; i++)
        result.at[i] = between(b, -extent, extent);
    return result;
}

static vec3d random_axis(builder *b) {
    return vec3d_normalize(random_vector(b, 1));
}

static quatd random_turn(builder *b, double most_radians) {
    vec3d axis = random_axis(b);
    return quatd_from_axis_angle(axis, between(b, -most_radians, most_radians));
}

/* How far each axis of a scale strays from 1. */
static vec3d random_stretch(builder *b) {
    vec3d stretch = random_vector(b, b->options.scale == RIG_UNSCALED ? 0 : 0.15);
    if (b->options.scale != RIG_NON_UNIFORM)
        stretch.y = stretch.z = stretch.x;
    return stretch;
}

/* The first joints form a chain of the full depth. */
static void add_joints(builder *b) {
    uint32_t *depths = ARENA_NEW(b->memory, uint32_t, b->options.joint_count);
    for (uint32_t i = 0; i < b->options.joint_count; i++) {
        reseed(b, 'j', 0, i);
        scene_node *node = ARENA_PUSH(b->memory, b->source->nodes, b->source->node_count);
        node->name = arena_format(b->memory, "joint%u", i);
        node->parent = i < b->options.depth ? i - 1 : below(b, i);
        while (i && depths[node->parent] >= b->options.depth)
            node->parent = b->source->nodes[node->parent].parent;
        depths[i] = i ? depths[node->parent] + 1 : 1;
        node->rest.translation = random_vector(b, 0.1);
        node->rest.translation.y += 1.5 / b->options.depth;
        node->rest.rotation = random_turn(b, 1);
        node->rest.scale = vec3d_add(vec3d_make(1, 1, 1), random_stretch(b));
        if (b->options.mixed_inheritance)
            node->inheritance = (scene_inheritance)below(b, 3);
    }
}

static void add_materials(builder *b) {
    static const uint8_t image[] = "\x89PNG and then no picture";
    *ARENA_PUSH(b->memory, b->source->textures, b->source->texture_count) =
        (scene_texture){.path = "maps/skin.png"};
    *ARENA_PUSH(b->memory, b->source->textures, b->source->texture_count) =
        (scene_texture){"cloth.png", image, sizeof image};
    for (uint32_t i = 0; i < 2; i++) {
        scene_material *material =
            ARENA_PUSH(b->memory, b->source->materials, b->source->material_count);
        *material = scene_material_create(i ? "cloth" : "skin");
        memcpy(material->base_color, (double[]){0.25, 0.5, i * 0.75}, sizeof(double[3]));
        material->alpha_mode = i ? SCENE_ALPHA_MASK : SCENE_ALPHA_OPAQUE;
        material->is_double_sided = i;
        material->alpha_cutoff = 0.25;
        material->roughness = 0.5;
        material->textures[i] = i;
        material->uses[i].wraps[i] = i ? SCENE_WRAP_MIRROR : SCENE_WRAP_CLAMP;
    }
}

/* The bind pose is near the rest pose, and differs from mesh to mesh. */
static void add_bindings(builder *b, scene_mesh *mesh, uint32_t index) {
    scene_pose rest = scene_pose_create(b->source, b->memory);
    reseed(b, 'b', b->options.shared_points ? 0 : index, 0);
    for (uint32_t i = 0; i < b->options.joint_count; i++) {
        transform shift = TRANSFORM_IDENTITY;
        shift.translation = random_vector(b, 0.02);
        shift.rotation = random_turn(b, 0.1);
        affine nudge = affine_from_transform(&shift);
        affine bound = affine_multiply(&rest.worlds[i], &nudge);
        scene_binding *binding = ARENA_PUSH(b->memory, mesh->bindings, mesh->binding_count);
        binding->node = i;
        assert_true(affine_invert(&bound, &binding->inverse_bind));
    }
}

static void add_weights(builder *b, scene_mesh *mesh, uint32_t point) {
    uint32_t joint_count = b->options.joint_count;
    uint32_t count = 1 + below(b, b->options.influence_count);
    uint32_t joint = (uint32_t)((uint64_t)point * joint_count / mesh->point_count) + below(b, 3);
    uint32_t first = mesh->first_influence[point];
    for (uint32_t i = 0; i < count; i++)
        mesh->influences[first + i] =
            (scene_influence){(joint + i) % joint_count, between(b, 0.1, 1)};
    mesh->first_influence[point + 1] = first + count;
    if (mesh->dual_quaternion_shares)
        mesh->dual_quaternion_shares[point] = fmin(fmax(between(b, -1, 2), 0), 1);
}

/* Rows of `width` points, rolled into an open tube. */
static void add_points(builder *b, scene_mesh *mesh, uint32_t index, uint32_t width) {
    size_t count = mesh->point_count;
    mesh->points = ARENA_NEW(b->memory, vec3d, count);
    mesh->first_influence = ARENA_NEW(b->memory, uint32_t, count + 1);
    mesh->influences = ARENA_NEW(b->memory, scene_influence, count * b->options.influence_count);
    if (b->options.dual_quaternions)
        mesh->dual_quaternion_shares = ARENA_NEW(b->memory, double, count);
    for (uint32_t i = 0; i < count; i++) {
        reseed(b, 'p', b->options.shared_points && i % 3 == 0 ? 0 : index, i);
        uint32_t row = i / width;
        double radians = 2 * PI * (i % width) / width;
        vec3d place = vec3d_make(0.3 * cos(radians), 2.0 * row / width, 0.3 * sin(radians));
        mesh->points[i] = vec3d_add(place, random_vector(b, 0.3 / width));
        add_weights(b, mesh, i);
    }
}

static void add_triangle(scene_mesh *mesh, uint32_t first, uint32_t second, uint32_t third) {
    uint32_t *corners = &mesh->corner_points[3 * mesh->triangle_count];
    corners[0] = first;
    corners[1] = second;
    corners[2] = third;
    mesh->triangle_materials[mesh->triangle_count++] = second > mesh->point_count / 2;
}

static void add_triangles(builder *b, scene_mesh *mesh, uint32_t width) {
    mesh->corner_points = ARENA_NEW(b->memory, uint32_t, (size_t)mesh->point_count * 6);
    mesh->triangle_materials = ARENA_NEW(b->memory, uint32_t, (size_t)mesh->point_count * 2);
    for (uint32_t i = width; i < mesh->point_count; i++) {
        if (i % width + 1 < width)
            add_triangle(mesh, i - width, i, i - width + 1);
        if (i % width > 0)
            add_triangle(mesh, i - width, i - 1, i);
    }
}

static void fill_randomly(builder *b, float *values, int count, double low, double high) {
    for (int i = 0; i < count; i++)
        values[i] = (float)between(b, low, high);
}

/* Corners with the same `twin` shade alike. */
static void shade_corner(builder *b, scene_mesh *mesh, uint32_t index, uint32_t corner,
                         uint32_t twin) {
    reseed(b, 'c', index, twin);
    vec3d point = mesh->points[mesh->corner_points[corner]];
    vec3d normal = vec3d_add(vec3d_make(point.x, 0, point.z), random_vector(b, 0.1));
    for (int i = 0; i < 3; i++)
        mesh->normals[corner][i] = (float)normal.at[i];
    for (int i = 0; i < 4; i++)
        mesh->colors[0][corner][i] = (float)((i < 3 ? twin >> 8 * i : index) & 0xFF) / 255;
    for (uint32_t set = 1; set < mesh->color_set_count; set++)
        fill_randomly(b, mesh->colors[set][corner], 4, 0, 1);
    for (uint32_t set = 0; set < mesh->uv_set_count; set++)
        fill_randomly(b, mesh->uvs[set][corner], 2, 0, b->options.huge_uvs ? 5000 : 1);
    if (mesh->tangents) {
        fill_randomly(b, mesh->tangents[corner], 3, -1, 1);
        mesh->tangents[corner][3] = below(b, 2) ? 1 : -1;
    }
}

/* Every fifth point lies on a seam, and shades in two ways. */
static void add_corners(builder *b, scene_mesh *mesh, uint32_t index) {
    size_t count = (size_t)mesh->triangle_count * 3;
    mesh->uv_set_count = b->options.uv_set_count;
    mesh->color_set_count = 1 + b->options.extra_color_sets;
    mesh->normals = arena_allocate(b->memory, count, sizeof *mesh->normals);
    if (mesh->uv_set_count)
        mesh->tangents = arena_allocate(b->memory, count, sizeof *mesh->tangents);
    for (uint32_t set = 0; set < mesh->uv_set_count; set++)
        mesh->uvs[set] = arena_allocate(b->memory, count, sizeof(float[2]));
    for (uint32_t set = 0; set < mesh->color_set_count; set++)
        mesh->colors[set] = arena_allocate(b->memory, count, sizeof(float[4]));
    uint32_t *twins = ARENA_NEW(b->memory, uint32_t, (size_t)mesh->point_count * 2); /* plus one */
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t point = mesh->corner_points[corner];
        uint32_t *twin = &twins[2 * point + (point % 5 == 0 && corner / 3 % 2)];
        if (!*twin)
            *twin = corner + 1;
        shade_corner(b, mesh, index, corner, *twin - 1);
    }
}

/* A shape moves half the points in one third of the mesh. */
static void add_shape(builder *b, scene_mesh *mesh, uint32_t morph, double full_weight) {
    scene_shape *shape = ARENA_PUSH(b->memory, mesh->shapes, mesh->shape_count);
    *shape = (scene_shape){.morph = morph,
                           .full_weight = full_weight,
                           .points = ARENA_NEW(b->memory, uint32_t, mesh->point_count),
                           .position_deltas = ARENA_NEW(b->memory, vec3d, mesh->point_count),
                           .normal_deltas = ARENA_NEW(b->memory, vec3d, mesh->point_count)};
    for (uint32_t i = 0; i < mesh->point_count; i += 2) {
        if (i * 3 / mesh->point_count != morph % 3)
            continue;
        shape->points[shape->point_count] = i;
        shape->position_deltas[shape->point_count] = random_vector(b, 0.08);
        shape->normal_deltas[shape->point_count++] = random_vector(b, 0.15);
    }
}

static void add_mesh(builder *b, uint32_t index) {
    scene_mesh *mesh = ARENA_PUSH(b->memory, b->source->meshes, b->source->mesh_count);
    *mesh = (scene_mesh){.name = arena_format(b->memory, "mesh%u", index),
                         .node = b->options.joint_count / 2,
                         .geometry_to_node = AFFINE_IDENTITY,
                         .point_count = b->options.point_count};
    uint32_t width = (uint32_t)ceil(sqrt(mesh->point_count));
    add_bindings(b, mesh, index);
    add_points(b, mesh, index, width);
    add_triangles(b, mesh, width);
    add_corners(b, mesh, index);
    reseed(b, 's', index, 0);
    for (uint32_t morph = 0; morph < b->options.morph_count; morph++) {
        add_shape(b, mesh, morph, 1);
        if (morph % 2)
            add_shape(b, mesh, morph, 0.4);
        if (morph % 4 == 3)
            add_shape(b, mesh, morph, -0.5);
    }
    if (b->options.rigid_mesh && index + 1 == b->options.mesh_count)
        mesh->first_influence = NULL;
}

/* A value from -1 to 1 on each frame. */
static double *random_curve(builder *b, const scene_clip *clip, rig_motion motion) {
    double *values = ARENA_NEW(b->memory, double, clip->frame_count);
    double start = between(b, 0, 2 * PI);
    double speed = between(b, 1, 6);
    if (b->options.loops && clip->frame_count > 1)
        speed = 2 * PI / clip->duration_seconds;
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        uint32_t shown = motion == RIG_STEPPED ? frame - frame % RIG_STEP_FRAMES : frame;
        values[frame] = 0.9 * sin(start + speed * scene_frame_seconds(clip, shown));
        values[frame] += motion == RIG_NOISY ? between(b, -0.1, 0.1) : 0;
    }
    if (b->options.loops)
        values[clip->frame_count - 1] = values[0];
    return values;
}

static uint8_t *holds_for(builder *b, const scene_clip *clip, rig_motion motion, uint8_t parts) {
    if (motion != RIG_STEPPED)
        return NULL;
    return memset(ARENA_NEW(b->memory, uint8_t, clip->frame_count), parts, clip->frame_count);
}

static void add_track(builder *b, scene_clip *clip, uint32_t node, rig_motion motion) {
    scene_track *track = ARENA_PUSH(b->memory, clip->tracks, clip->track_count);
    *track =
        (scene_track){node, clip->frame_count, ARENA_NEW(b->memory, transform, clip->frame_count),
                      holds_for(b, clip, motion,
                                SCENE_HOLD_TRANSLATION | SCENE_HOLD_ROTATION | SCENE_HOLD_SCALE)};
    const double *curve = random_curve(b, clip, motion);
    vec3d travel = random_vector(b, node % 3 == 0 ? 0.1 : 0);
    vec3d stretch = vec3d_multiply(random_stretch(b), b->source->nodes[node].rest.scale);
    vec3d axis = random_axis(b);
    double spin = between(b, 0.4, 0.9);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        bool repeats = b->options.loops && frame + 1 == clip->frame_count;
        double frames = repeats ? 0 : scene_frame_seconds(clip, frame) * FRAMES_PER_SECOND;
        double radians = motion == RIG_SPINNING ? spin * frames : 0.6 * curve[frame];
        transform *sample = &track->samples[frame];
        *sample = b->source->nodes[node].rest;
        sample->translation = vec3d_add_scaled(sample->translation, travel, curve[frame]);
        sample->scale = vec3d_add_scaled(sample->scale, stretch, curve[frame]);
        sample->rotation = quatd_multiply(sample->rotation, quatd_from_axis_angle(axis, radians));
        if (motion == RIG_SPINNING && below(b, 2))
            sample->rotation = quatd_scale(sample->rotation, -1);
    }
}

static void add_morph_track(builder *b, scene_clip *clip, uint32_t morph, rig_motion motion) {
    double *weights = random_curve(b, clip, motion);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        weights[frame] += 0.3;
    *ARENA_PUSH(b->memory, clip->morph_tracks, clip->morph_track_count) = (scene_morph_track){
        morph, clip->frame_count, weights, holds_for(b, clip, motion, SCENE_HOLD_WEIGHT)};
}

static void add_clip(builder *b, uint32_t index) {
    const rig_options *options = &b->options;
    scene_clip *clip = ARENA_PUSH(b->memory, b->source->clips, b->source->clip_count);
    double frames =
        options->frame_count > 1 ? options->frame_count - 2 + options->last_interval : 0;
    *clip = (scene_clip){.name = arena_format(b->memory, "clip%u", index),
                         .frames_per_second = FRAMES_PER_SECOND,
                         .duration_seconds = frames / FRAMES_PER_SECOND,
                         .frame_count = options->frame_count};
    for (uint32_t i = 0; i < options->joint_count + options->morph_count; i++) {
        reseed(b, 't', index, i);
        rig_motion motion =
            options->motion == RIG_MIXED ? (rig_motion)below(b, RIG_MOTION_COUNT) : options->motion;
        if (motion != RIG_MIXED && i < options->joint_count)
            add_track(b, clip, i, motion);
        else if (motion != RIG_MIXED)
            add_morph_track(b, clip, i - options->joint_count, motion);
    }
}

static void add_extras(builder *b) {
    scene *source = b->source;
    scene_mask *mask = ARENA_PUSH(b->memory, source->masks, source->mask_count);
    *mask = (scene_mask){"mask0", ARENA_NEW(b->memory, double, source->node_count),
                         ARENA_NEW(b->memory, double, source->morph_count)};
    for (uint32_t i = 0; i < source->node_count; i++)
        mask->node_weights[i] = i % 3 * 0.5;
    for (uint32_t i = 0; i < source->morph_count; i++)
        mask->morph_weights[i] = i % 2 * 0.25;
    for (scene_clip *clip = source->clips; clip < source->clips + source->clip_count; clip++) {
        scene_event events[] = {{"left", .time_seconds = 0},
                                {"right", .time_seconds = clip->duration_seconds / 2}};
        scene_curve *effort = ARENA_PUSH(b->memory, clip->curves, clip->curve_count);
        *effort = (scene_curve){"effort", clip->frame_count,
                                ARENA_NEW(b->memory, double, clip->frame_count), NULL};
        for (uint32_t frame = 0; frame < clip->frame_count; frame++)
            effort->samples[frame] = 1 + frame % 7;
        clip->event_count = COUNT_OF(events);
        clip->events = arena_copy(b->memory, events, COUNT_OF(events), sizeof *events);
        clip->root_samples = ARENA_NEW(b->memory, scene_root_sample, clip->frame_count);
        for (uint32_t frame = 0; frame < clip->frame_count; frame++)
            clip->root_samples[frame].translation.z = scene_frame_seconds(clip, frame);
    }
    source->clips[source->clip_count - 1].reference = &source->clips[0];
}

static uint32_t or_default(uint32_t value, uint32_t fallback) {
    return value ? value : fallback;
}

static rig_options with_defaults(rig_options options) {
    options.joint_count = or_default(options.joint_count, 16);
    options.depth = or_default(options.depth, 6);
    options.mesh_count = or_default(options.mesh_count, 1);
    options.point_count = or_default(options.point_count, 100);
    options.influence_count = or_default(options.influence_count, 4);
    options.clip_count = or_default(options.clip_count, 1);
    options.frame_count = or_default(options.frame_count, 20);
    options.last_interval = options.last_interval > 0 ? options.last_interval : 1;
    return options;
}

rig *rig_draft(const rig_options *options) {
    rig *made = calloc(1, sizeof *made);
    require(made, "out of memory");
    made->source = scene_create(program_arena());
    made->log = report_create(program_arena());
    made->bake = options->bake;
    builder b = {with_defaults(*options), &made->source, &made->source.memory, 0};
    add_joints(&b);
    add_materials(&b);
    for (uint32_t i = 0; i < options->morph_count; i++)
        *ARENA_PUSH(b.memory, b.source->morphs, b.source->morph_count) =
            (scene_morph){arena_format(b.memory, "morph%u", i), i == 2 ? 0.25 : 0};
    for (uint32_t i = 0; i < b.options.mesh_count; i++)
        add_mesh(&b, i);
    /* After the meshes are bound, so that the mirror reaches the skin. */
    if (options->scale == RIG_MIRRORED)
        b.source->nodes[0].rest.scale.y *= -1;
    for (uint32_t i = 0; i < b.options.clip_count; i++)
        add_clip(&b, i);
    if (options->extras)
        add_extras(&b);
    return made;
}
