/* A skin is a list of clusters: each one joint, its bind matrix, and the points it weights. */
#include "tools/import/fbx/mesh/meshes.h"
#include "tools/scene/evaluate.h"

/* Exporters round their weights. A point that lacks less than this of 1 is only normalised. */
#define WEIGHT_ROUNDING 1e-3

typedef struct cluster {
    fbx_numbers points;
    fbx_numbers weights;
} cluster;

/* Stored column by column. False, leaving `matrix` alone, if there is none. */
static bool read_matrix(fbx_import *import, const fbx_record *parent, const char *name,
                        affine *matrix) {
    fbx_numbers numbers = fbx_child_numbers(&import->file, parent, name, &import->file.memory);
    if (!numbers.count)
        return false;
    if (numbers.count != 16)
        return fbx_fail_damaged(&import->file, "matrix", name, "does not have 16 numbers");
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix->rows[row][column] = numbers.at[column * 4 + row];
    return true;
}

/* Where each node is in the file's bind poses, or failing that, as saved. */
static const affine *bind_worlds(fbx_import *import) {
    if (import->bind_worlds)
        return import->bind_worlds;
    import->bind_worlds = scene_pose_create(import->result, &import->file.memory).worlds;
    for (uint32_t i = import->objects.count; i--;) {
        const fbx_object *pose = &import->objects.all[i];
        if (!fbx_is(pose, "Pose", "BindPose"))
            continue;
        FBX_EACH_CHILD (entry, pose->record, "PoseNode") {
            const fbx_object *model =
                fbx_find_object(&import->objects, fbx_child(entry, "Node"), 0);
            if (model && fbx_is(model, "Model", NULL))
                read_matrix(import, entry, "Matrix", &import->bind_worlds[model->index]);
        }
    }
    return import->bind_worlds;
}

/* In the file, Transform leads from the mesh's node to the joint, and TransformLink from the joint
 * to the world. */
static affine inverse_bind(fbx_import *import, const fbx_record *record, uint32_t joint,
                           const scene_mesh *mesh) {
    affine node_to_joint = AFFINE_IDENTITY;
    if (!read_matrix(import, record, "Transform", &node_to_joint)) {
        const affine *worlds = bind_worlds(import);
        affine joint_to_world = worlds[joint];
        affine world_to_joint = {0};
        read_matrix(import, record, "TransformLink", &joint_to_world);
        affine_invert(&joint_to_world, &world_to_joint);
        node_to_joint = affine_multiply(&world_to_joint, &worlds[mesh->node]);
    }
    if (affine_stretch(&node_to_joint) == 0)
        (void)fbx_fail_damaged(&import->file, "joint", import->result->nodes[joint].name,
                               "has a zero-filled bind matrix");
    return affine_multiply(&node_to_joint, &mesh->geometry_to_node);
}

/* Under the link mode Total1 weights are not normalised: what a point lacks of 1 stays with the
 * mesh's node (Autodesk's ViewScene sample). Gives those shares as a cluster. */
static cluster find_remainders(fbx_import *import, const cluster *clusters, const scene_mesh *mesh,
                               arena *scratch) {
    double *sums = ARENA_NEW(scratch, double, mesh->point_count);
    for (const cluster *one = clusters; one < clusters + mesh->binding_count; one++) {
        for (uint32_t i = 0; i < one->points.count; i++) {
            uint32_t point = fbx_index(one->points.at[i], mesh->point_count);
            if (point != SCENE_NONE)
                sums[point] += one->weights.at[i];
        }
    }
    double *points = ARENA_NEW(scratch, double, mesh->point_count);
    double *weights = ARENA_NEW(scratch, double, mesh->point_count);
    uint32_t count = 0;
    for (uint32_t point = 0; point < mesh->point_count; point++) {
        if (sums[point] > 0 && sums[point] < 1 - WEIGHT_ROUNDING) {
            points[count] = point;
            weights[count++] = 1 - sums[point];
        }
        if (sums[point] > 1 + FBX_NOTICEABLE_CHANGE && fbx_is_first_loss(import, "excess weight"))
            report_warn(import->file.log,
                        "mesh '%s' and any like it have weights that add up to more than 1, and "
                        "are scaled down; normalise them",
                        mesh->name);
    }
    return (cluster){{points, count}, {weights, count}};
}

/* Gives one for each binding that it adds to the mesh. */
static cluster *read_clusters(fbx_import *import, const fbx_object *skin, scene_mesh *mesh,
                              arena *scratch) {
    fbx_file *file = &import->file;
    cluster *clusters = NULL;
    uint32_t count = 0;
    bool is_additive = false;
    bool is_total_one = false;
    FBX_EACH_PART (link, skin, "Deformer", "Cluster") {
        const fbx_record *record = link->object->record;
        const fbx_object *joint = fbx_first_part(link->object, "Model", NULL);
        cluster found = {fbx_child_numbers(file, record, "Indexes", scratch),
                         fbx_child_numbers(file, record, "Weights", scratch)};
        if (found.points.count != found.weights.count)
            (void)fbx_fail_damaged(file, "mesh", mesh->name, "has weights without vertices");
        if (file->failed || !found.points.count)
            continue;
        if (!joint) {
            report_warn(file->log,
                        "mesh '%s' is weighted to a joint that is not in the file; export it with "
                        "its whole skeleton",
                        mesh->name);
            continue;
        }
        is_additive |= !strcmp(fbx_child_text(record, "Mode"), "Additive");
        /* A skin has one mode, which Autodesk's tools take from its first cluster. */
        is_total_one |= !count && !strcmp(fbx_child_text(record, "Mode"), "Total1");
        *ARENA_PUSH(scratch, clusters, count) = found;
        scene_binding binding = {joint->index, inverse_bind(import, record, joint->index, mesh)};
        *ARENA_PUSH(&import->result->memory, mesh->bindings, mesh->binding_count) = binding;
    }
    if (is_additive)
        report_warn(file->log, "mesh '%s' has an additive skin, read as a normal one; check it",
                    mesh->name);
    cluster rest = is_total_one ? find_remainders(import, clusters, mesh, scratch) : (cluster){0};
    if (rest.points.count) {
        *ARENA_PUSH(scratch, clusters, count) = rest;
        *ARENA_PUSH(&import->result->memory, mesh->bindings, mesh->binding_count) =
            (scene_binding){mesh->node, mesh->geometry_to_node};
    }
    return clusters;
}

/* Turns weights by joint into weights by point. Gives how many named no point of the mesh. */
static uint32_t gather_influences(const cluster *clusters, scene_mesh *mesh, arena *memory) {
    uint32_t *ends = ARENA_NEW(memory, uint32_t, mesh->point_count + 1);
    uint32_t stray_count = 0;
    for (uint32_t c = 0; c < mesh->binding_count; c++) {
        for (uint32_t i = 0; i < clusters[c].points.count; i++) {
            uint32_t point = fbx_index(clusters[c].points.at[i], mesh->point_count);
            *(point == SCENE_NONE ? &stray_count : &ends[point]) += 1;
        }
    }
    for (uint32_t point = 1; point <= mesh->point_count; point++)
        ends[point] += ends[point - 1];
    mesh->influences = ARENA_NEW(memory, scene_influence, ends[mesh->point_count]);
    /* Filling backwards moves each end to its start. */
    for (uint32_t c = mesh->binding_count; c--;) {
        for (uint32_t i = clusters[c].points.count; i--;) {
            uint32_t point = fbx_index(clusters[c].points.at[i], mesh->point_count);
            if (point != SCENE_NONE)
                mesh->influences[--ends[point]] = (scene_influence){c, clusters[c].weights.at[i]};
        }
    }
    mesh->first_influence = ends;
    return stray_count;
}

static void read_dual_quaternion_shares(fbx_import *import, const fbx_record *skin,
                                        scene_mesh *mesh, arena *scratch) {
    const char *method = fbx_child_text(skin, "SkinningType");
    bool is_blended = !strcmp(method, "Blend");
    if (!is_blended && strcmp(method, "DualQuaternion") != 0)
        return;
    double *shares = ARENA_NEW(&import->result->memory, double, mesh->point_count);
    mesh->dual_quaternion_shares = shares;
    for (uint32_t i = 0; i < mesh->point_count; i++)
        shares[i] = !is_blended;
    if (!is_blended)
        return;
    fbx_numbers points = fbx_child_numbers(&import->file, skin, "Indexes", scratch);
    fbx_numbers weights = fbx_child_numbers(&import->file, skin, "BlendWeights", scratch);
    for (uint32_t i = 0; i < weights.count; i++) {
        uint32_t point = fbx_index(i < points.count ? points.at[i] : i, mesh->point_count);
        if (point != SCENE_NONE)
            shares[point] = fmin(fmax(weights.at[i], 0), 1);
    }
}

static uint64_t count_weights(const fbx_object *skin) {
    uint64_t count = 0;
    FBX_EACH_PART (link, skin, "Deformer", "Cluster") {
        count += fbx_number_count(fbx_child(link->object->record, "Indexes"));
    }
    return count;
}

bool fbx_convert_skin(fbx_import *import, const fbx_object *geometry, scene_mesh *mesh,
                      arena *scratch) {
    fbx_file *file = &import->file;
    FBX_EACH_PART (link, geometry, "Deformer", "Skin") {
        uint64_t weight_count = count_weights(link->object);
        if (weight_count > FBX_MAX_ARRAY_ITEMS)
            return fbx_fail(file, "mesh '%s' is over the limit of %u weights; export less",
                            mesh->name, FBX_MAX_ARRAY_ITEMS);
        if (weight_count && mesh->first_influence) {
            report_warn(file->log, "mesh '%s' has several skins and keeps the first; merge them",
                        mesh->name);
            break;
        }
        const cluster *clusters = read_clusters(import, link->object, mesh, scratch);
        if (!clusters)
            continue;
        uint32_t stray_count = gather_influences(clusters, mesh, &import->result->memory);
        if (stray_count)
            report_warn(file->log,
                        "mesh '%s' has %u weights on vertices that do not exist; remove what "
                        "changes its vertices after the skin, and export again",
                        mesh->name, stray_count);
        read_dual_quaternion_shares(import, link->object->record, mesh, scratch);
    }
    return !file->failed;
}
