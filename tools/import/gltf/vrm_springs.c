/* VRM's spring bones: VRMC_springBone, or secondaryAnimation in VRM 0.x. Editors leave references
 * to deleted nodes in these, and the model is whole without them, so a fault is only a warning. */
#include "tools/import/gltf/document.h"

#include "tools/scene/evaluate.h"

/* VRM's numbers are for one frame, and its reference code runs at this rate. */
#define VRM_FRAMES_PER_SECOND 60
/* A drag of 1 takes away all speed, which no finite rate does. */
#define MOST_DRAG 0.999
#define VRM_0_END_METERS 0.07
#define LARGEST_NUMBER 1e6

typedef struct index_list {
    uint32_t count;
    uint32_t *items;
} index_list;

typedef struct spring_reader {
    gltf_document *document;
    scene *result;
    bool is_version_0;
    scene_pose rest;
    bool *has_spring; /* per node of the file */
    uint32_t group_count;
    index_list *groups;     /* of the scene's colliders */
    uint32_t *last_listers; /* per collider: the last list that took it, counted from 1 */
    uint32_t list_count;
    uint32_t fault_count;
} spring_reader;

/* The scene's node, or SCENE_NONE. */
static uint32_t find_node(const spring_reader *reader, const json_t *number) {
    uint32_t index = gltf_whole(number);
    return index < json_array_size(gltf_list(reader->document, "nodes"))
               ? reader->document->nodes[index].index
               : SCENE_NONE;
}

static double check_number(spring_reader *reader, const json_t *given, double least, double usual) {
    double number = json_number_value(given);
    if (json_is_number(given) && number >= least && number <= LARGEST_NUMBER)
        return number;
    reader->fault_count += given != NULL;
    return usual;
}

static double read_size(spring_reader *reader, const json_t *object, const char *key,
                        double usual) {
    return check_number(reader, json_object_get(object, key), 0, usual);
}

/* VRM 0.x kept Unity's axes here, so its z is reversed. */
static vec3d read_vector(spring_reader *reader, const json_t *object, const char *key,
                         vec3d usual) {
    static const char *const names[] = {"x", "y", "z"};
    const json_t *given = json_object_get(object, key);
    vec3d vector = usual;
    for (size_t i = 0; given && i < 3; i++) {
        const json_t *part =
            json_is_array(given) ? json_array_get(given, i) : json_object_get(given, names[i]);
        vector.at[i] = check_number(reader, part, -LARGEST_NUMBER, 0);
    }
    vector.z *= reader->is_version_0 ? -1 : 1;
    return vector;
}

/* Gives its index in the scene, or SCENE_NONE. */
static uint32_t add_collider(spring_reader *reader, uint32_t node, const json_t *shape,
                             const char *second_end) {
    if (node == SCENE_NONE || !json_is_object(shape)) {
        reader->fault_count++;
        return SCENE_NONE;
    }
    scene_springs *springs = &reader->result->springs;
    *ARENA_PUSH(&reader->result->memory, springs->colliders, springs->collider_count) =
        (scene_collider){.node = node,
                         .ends = {read_vector(reader, shape, "offset", vec3d_make(0, 0, 0)),
                                  read_vector(reader, shape, second_end, vec3d_make(0, 0, 0))},
                         .radius = read_size(reader, shape, "radius", 0)};
    return springs->collider_count - 1;
}

static uint32_t add_listed_collider(spring_reader *reader, const json_t *collider) {
    const json_t *shape = json_object_get(collider, "shape");
    const json_t *capsule = json_object_get(shape, "capsule");
    return add_collider(reader, find_node(reader, json_object_get(collider, "node")),
                        capsule ? capsule : json_object_get(shape, "sphere"),
                        capsule ? "tail" : "offset");
}

/* A group of VRM 0.x holds spheres on one node. One of VRM 1 refers to the file's colliders. */
static void read_groups(spring_reader *reader, const json_t *extension) {
    arena *scratch = &reader->document->scratch;
    const json_t *listed = json_object_get(extension, "colliders");
    uint32_t *indices = ARENA_NEW(scratch, uint32_t, json_array_size(listed));
    for (size_t i = 0; i < json_array_size(listed); i++)
        indices[i] = add_listed_collider(reader, json_array_get(listed, i));
    const json_t *groups = json_object_get(extension, "colliderGroups");
    reader->group_count = (uint32_t)json_array_size(groups);
    reader->groups = ARENA_NEW(scratch, index_list, reader->group_count);
    for (uint32_t i = 0; i < reader->group_count; i++) {
        const json_t *members = json_object_get(json_array_get(groups, i), "colliders");
        uint32_t node = find_node(reader, json_object_get(json_array_get(groups, i), "node"));
        for (size_t k = 0; k < json_array_size(members); k++) {
            const json_t *member = json_array_get(members, k);
            uint32_t index = SCENE_NONE;
            if (reader->is_version_0)
                index = add_collider(reader, node, member, "offset");
            else if (gltf_whole(member) < json_array_size(listed))
                index = indices[gltf_whole(member)];
            else
                reader->fault_count++;
            if (index != SCENE_NONE)
                *ARENA_PUSH(scratch, reader->groups[i].items, reader->groups[i].count) = index;
        }
    }
    reader->last_listers = ARENA_NEW(scratch, uint32_t, reader->result->springs.collider_count);
}

/* What all joints of a chain share: the centre, and the colliders, each once. */
static scene_spring read_chain(spring_reader *reader, const json_t *chain) {
    const json_t *center = json_object_get(chain, "center");
    scene_spring shared = {
        .center = find_node(reader, center), .max_radians = PI, .follows_parent = true};
    reader->fault_count += shared.center == SCENE_NONE && gltf_whole(center) != SCENE_NONE;
    const json_t *groups = json_object_get(chain, "colliderGroups");
    uint32_t *colliders = NULL;
    reader->list_count++;
    for (size_t i = 0; i < json_array_size(groups); i++) {
        uint32_t group = gltf_whole(json_array_get(groups, i));
        reader->fault_count += group >= reader->group_count;
        for (uint32_t k = 0; group < reader->group_count && k < reader->groups[group].count; k++) {
            uint32_t collider = reader->groups[group].items[k];
            if (reader->last_listers[collider] != reader->list_count)
                *ARENA_PUSH(&reader->result->memory, colliders, shared.collider_count) = collider;
            reader->last_listers[collider] = reader->list_count;
        }
    }
    shared.colliders = colliders;
    return shared;
}

/* VRM keeps 1 - drag of the speed in each frame, and then adds its forces to that speed. These are
 * the rates and accelerations with which a backward Euler step of one frame does just the same. */
static void read_forces(spring_reader *reader, const json_t *joint, scene_spring *spring) {
    double drag =
        fmin(read_size(reader, joint, "dragForce", reader->is_version_0 ? 0.4 : 0.5), MOST_DRAG);
    double gain = VRM_FRAMES_PER_SECOND / (1 - drag);
    double power = check_number(reader, json_object_get(joint, "gravityPower"), -LARGEST_NUMBER, 0);
    spring->drag = gain * drag;
    spring->stiffness =
        gain * read_size(reader, joint, reader->is_version_0 ? "stiffiness" : "stiffness", 1);
    spring->gravity =
        vec3d_scale(read_vector(reader, joint, "gravityDir", vec3d_make(0, -1, 0)), gain * power);
    spring->radius = read_size(reader, joint, "hitRadius", 0);
}

static vec3d place_of(const spring_reader *reader, uint32_t node) {
    return node == SCENE_NONE ? vec3d_make(0, 0, 0) : affine_column(&reader->rest.worlds[node], 3);
}

static void add_spring(spring_reader *reader, scene_spring spring, uint32_t node, vec3d tail) {
    affine inwards;
    if (!affine_invert(&reader->rest.worlds[node], &inwards))
        return;
    spring.node = node;
    spring.tail = affine_direction(&inwards, vec3d_subtract(tail, place_of(reader, node)));
    scene_springs *springs = &reader->result->springs;
    *ARENA_PUSH(&reader->result->memory, springs->items, springs->count) = spring;
}

/* In VRM 0.x every node below swings too, towards its first child or else straight on. */
static void add_branch(spring_reader *reader, const scene_spring *settings, const json_t *number) {
    uint32_t node = find_node(reader, number);
    reader->fault_count += node == SCENE_NONE;
    if (node == SCENE_NONE || reader->has_spring[gltf_whole(number)])
        return;
    reader->has_spring[gltf_whole(number)] = true;
    const json_t *children = json_object_get(
        json_array_get(gltf_list(reader->document, "nodes"), gltf_whole(number)), "children");
    vec3d head = place_of(reader, node);
    vec3d onwards = vec3d_subtract(head, place_of(reader, reader->result->nodes[node].parent));
    add_spring(reader, *settings, node,
               json_array_size(children)
                   ? place_of(reader, find_node(reader, json_array_get(children, 0)))
                   : vec3d_add_scaled(head, vec3d_normalize(onwards), VRM_0_END_METERS));
    for (size_t i = 0; i < json_array_size(children); i++)
        add_branch(reader, settings, json_array_get(children, i));
}

static void read_bone_group(spring_reader *reader, const json_t *group) {
    scene_spring settings = read_chain(reader, group);
    read_forces(reader, group, &settings);
    const json_t *roots = json_object_get(group, "bones");
    for (size_t i = 0; i < json_array_size(roots); i++)
        add_branch(reader, &settings, json_array_get(roots, i));
}

/* In VRM 1 each joint swings towards the next, and the last is only a tail. */
static void read_joints(spring_reader *reader, const json_t *chain) {
    scene_spring settings = read_chain(reader, chain);
    const json_t *joints = json_object_get(chain, "joints");
    for (size_t i = 0; i + 1 < json_array_size(joints); i++) {
        const json_t *number = json_object_get(json_array_get(joints, i), "node");
        uint32_t node = find_node(reader, number);
        uint32_t tail = find_node(reader, json_object_get(json_array_get(joints, i + 1), "node"));
        uint32_t above = tail;
        while (above != SCENE_NONE && above > node)
            above = reader->result->nodes[above].parent;
        if (node == SCENE_NONE || above != node || tail == node ||
            reader->has_spring[gltf_whole(number)]) {
            reader->fault_count++;
            continue;
        }
        reader->has_spring[gltf_whole(number)] = true;
        read_forces(reader, json_array_get(joints, i), &settings);
        add_spring(reader, settings, node, place_of(reader, tail));
    }
}

void gltf_convert_springs(gltf_document *document) {
    const json_t *extension = gltf_extension(document->root, GLTF_VRM_SPRINGS);
    spring_reader reader = {
        .document = document, .result = document->result, .is_version_0 = !extension};
    if (!extension)
        extension = json_object_get(gltf_extension(document->root, "VRM"), "secondaryAnimation");
    const json_t *chains =
        json_object_get(extension, reader.is_version_0 ? "boneGroups" : "springs");
    if (!json_array_size(chains))
        return;
    reader.rest = scene_pose_create(document->result, &document->scratch);
    for (uint32_t i = 0; i < document->result->node_count; i++)
        reader.rest.locals[i].rotation = quatd_normalize(reader.rest.locals[i].rotation);
    scene_pose_update(&reader.rest);
    reader.has_spring =
        ARENA_NEW(&document->scratch, bool, json_array_size(gltf_list(document, "nodes")));
    read_groups(&reader, extension);
    for (size_t i = 0; i < json_array_size(chains); i++)
        (reader.is_version_0 ? read_bone_group : read_joints)(&reader, json_array_get(chains, i));
    if (reader.fault_count)
        report_warn(document->log,
                    "its spring bones have %u faults, such as a missing node, a joint that is not "
                    "below the one before, or a bad number; those are passed over, so mend them "
                    "and export it again",
                    reader.fault_count);
}
