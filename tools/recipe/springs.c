#include "tools/recipe/springs.h"

#include "tools/scene/evaluate.h"

#include <string.h>

#define STANDARD_GRAVITY 9.80665

/* A joint's share of the skin, at rest. */
typedef struct node_facts {
    vec3d point_sum; /* by weight */
    double weight;
    vec3d child_sum; /* of the children's places */
    uint32_t child_count;
    uint32_t entry;  /* 1 + the recipe's that it falls under, or 0 */
    bool moves_skin; /* itself, or through a node below it */
} node_facts;

static bool read_spring(const fields *from, recipe_spring *spring) {
    static const char *const keys[] = {"stiffness", "damping",   "drag",     "gravity",
                                       "radius",    "max_angle", "colliders"};
    scene_spring *settings = &spring->settings;
    *settings = (scene_spring){
        .center = SCENE_NONE, .damping_ratio = 0.5, .drag = 1, .radius = 0.02, .is_balanced = true};
    double stiffness = 0.5;
    double gravity = 1;
    double degrees = 60;
    if (!fields_check_keys(from, KNOWN_NAMES(keys, COUNT_OF(keys))) ||
        !fields_number(from, "stiffness", 0, 1000, &stiffness) ||
        !fields_number(from, "damping", 0, 100, &settings->damping_ratio) ||
        !fields_number(from, "drag", 0, 1000, &settings->drag) ||
        !fields_number(from, "gravity", 0, 100, &gravity) ||
        !fields_length(from, "radius", &settings->radius) ||
        !fields_number(from, "max_angle", 0, 180, &degrees) ||
        !fields_list(from, "colliders", &spring->colliders))
        return false;
    settings->stiffness = stiffness * STANDARD_GRAVITY;
    settings->gravity = vec3d_make(0, -gravity * STANDARD_GRAVITY, 0);
    settings->max_radians = degrees * PI / 180;
    spring->names_colliders = json_object_get(from->object, "colliders") != NULL;
    return true;
}

bool springs_read(const fields *from, recipe *plan) {
    json_t *springs = json_object_get(from->object, "springs");
    plan->drops_springs = json_is_false(springs);
    if (springs && !json_is_boolean(springs) && !json_is_object(springs))
        return fields_refuse(from, "springs",
                             "false, or joints with their settings, such as {\"ponytail\": {}}");
    const char *name;
    json_t *value;
    json_object_foreach(springs, name, value) {
        recipe_spring *spring = ARENA_PUSH(from->memory, plan->springs, plan->spring_count);
        spring->joint = arena_format(from->memory, "%s", name);
        fields inner = fields_within(from, value, "spring", name);
        if (!read_spring(&inner, spring))
            return false;
    }
    return true;
}

static void weigh_skin(scene_pose *rest, const scene_mesh *mesh, node_facts *facts,
                       arena *scratch) {
    vec3d *points = ARENA_NEW(scratch, vec3d, mesh->point_count);
    scene_skin_points(rest, mesh, points);
    for (uint32_t point = 0; point < mesh->point_count; point++)
        for (uint32_t i = mesh->first_influence[point]; i < mesh->first_influence[point + 1]; i++) {
            const scene_influence *influence = &mesh->influences[i];
            node_facts *node = &facts[mesh->bindings[influence->binding].node];
            node->point_sum = vec3d_add_scaled(node->point_sum, points[point], influence->weight);
            node->weight += influence->weight;
        }
}

static node_facts *survey_nodes(scene_pose *rest, arena *scratch) {
    const scene *source = rest->source;
    node_facts *facts = ARENA_NEW(scratch, node_facts, source->node_count);
    for (uint32_t i = 0; i < source->mesh_count; i++)
        weigh_skin(rest, &source->meshes[i], facts, scratch);
    for (uint32_t i = source->node_count; i-- > 0;) {
        facts[i].moves_skin |= facts[i].weight > 0;
        if (source->nodes[i].parent == SCENE_NONE)
            continue;
        node_facts *parent = &facts[source->nodes[i].parent];
        parent->moves_skin |= facts[i].moves_skin;
        parent->child_sum = vec3d_add(parent->child_sum, affine_column(&rest->worlds[i], 3));
        parent->child_count++;
    }
    return facts;
}

/* The middle of its children; or, without any that stand apart, twice as far as its skin's middle.
 * Zero if it has neither. */
static vec3d find_tail(const affine *world, const node_facts *facts) {
    affine inwards;
    if (!affine_invert(world, &inwards))
        return vec3d_make(0, 0, 0);
    vec3d head = affine_column(world, 3);
    vec3d bone = {0};
    if (facts->child_count)
        bone = vec3d_subtract(vec3d_scale(facts->child_sum, 1.0 / facts->child_count), head);
    if (vec3d_length(bone) > 1e-4)
        return affine_direction(&inwards, bone);
    if (!(facts->weight > 0))
        return vec3d_make(0, 0, 0);
    bone = vec3d_subtract(vec3d_scale(facts->point_sum, 1 / facts->weight), head);
    return affine_direction(&inwards, vec3d_scale(bone, 2));
}

static void add_collider(scene *source, uint32_t node, uint32_t **list, uint32_t *count) {
    scene_springs *springs = &source->springs;
    *ARENA_PUSH(&source->memory, *list, *count) = springs->collider_count;
    *ARENA_PUSH(&source->memory, springs->colliders, springs->collider_count) =
        (scene_collider){.node = node, .is_fitted = true};
}

/* Marks the nodes of its name, and gives its settings their colliders. */
static bool resolve(const recipe *plan, uint32_t entry, scene *source, node_facts *facts,
                    scene_spring *settings, report *log) {
    const recipe_spring *wanted = &plan->springs[entry];
    known_names nodes = KNOWN_NAMES(source->nodes, source->node_count);
    uint32_t node;
    if (!known_require(nodes, wanted->joint, "springs", "joint", &node, log))
        return false;
    bool moves_skin = false;
    for (; node < source->node_count; node++)
        if (strcmp(source->nodes[node].name, wanted->joint) == 0) {
            facts[node].entry = entry + 1;
            moves_skin |= facts[node].moves_skin;
        }
    const char *place = arena_format(&source->memory, "spring \"%s\"", wanted->joint);
    if (!moves_skin)
        report_warn(log,
                    "%s: that joint moves no vertex, so nothing will be seen to swing; name "
                    "one that the mesh is skinned to",
                    place);
    *settings = wanted->settings;
    uint32_t *colliders = NULL;
    if (!wanted->names_colliders)
        add_collider(source, SCENE_NONE, &colliders, &settings->collider_count);
    for (uint32_t i = 0; i < wanted->colliders.count; i++) {
        const char *name = wanted->colliders.items[i];
        if (!known_require(nodes, name, place, "joint", &node, log))
            return false;
        for (; node < source->node_count; node++)
            if (strcmp(source->nodes[node].name, name) == 0)
                add_collider(source, node, &colliders, &settings->collider_count);
    }
    settings->colliders = colliders;
    return true;
}

bool pass_springs(const recipe *plan, scene *source, report *log) {
    if (plan->drops_springs)
        source->springs = (scene_springs){0};
    if (!plan->spring_count)
        return true;
    arena scratch = arena_beside(&source->memory);
    scene_pose rest = scene_pose_create(source, &scratch);
    node_facts *facts = survey_nodes(&rest, &scratch);
    scene_spring *settings = ARENA_NEW(&scratch, scene_spring, plan->spring_count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < plan->spring_count; i++)
        ok = resolve(plan, i, source, facts, &settings[i], log);
    for (uint32_t i = 0; ok && i < source->node_count; i++) {
        if (!facts[i].entry && source->nodes[i].parent != SCENE_NONE)
            facts[i].entry = facts[source->nodes[i].parent].entry;
        if (!facts[i].entry)
            continue;
        scene_spring spring = settings[facts[i].entry - 1];
        spring.node = i;
        spring.tail = find_tail(&rest.worlds[i], &facts[i]);
        *ARENA_PUSH(&source->memory, source->springs.items, source->springs.count) = spring;
    }
    arena_free(&scratch);
    return ok;
}
