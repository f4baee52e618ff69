#include "tools/retarget/symmetry.h"

#include "tools/scene/names.h"

#include <string.h>

/* In shares of the skeleton's size: how far a nameless node may lie from its twin's image, and the
 * known pairs on average. */
#define NEAR_IMAGE 0.02
#define MOST_LOPSIDED 0.06

typedef struct node_pair {
    uint32_t left;
    uint32_t right;
} node_pair;

typedef struct finder {
    const scene *model;
    uint32_t pair_count;
    node_pair *pairs; /* known by name, or from the body */
    arena *memory;
} finder;

static vec3d place_of(const affine *worlds, uint32_t node) {
    return affine_column(&worlds[node], 3);
}

static void pair_by_name(finder *work, const rig_tree *tree) {
    name_list names = NAME_LIST_OF(work->model->nodes, work->model->node_count, work->memory);
    for (uint32_t i = 0; i < work->model->node_count; i++) {
        const char *name = work->model->nodes[i].name;
        if (tree->nodes[i].name.side != BODY_LEFT || name_list_find(names, name).count != 1)
            continue;
        name_list twins = name_list_find(names, joint_name_other_side(name, work->memory));
        if (twins.count == 1)
            *ARENA_PUSH(work->memory, work->pairs, work->pair_count) =
                (node_pair){i, twins.entries[0].index};
    }
}

static void pair_by_body(finder *work, const body_map *body) {
    for (const body_chain *left = body->chains; left != END_OF(body->chains, body->chain_count);
         left++)
        for (const body_chain *right = body->chains;
             left->side == BODY_LEFT && right != END_OF(body->chains, body->chain_count); right++)
            if (right->node_count == left->node_count &&
                strcmp(right->name, joint_name_other_side(left->name, work->memory)) == 0)
                for (uint32_t i = 0; i < left->node_count; i++)
                    *ARENA_PUSH(work->memory, work->pairs, work->pair_count) =
                        (node_pair){left->nodes[i], right->nodes[i]};
}

/* ---- The symmetric pose ---- */

typedef struct mirror_plane {
    vec3d normal;
    vec3d point;
    double size;     /* of the skeleton */
    double lopsided; /* how far the pairs are from each other's images, as a share of that */
} mirror_plane;

static vec3d reflect(const mirror_plane *plane, vec3d place) {
    return vec3d_add_scaled(place, plane->normal,
                            -2 * vec3d_dot(vec3d_subtract(place, plane->point), plane->normal));
}

/* Nodes whose matrices are zero do not count. */
static mirror_plane fit_plane(const finder *work, const affine *worlds) {
    mirror_plane plane = {0};
    box bounds = BOX_EMPTY;
    node_pair *known = ARENA_NEW(work->memory, node_pair, work->pair_count);
    uint32_t count = 0;
    for (const node_pair *pair = work->pairs; pair != END_OF(work->pairs, work->pair_count); pair++)
        if (affine_determinant(&worlds[pair->left]) != 0 &&
            affine_determinant(&worlds[pair->right]) != 0)
            known[count++] = *pair;
    for (uint32_t i = 0; i < count; i++) {
        vec3d left = place_of(worlds, known[i].left);
        vec3d right = place_of(worlds, known[i].right);
        plane.normal = vec3d_add(plane.normal, vec3d_subtract(left, right));
        plane.point = vec3d_add_scaled(plane.point, vec3d_add(left, right), 0.5 / count);
        box_include(&bounds, left);
        box_include(&bounds, right);
    }
    plane.normal = vec3d_normalize(plane.normal);
    plane.size = box_diagonal(&bounds);
    plane.lopsided = vec3d_length(plane.normal) > 0 ? 0 : HUGE_VAL;
    for (uint32_t i = 0; i < count; i++)
        plane.lopsided += vec3d_distance(reflect(&plane, place_of(worlds, known[i].left)),
                                         place_of(worlds, known[i].right)) /
                          (plane.size * count);
    return plane;
}

/* Stands the bind pose on the plane `to`. How it leans in that plane does not matter. */
static void take_bind_pose(scene_pose *pose, const affine *binds, const mirror_plane *from,
                           const mirror_plane *to) {
    const scene *model = pose->source;
    transform placing = {.rotation = rotation_swing(from->normal, to->normal)};
    for (uint32_t i = 0; i < model->node_count; i++) {
        affine into_parent = AFFINE_IDENTITY;
        scene_pose_update_node(pose, i);
        if (affine_determinant(&binds[i]) == 0 ||
            (model->nodes[i].parent != SCENE_NONE &&
             !affine_invert(&pose->worlds[model->nodes[i].parent], &into_parent)))
            continue;
        if (placing.scale.x == 0) {
            double scale = affine_stretch(&pose->worlds[i]) / affine_stretch(&binds[i]);
            placing.scale = vec3d_make(scale, scale, scale);
            placing.translation =
                vec3d_add_scaled(to->point, quatd_rotate(placing.rotation, from->point), -scale);
        }
        affine placed = affine_from_transform(&placing);
        placed = affine_multiply(&placed, &binds[i]);
        affine local = affine_multiply(&into_parent, &placed);
        transform *own = &pose->locals[i];
        own->translation = affine_column(&local, 3);
        for (int axis = 0; axis < 3; axis++)
            for (int row = 0; own->scale.at[axis] < 0 && row < 3; row++)
                local.rows[row][axis] *= -1;
        own->rotation = rotation_of(&local);
        scene_pose_update_node(pose, i);
    }
}

static mirror_plane choose_pose(const finder *work, rig_symmetry *result) {
    mirror_plane plane = fit_plane(work, result->pose.worlds);
    const affine *binds = scene_bind_pose(work->model, &result->pose, work->memory);
    mirror_plane bound = fit_plane(work, binds);
    result->is_rest = !(plane.lopsided > 0.005 && bound.lopsided < plane.lopsided / 2);
    plane.normal = vec3d_normalize(direction_across(plane.normal, result->up));
    if (!result->is_rest ||
        direction_radians(plane.normal, direction_snap(plane.normal)) < NEAR_AN_AXIS)
        plane.normal = direction_snap(plane.normal);
    if (!result->is_rest || fabs(vec3d_dot(plane.point, plane.normal)) < NEAR_IMAGE * plane.size)
        plane.point = direction_across(plane.point, plane.normal);
    if (!result->is_rest) {
        take_bind_pose(&result->pose, binds, &bound, &plane);
        plane.lopsided = bound.lopsided;
    }
    return plane;
}

/* ---- The twins ---- */

/* Nodes above a pair are twins too, up to where they meet. */
static void join(const scene *model, node_pair pair, uint32_t *twins) {
    uint32_t left = pair.left;
    uint32_t right = pair.right;
    for (; left != right; left = model->nodes[left].parent, right = model->nodes[right].parent)
        if (left == SCENE_NONE || right == SCENE_NONE ||
            (twins[left] != SCENE_NONE && twins[left] != right) ||
            (twins[right] != SCENE_NONE && twins[right] != left))
            return;
    for (left = pair.left, right = pair.right; left != SCENE_NONE;
         left = model->nodes[left].parent, right = model->nodes[right].parent) {
        twins[left] = right;
        twins[right] = left;
    }
}

/* The rest pair by where they lie, among the children of their parent's twin. */
static void pair_by_place(const finder *work, const mirror_plane *plane, rig_symmetry *result) {
    const scene_node *nodes = work->model->nodes;
    uint32_t *twins = result->twins;
    for (uint32_t i = 0; i < work->model->node_count; i++) {
        uint32_t parent = nodes[i].parent;
        if (twins[i] != SCENE_NONE || (parent != SCENE_NONE && twins[parent] == SCENE_NONE))
            continue;
        vec3d image = reflect(plane, place_of(result->pose.worlds, i));
        double nearest = NEAR_IMAGE * plane->size;
        for (uint32_t k = i; k < work->model->node_count; k++) {
            if (twins[k] != SCENE_NONE && k != i)
                continue;
            double distance = vec3d_distance(image, place_of(result->pose.worlds, k));
            if (nodes[k].parent == (parent == SCENE_NONE ? parent : twins[parent]) &&
                distance < nearest) {
                nearest = distance;
                twins[i] = k;
            }
        }
        if (twins[i] != SCENE_NONE)
            twins[twins[i]] = i;
    }
}

static affine reflection_in(const mirror_plane *plane) {
    mirror_plane through_origin = {.normal = plane->normal};
    return affine_from_columns(
        reflect(&through_origin, AXIS_LEFT), reflect(&through_origin, AXIS_UP),
        reflect(&through_origin, AXIS_FORWARD), reflect(plane, vec3d_make(0, 0, 0)));
}

static vec3d to_plain_axes(scene_space space, vec3d vector) {
    vector = space.z_up ? vec3d_make(vector.x, vector.z, -vector.y) : vector;
    for (uint32_t turn = 0; turn < space.quarter_turns; turn++)
        vector = vec3d_make(-vector.z, vector.y, vector.x);
    vector.z *= space.left_handed ? -1 : 1;
    return vector;
}

static bool check_twins(const mapped_rig *rig, const uint32_t *twins, report *log) {
    for (uint32_t i = 0; !rig->fault && i < rig->body.chain_count; i++) {
        const body_chain *chain = &rig->body.chains[i];
        uint32_t node = chain->nodes[chain->node_count - 1];
        if ((chain->role == BODY_ARM || chain->role == BODY_LEG) && twins[node] == SCENE_NONE)
            return report_fail(
                log,
                "its clips cannot be mirrored, since \"%s\" has no twin that hangs as it does; "
                "give both sides the same joints",
                rig->source->nodes[node].name);
    }
    return true;
}

bool symmetry_find(const mapped_rig *rig, arena *memory, rig_symmetry *result, report *log) {
    const scene *model = rig->source;
    finder work = {.model = model, .memory = memory};
    *result = (rig_symmetry){.twins = ARENA_NEW(memory, uint32_t, model->node_count),
                             .pose = scene_pose_create(model, memory),
                             .up = {{0, !model->space.z_up, model->space.z_up}}};
    if (!rig->fault)
        pair_by_body(&work, &rig->body);
    uint32_t body_pair_count = work.pair_count;
    pair_by_name(&work, &rig->tree);
    if (!work.pair_count)
        return report_fail(
            log, "its clips cannot be mirrored, since no left and right joints were found; "
                 "name its chains in a rig map, and give that with --rig-map");
    /* Handles and props say less of a pose than the body does. */
    finder of_body = work;
    of_body.pair_count = body_pair_count ? body_pair_count : work.pair_count;
    mirror_plane plane = choose_pose(&of_body, result);
    if (!(plane.lopsided < MOST_LOPSIDED))
        return report_fail(log,
                           "its clips cannot be mirrored, since neither its rest pose nor its bind "
                           "pose is symmetric; export it in a T-pose or an A-pose");
    for (uint32_t i = 0; i < model->node_count; i++)
        result->twins[i] = SCENE_NONE;
    for (uint32_t i = 0; i < work.pair_count; i++)
        join(model, work.pairs[i], result->twins);
    pair_by_place(&work, &plane, result);
    result->reflection = reflection_in(&plane);
    plane.normal = to_plain_axes(model->space, plane.normal);
    plane.point =
        vec3d_scale(to_plain_axes(model->space, plane.point), scene_meters_per_unit(model));
    result->plain_reflection = reflection_in(&plane);
    return check_twins(rig, result->twins, log);
}
