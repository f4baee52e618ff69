#include "tools/retarget/avatar/cloud.h"

uint32_t cloud_joint_of(const avatar *body, uint32_t node) {
    uint32_t joint = body->carriers[node];
    while (joint != SCENE_NONE && body->joints[joint].kind >= JOINT_TWIST)
        joint = body->joints[joint].parent;
    return joint;
}

static bool is_weighted(const scene_mesh *mesh, uint32_t point) {
    return mesh->first_influence && mesh->first_influence[point + 1] > mesh->first_influence[point];
}

uint32_t cloud_influence_count(const scene_mesh *mesh, uint32_t point) {
    return is_weighted(mesh, point)
               ? mesh->first_influence[point + 1] - mesh->first_influence[point]
               : 1;
}

cloud_influence cloud_influence_at(const avatar *body, const scene_pose *rest,
                                   const scene_mesh *mesh, uint32_t point, uint32_t index) {
    scene_binding binding = {mesh->node, mesh->geometry_to_node};
    double weight = 1;
    if (is_weighted(mesh, point)) {
        scene_influence influence = mesh->influences[mesh->first_influence[point] + index];
        binding = mesh->bindings[influence.binding];
        weight = isfinite(influence.weight) ? fmax(influence.weight, 0) : 0;
    }
    vec3d place = affine_point(&rest->worlds[binding.node],
                               affine_point(&binding.inverse_bind, mesh->points[point]));
    return (cloud_influence){binding.node, weight, rotation_undo(body->ground, place)};
}

static bool is_in_foot(const avatar *body, uint32_t joint) {
    for (uint32_t i = 0; i < body->leg_count; i++)
        if (avatar_holds(body, body->legs[i].end, joint))
            return true;
    return false;
}

/* A rigid mesh on a skinned body is a hat or a prop, unless it is a shoe. */
static bool is_body(const avatar *body, uint32_t node, uint32_t joint) {
    const tree_node *one = &body->rig->tree.nodes[node];
    if (joint == SCENE_NONE)
        return false;
    return body->joints[joint].node == node || is_in_foot(body, joint) ||
           (!one->is_rigid_mesh && one->name.part != PART_OTHER);
}

point_cloud *clouds_gather(const avatar *body, const scene_pose *rest, arena *memory) {
    const scene *source = body->rig->source;
    point_cloud *clouds = ARENA_NEW(memory, point_cloud, body->joint_count);
    for (const scene_mesh *mesh = source->meshes;
         mesh != END_OF(source->meshes, source->mesh_count); mesh++)
        for (uint32_t point = 0; !mesh->is_hidden && point < mesh->point_count; point++) {
            cloud_influence most = {0};
            for (uint32_t i = 0; i < cloud_influence_count(mesh, point); i++) {
                cloud_influence one = cloud_influence_at(body, rest, mesh, point, i);
                most = one.weight > most.weight ? one : most;
            }
            uint32_t joint = cloud_joint_of(body, most.node);
            if (most.weight > 0 && is_body(body, most.node, joint))
                *ARENA_PUSH(memory, clouds[joint].points, clouds[joint].count) =
                    (cloud_point){most.place, mesh, point};
        }
    return clouds;
}

/* Spread evenly over the sphere by the golden angle, from straight down to straight up. */
static vec3d spread_direction(uint32_t index, uint32_t count) {
    double y = 2.0 * index / (count - 1) - 1;
    double around = index * PI * (3 - sqrt(5));
    double radius = sqrt(fmax(1 - y * y, 0));
    return vec3d_make(radius * cos(around), y, radius * sin(around));
}

point_cloud cloud_outermost(point_cloud cloud, uint32_t direction_count, arena *memory) {
    point_cloud kept = {0};
    bool *is_kept = ARENA_NEW(memory, bool, cloud.count);
    for (uint32_t i = 0; cloud.count && i < direction_count; i++) {
        vec3d direction = spread_direction(i, direction_count);
        uint32_t best = 0;
        double farthest = -HUGE_VAL;
        for (uint32_t k = 0; k < cloud.count; k++) {
            double distance = vec3d_dot(cloud.points[k].place, direction);
            best = distance > farthest ? k : best;
            farthest = distance > farthest ? distance : farthest;
        }
        if (!is_kept[best])
            *ARENA_PUSH(memory, kept.points, kept.count) = cloud.points[best];
        is_kept[best] = true;
    }
    return kept;
}
