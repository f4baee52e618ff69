#include "tools/import/sampling/markers.h"

#include "tools/scene/evaluate.h"

/* Shares of the rig's diagonal: how far a shell is from its joint, and how far a morph that has no
 * shape here is taken to move a vertex. Both are on the large side of a human's. */
#define SHELL_SHARE 0.1
#define MORPH_SHARE 0.05
/* A curve's whole range counts as this share, so by default it is followed to 0.5% of that. */
#define CURVE_SHARE 0.01

static vec3d corner_direction(int corner) {
    return box_corner(&(box){{{-1, -1, -1}}, {{1, 1, 1}}}, corner);
}

static void mark(markers *set, vec3d point) {
    for (int i = 0; i < MARKER_COUNT; i++)
        if (!set->is_marked ||
            vec3d_dot(vec3d_subtract(point, set->points[i]), corner_direction(i)) > 0)
            set->points[i] = point;
    set->is_marked = true;
}

static scene_binding heaviest_binding(const scene_mesh *mesh, uint32_t point) {
    scene_binding binding = {mesh->node, mesh->geometry_to_node};
    const uint32_t *first = mesh->first_influence;
    double most = 0;
    for (uint32_t i = first ? first[point] : 0; first && i < first[point + 1]; i++)
        if (mesh->influences[i].weight > most) {
            most = mesh->influences[i].weight;
            binding = mesh->bindings[mesh->influences[i].binding];
        }
    return binding;
}

static void measure_shapes(const scene_mesh *mesh, const affine *worlds, double *longest_deltas) {
    for (const scene_shape *shape = mesh->shapes; shape < mesh->shapes + mesh->shape_count; shape++)
        for (uint32_t i = 0; i < shape->point_count; i++) {
            scene_binding binding = heaviest_binding(mesh, shape->points[i]);
            vec3d delta = affine_direction(&binding.inverse_bind, shape->position_deltas[i]);
            double length = vec3d_length(affine_direction(&worlds[binding.node], delta));
            longest_deltas[shape->morph] =
                fmax(longest_deltas[shape->morph], length / fabs(shape->full_weight));
        }
}

skin_markers markers_find_on_skin(const scene *source, arena *memory) {
    skin_markers skin = {ARENA_NEW(memory, markers, source->node_count),
                         ARENA_NEW(memory, double, source->morph_count), 0};
    arena scratch = arena_beside(memory);
    scene_pose rest = scene_pose_create(source, &scratch);
    box bounds = BOX_EMPTY;
    for (uint32_t index = 0; index < source->mesh_count; index++) {
        const scene_mesh *mesh = &source->meshes[index];
        for (uint32_t i = 0; i < mesh->point_count; i++) {
            scene_binding binding = heaviest_binding(mesh, i);
            vec3d local = affine_point(&binding.inverse_bind, mesh->points[i]);
            mark(&skin.of_nodes[binding.node], local);
            box_include(&bounds, affine_point(&rest.worlds[binding.node], local));
        }
        if (mesh->shape_count)
            measure_shapes(mesh, rest.worlds, skin.longest_deltas);
    }
    skin.diagonal = bounds.min.x <= bounds.max.x ? box_diagonal(&bounds) : 0;
    arena_free(&scratch);
    return skin;
}

/* Every node of the scene, while one clip is being marked. */
typedef struct whole_rig {
    const scene *source;
    scene_pose start;
    bool *moves;    /* by a track of its own */
    bool *is_moved; /* by that, or by a node above it */
    markers *of_nodes;
} whole_rig;

static whole_rig pose_at_start(const scene *source, const source_clip *clip, arena *scratch) {
    whole_rig rig = {.source = source,
                     .start = scene_pose_create(source, scratch),
                     .moves = ARENA_NEW(scratch, bool, source->node_count),
                     .is_moved = ARENA_NEW(scratch, bool, source->node_count)};
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const source_track *track = &clip->tracks[i];
        if (track->kind == SOURCE_NODE) {
            rig.start.locals[track->target] = source_track_at(track, 0);
            rig.moves[track->target] = track->moves;
        }
    }
    scene_pose_update(&rig.start);
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint32_t parent = source->nodes[i].parent;
        rig.is_moved[i] = rig.moves[i] || (parent != SCENE_NONE && rig.is_moved[parent]);
    }
    return rig;
}

static double diagonal_of_moved_joints(const whole_rig *rig) {
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < rig->source->node_count; i++)
        if (rig->is_moved[i])
            box_include(&bounds, affine_column(&rig->start.worlds[i], 3));
    return bounds.min.x <= bounds.max.x ? box_diagonal(&bounds) : 0;
}

/* With a skin, only a node that hangs from a skinned one gets a shell: it may be a socket, whereas
 * a camera or a rig's control shows nowhere. */
static void add_shells(whole_rig *rig, const skin_markers *skin, double radius) {
    for (uint32_t i = 0; i < rig->source->node_count; i++) {
        uint32_t parent = rig->source->nodes[i].parent;
        bool is_wanted = skin->diagonal == 0 || (rig->moves[i] && parent != SCENE_NONE &&
                                                 skin->of_nodes[parent].is_marked);
        if (!is_wanted || skin->of_nodes[i].is_marked)
            continue;
        double scale = affine_stretch(&rig->start.worlds[i]);
        double length = radius / (scale > 1e-9 ? scale : 1) / sqrt(3);
        for (int corner = 0; corner < MARKER_COUNT; corner++)
            mark(&rig->of_nodes[i], vec3d_scale(corner_direction(corner), length));
    }
}

/* Gives each kept node's place in the skeleton. */
static uint32_t *keep_moving_nodes(whole_rig *whole, marked_rig *rig, arena *memory) {
    const scene *source = whole->source;
    bool *is_kept = whole->moves;
    for (uint32_t i = source->node_count; i-- > 0;) {
        uint32_t parent = source->nodes[i].parent;
        if (parent == SCENE_NONE)
            continue;
        is_kept[parent] |= is_kept[i];
        affine local = affine_from_transform(&whole->start.locals[i]);
        for (int k = 0; !is_kept[i] && whole->of_nodes[i].is_marked && k < MARKER_COUNT; k++)
            mark(&whole->of_nodes[parent], affine_point(&local, whole->of_nodes[i].points[k]));
    }
    uint32_t *places = ARENA_NEW(memory, uint32_t, source->node_count);
    uint32_t marked_count = 0;
    for (uint32_t i = 0; i < source->node_count; i++) {
        if (!is_kept[i])
            continue;
        scene_node node = source->nodes[i];
        node.parent = node.parent == SCENE_NONE ? SCENE_NONE : places[node.parent];
        node.rest = whole->start.locals[i];
        places[i] = rig->skeleton.node_count;
        *ARENA_PUSH(memory, rig->skeleton.nodes, rig->skeleton.node_count) = node;
        *ARENA_PUSH(memory, rig->of_nodes, marked_count) = whole->of_nodes[i];
    }
    return places;
}

static double length_of_curve(const source_track *track, const scene_clip *timeline,
                              double diagonal) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (uint32_t i = 0; i < timeline->frame_count + track->key_count; i++) {
        double seconds = i < track->key_count
                             ? fmin(fmax(track->key_seconds[i], 0), timeline->duration_seconds)
                             : scene_frame_seconds(timeline, i - track->key_count);
        double value = source_track_at(track, seconds).translation.x;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    return CURVE_SHARE * diagonal / (most > least ? most - least : 1);
}

marked_rig markers_mark_clip(const scene *source, const skin_markers *skin, const source_clip *clip,
                             double usual_diagonal, arena *memory) {
    arena scratch = arena_beside(memory);
    whole_rig whole = pose_at_start(source, clip, &scratch);
    whole.of_nodes = arena_copy(&scratch, skin->of_nodes, source->node_count, sizeof(markers));
    double diagonal = skin->diagonal > 0 ? skin->diagonal : diagonal_of_moved_joints(&whole);
    marked_rig rig = {.skeleton = scene_create(arena_beside(memory)),
                      .places = ARENA_NEW(memory, uint32_t, clip->track_count),
                      .lengths = ARENA_NEW(memory, double, clip->track_count),
                      .diagonal = diagonal > 0 ? diagonal : usual_diagonal};
    add_shells(&whole, skin, diagonal > 0 ? SHELL_SHARE * diagonal : usual_diagonal);
    const uint32_t *places = keep_moving_nodes(&whole, &rig, memory);
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const source_track *track = &clip->tracks[i];
        if (track->kind == SOURCE_NODE)
            rig.places[i] = places[track->target];
        else if (track->kind == SOURCE_CURVE)
            rig.lengths[i] = length_of_curve(track, &clip->timeline, rig.diagonal);
        else
            rig.lengths[i] = skin->diagonal > 0 ? skin->longest_deltas[track->target]
                                                : MORPH_SHARE * rig.diagonal;
    }
    arena_free(&scratch);
    return rig;
}
