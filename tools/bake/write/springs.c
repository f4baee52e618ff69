#include "tools/bake/write/springs.h"

#include "format/springs.h"
#include "tools/bake/capsules/capsules.h"

/* A VRoid character has a few thousand. Each is tested in every step of the springs. */
#define MOST_CONTACTS (1u << 20)

typedef struct spring_writer {
    const rig *skeleton;
    const scene_springs *springs;
    sections *file;
    report *log;
    scene_pose rest;
    body_capsules body;
    /* 1 + its record, once a spring needs it: for each of the scene's colliders, then the body's.
     */
    uint32_t *records;
    bool *has_warned; /* per collider of the scene */
} spring_writer;

void springs_keep_nodes(const scene *source, uint32_t *node_lod_counts) {
    const scene_springs *springs = &source->springs;
    for (uint32_t i = 0; i < springs->count; i++) {
        const scene_spring *spring = &springs->items[i];
        if (spring->center != SCENE_NONE && !node_lod_counts[spring->center])
            node_lod_counts[spring->center] = 1;
        for (uint32_t k = 0; k < spring->collider_count; k++) {
            const scene_collider *collider = &springs->colliders[spring->colliders[k]];
            if (!collider->is_fitted && !node_lod_counts[collider->node])
                node_lod_counts[collider->node] = 1;
        }
    }
}

static void store(vec3d vector, float stored[3]) {
    for (int axis = 0; axis < 3; axis++)
        stored[axis] = (float)vector.at[axis];
}

static void write_capsule(const spring_writer *work, mwf_kind kind, const body_capsule *from) {
    mwf_capsule *record = sections_append(work->file, 0, kind, NULL, 1);
    record->joint = work->skeleton->node_joints[from->node];
    record->mesh = from->mesh;
    record->radius = (float)from->shape.radius;
    store(from->shape.ends[0], record->ends[0]);
    store(from->shape.ends[1], record->ends[1]);
}

/* As the runtime measures a collider's joint. */
static double mean_scale(const affine *matrix) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += vec3d_dot(affine_column(matrix, axis), affine_column(matrix, axis));
    return sqrt(sum / 3);
}

static void write_contact(spring_writer *work, uint32_t number, const body_capsule *collider,
                          double margin) {
    if (!work->records[number]) {
        write_capsule(work, MWF_SPRING_COLLIDERS, collider);
        work->records[number] = sections_count(work->file, 0, MWF_SPRING_COLLIDERS);
    }
    sections_append(work->file, 0, MWF_SPRING_CONTACTS,
                    &(mwf_spring_contact){work->records[number] - 1, (float)margin}, 1);
}

/* A fitted capsule may bulge past hair that lies on the skin. It then lets that tail in as far as
 * it is at rest, so that the springs leave the rest pose as it was modelled. */
static void touch_body(spring_writer *work, const scene_spring *spring, uint32_t index) {
    uint32_t node = work->springs->colliders[index].node;
    vec3d tail = affine_point(&work->rest.worlds[spring->node], spring->tail);
    bool is_found = node == SCENE_NONE;
    for (uint32_t i = 0; i < work->body.count; i++) {
        const body_capsule *part = &work->body.items[i];
        if (part->swings || (node != SCENE_NONE && part->node != node))
            continue;
        const affine *world = &work->rest.worlds[part->node];
        capsule placed = {.ends = {affine_point(world, part->shape.ends[0]),
                                   affine_point(world, part->shape.ends[1])}};
        double scale = mean_scale(world);
        double gap = capsule_axis_distance(&placed, tail) / scale - part->shape.radius;
        write_contact(work, work->springs->collider_count + i, part,
                      fmin(spring->radius / scale, gap));
        is_found = true;
    }
    if (!is_found && !work->has_warned[index])
        report_warn(work->log,
                    "springs: joint \"%s\" is no collider, since it swings or has little skin of "
                    "its own; name a joint above it",
                    work->rest.source->nodes[node].name);
    work->has_warned[index] = true;
}

static void write_contacts(spring_writer *work, const scene_spring *spring) {
    for (uint32_t i = 0; i < spring->collider_count; i++) {
        const scene_collider *given = &work->springs->colliders[spring->colliders[i]];
        if (given->is_fitted) {
            touch_body(work, spring, spring->colliders[i]);
            continue;
        }
        double scale = mean_scale(&work->rest.worlds[given->node]);
        if (!isnormal((float)scale))
            continue;
        body_capsule collider = {
            given->node, SCENE_NONE, false,
            (capsule){{given->ends[0], given->ends[1]}, given->radius / scale}};
        write_contact(work, spring->colliders[i], &collider, spring->radius / scale);
    }
}

/* Sets its forces. False if the bone has no length. */
static bool describe(const spring_writer *work, const scene_spring *spring, mwf_spring *record) {
    const affine *world = rig_joint_world(&work->skeleton->joints[record->joint], &work->rest);
    vec3d bone = affine_direction(&work->rest.worlds[spring->node], spring->tail);
    double length = vec3d_length(bone);
    affine inwards;
    if (!isnormal((float)length) || !affine_invert(world, &inwards))
        return false;
    /* What gravity does not add along the bone at rest, a balanced spring's pull cancels. */
    double hanging = fmax(vec3d_dot(spring->gravity, bone) / length, 0);
    double strength = spring->stiffness + (spring->is_balanced ? hanging : 0);
    vec3d pull = vec3d_scale(bone, strength / length);
    if (spring->is_balanced)
        pull = vec3d_subtract(pull, spring->gravity);
    store(affine_direction(&inwards, bone), record->tail);
    store(affine_direction(&inwards, pull), record->pull);
    store(vec3d_scale(spring->gravity, 1 / length), record->gravity);
    record->damping = (float)(2 * spring->damping_ratio * sqrt(strength / length));
    record->drag = (float)spring->drag;
    record->least_cosine = (float)cos(spring->max_radians);
    record->flags = spring->follows_parent ? MWF_SPRING_FOLLOWS_PARENT : 0;
    for (uint32_t i = 0; i < spring->collider_count; i++)
        if (work->springs->colliders[spring->colliders[i]].node == SCENE_NONE)
            record->flags |= MWF_SPRING_MEETS_BODY;
    record->radius = (float)spring->radius;
    record->center =
        spring->center == SCENE_NONE ? MWF_NONE : work->skeleton->node_joints[spring->center];
    return true;
}

static bool write_springs(spring_writer *work, arena *scratch) {
    const rig *skeleton = work->skeleton;
    const scene_spring **of_nodes =
        ARENA_NEW(scratch, const scene_spring *, skeleton->source->node_count);
    for (uint32_t i = 0; i < work->springs->count; i++)
        of_nodes[work->springs->items[i].node] = &work->springs->items[i];
    uint32_t *nearest = ARENA_NEW(scratch, uint32_t, skeleton->joint_count);
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        const rig_joint *joint = &skeleton->joints[i];
        const scene_spring *spring = of_nodes[joint->node];
        nearest[i] = joint->parent == SCENE_NONE ? MWF_NONE : nearest[joint->parent];
        mwf_spring record = {.joint = i, .parent = nearest[i]};
        if (!spring || joint->role == RIG_SCALE || !describe(work, spring, &record))
            continue;
        uint32_t first_contact = sections_count(work->file, 0, MWF_SPRING_CONTACTS);
        write_contacts(work, spring);
        record.contact_count = sections_count(work->file, 0, MWF_SPRING_CONTACTS) - first_contact;
        nearest[i] = sections_count(work->file, 0, MWF_SPRINGS);
        sections_append(work->file, 0, MWF_SPRINGS, &record, 1);
        if (first_contact + record.contact_count > MOST_CONTACTS ||
            sections_count(work->file, 0, MWF_SPRING_COLLIDERS) > MWF_MAX_COLLIDERS)
            return report_fail(work->log,
                               "its springs have over %u colliders, or meet them in over %u ways; "
                               "give them fewer, or bake with --no-springs",
                               MWF_MAX_COLLIDERS, MOST_CONTACTS);
    }
    return true;
}

bool write_capsules_and_springs(const rig *skeleton, sections *file, report *log) {
    arena scratch = arena_beside(file->memory);
    const scene_springs *springs = &skeleton->source->springs;
    spring_writer work = {.skeleton = skeleton,
                          .springs = springs,
                          .file = file,
                          .log = log,
                          .rest = scene_pose_create(skeleton->source, &scratch),
                          .body = capsules_fit(skeleton, &scratch),
                          .has_warned = ARENA_NEW(&scratch, bool, springs->collider_count)};
    work.records = ARENA_NEW(&scratch, uint32_t, springs->collider_count + work.body.count);
    for (uint32_t i = 0; i < work.body.count; i++)
        write_capsule(&work, MWF_CAPSULES, &work.body.items[i]);
    bool ok = write_springs(&work, &scratch);
    arena_free(&scratch);
    return ok;
}
