#include "tests/unit/body/doll.h"

#include "tools/recipe/passes.h"
#include "tools/scene/tidy/tidy.h"
#include "tools/system/program_heap.h"

#define SIDES 24u
#define CAP_RINGS 6u /* between a pole and the tube, whose end is the last of them */

rig *doll_create(void) {
    rig *doll = calloc(1, sizeof *doll);
    require(doll, "out of memory");
    *doll = (rig){.source = scene_create(program_arena()), .log = report_create(program_arena())};
    return doll;
}

static uint32_t node_named(const scene *source, const char *name) {
    return name ? known_find(KNOWN_NAMES(source->nodes, source->node_count), name) : SCENE_NONE;
}

static vec3d from_node(const scene *source, uint32_t node, vec3d place) {
    for (; node != SCENE_NONE; node = source->nodes[node].parent)
        place = vec3d_subtract(place, source->nodes[node].rest.translation);
    return place;
}

void doll_add_joint(rig *doll, const char *name, const char *parent, vec3d place) {
    scene *source = &doll->source;
    scene_node node = {.name = name,
                       .parent = node_named(source, parent),
                       .rest = TRANSFORM_IDENTITY,
                       .is_socket = true};
    node.rest.translation = from_node(source, node.parent, place);
    *ARENA_PUSH(&source->memory, source->nodes, source->node_count) = node;
}

/* Points 0 and 1 are the poles. Rings are numbered from 1. */
static uint32_t ring_point(uint32_t ring, uint32_t side) {
    return ring == 0 ? 0 : ring > 2 * CAP_RINGS ? 1 : 2 + (ring - 1) * SIDES + side % SIDES;
}

void doll_add_capsule(rig *doll, const char *joint, vec3d from, vec3d to, double radius) {
    scene *source = &doll->source;
    scene_mesh mesh = {.name = joint,
                       .node = node_named(source, joint),
                       .geometry_to_node = AFFINE_IDENTITY,
                       .point_count = 2 + 2 * CAP_RINGS * SIDES};
    mesh.points = ARENA_NEW(&source->memory, vec3d, mesh.point_count);
    mesh.corner_points = ARENA_NEW(&source->memory, uint32_t, 12 * CAP_RINGS * SIDES);
    vec3d axis = vec3d_distance(from, to) ? vec3d_normalize(vec3d_subtract(to, from)) : AT(0, 1, 0);
    vec3d across = vec3d_normalize(vec3d_cross(axis, AT(1, 2, 3)));
    for (uint32_t ring = 0; ring <= 2 * CAP_RINGS + 1; ring++)
        for (uint32_t side = 0; side < SIDES; side++) {
            double angle = PI / 2 * (ring - (ring > CAP_RINGS)) / CAP_RINGS;
            vec3d out = quatd_rotate(quatd_from_axis_angle(axis, 2 * PI * side / SIDES), across);
            out = vec3d_add_scaled(vec3d_scale(out, sin(angle)), axis, -cos(angle));
            mesh.points[ring_point(ring, side)] = from_node(
                source, mesh.node, vec3d_add_scaled(ring > CAP_RINGS ? to : from, out, radius));
            uint32_t quad[] = {ring_point(ring + 1, side),     ring_point(ring, side),
                               ring_point(ring, side + 1),     ring_point(ring, side + 1),
                               ring_point(ring + 1, side + 1), ring_point(ring + 1, side)};
            for (uint32_t *corners = quad; corners < quad + 6; corners += 3)
                if (corners[1] != corners[2] && corners[0] != corners[1])
                    memcpy(&mesh.corner_points[3 * mesh.triangle_count++], corners,
                           sizeof(uint32_t[3]));
        }
    *ARENA_PUSH(&source->memory, source->meshes, source->mesh_count) = mesh;
}

mw_pose *doll_bake(rig *doll, const char *recipe_text) {
    scene_tidy(&doll->source, &doll->log);
    apply_recipe(doll, recipe_text);
    rig_bake(doll);
    return rig_pose(doll, doll->asset);
}

rig *ranger_create(void) {
    rig *ranger = doll_create();
    const char *path = SOURCE_ROOT "/samples/models/ranger.fbx";
    require(import_sources(&path, 1, &(import_options){0}, &ranger->source, &ranger->log),
            "cannot read %s", path);
    apply_recipe(ranger, "{'clips': {'walk': {'loop': true, 'root_motion': true}},"
                         " 'root_joint': 'root', 'tolerance': '0.5mm', 'morphs': false,"
                         " 'sockets': ['foot_l', 'ponytail_2'], 'springs': {'ponytail_1': {}}}");
    rig_bake(ranger);
    return ranger;
}

uint32_t joint_named(const rig *doll, const char *name) {
    uint32_t joint = mw_asset_find_joint(doll->asset, name);
    require(joint != MW_NONE, "there is no joint \"%s\"", name);
    return joint;
}

affine root_affine(const mw_matrix *root) {
    affine result = AFFINE_IDENTITY;
    for (int row = 0; root && row < 3; row++)
        for (int column = 0; column < 4; column++)
            result.rows[row][column] = root->rows[row][column];
    return result;
}

affine joint_world(const rig *doll, const mw_pose *pose, const char *name, const mw_matrix *root) {
    affine world = AFFINE_IDENTITY;
    for (uint32_t joint = joint_named(doll, name); joint != MW_NONE;
         joint = mw_asset_get_joint(doll->asset, joint)->parent) {
        mw_transform given;
        assert_ok(mw_pose_get_local(pose, joint, &given, NULL));
        const float *q = given.rotation;
        affine local = affine_from_transform(&(transform){vec3d_from_floats(given.translation),
                                                          {{q[0], q[1], q[2], q[3]}},
                                                          vec3d_from_floats(given.scale)});
        world = affine_multiply(&local, &world);
    }
    affine above = root_affine(root);
    return affine_multiply(&above, &world);
}

vec3d joint_place(const rig *doll, const mw_pose *pose, const char *name, const mw_matrix *root) {
    affine world = joint_world(doll, pose, name, root);
    return affine_column(&world, 3);
}

mw_matrix root_matrix(vec3d place, vec3d axis, double radians, double scale) {
    affine exact = affine_from_transform(
        &(transform){place, quatd_from_axis_angle(axis, radians), AT(scale, scale, scale)});
    mw_matrix root;
    for (int i = 0; i < 12; i++)
        root.rows[i / 4][i % 4] = (float)exact.rows[i / 4][i % 4];
    return root;
}
