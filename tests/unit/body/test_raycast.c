/* Hit tests, against shapes of known size, and against plain searches in doubles. */
#include "tests/unit/body/doll.h"
#include "tests/unit/runtime/refusal.h"

#include <marrow/raycast.h>

static const mw_matrix SKEWED = {{{-1, 0.3f, 0, 1}, {0, 2, 0, 2}, {0.2f, 0, 0.5f, 3}}};

typedef struct target {
    rig *doll;
    mw_pose *pose;
    float (*scratch)[3];
    size_t scratch_bytes;
} target;

static target target_of(rig *doll) {
    target it = {.doll = doll, .pose = rig_pose(doll, doll->asset)};
    it.scratch_bytes = mw_asset_get_lod(doll->asset, 0)->vertex_count * sizeof *it.scratch;
    it.scratch = arena_allocate(&doll->source.memory, it.scratch_bytes, 1);
    assert_ok(mw_pose_compute(it.pose, 0, NULL, NULL));
    return it;
}

/* A trunk, a ball for a head with a small nose, and a slanting arm. */
static target create_snowman(void) {
    rig *doll = doll_create();
    doll_add_joint(doll, "trunk", NULL, AT(0, 0.5, 0));
    doll_add_joint(doll, "head", "trunk", AT(0, 1.3, 0));
    doll_add_joint(doll, "arm", "trunk", AT(0.3, 1, 0));
    doll_add_joint(doll, "nose", "head", AT(0, 1.5, 0.2));
    doll_add_capsule(doll, "trunk", AT(0, 0.3, 0), AT(0, 1, 0), 0.25);
    doll_add_capsule(doll, "head", AT(0, 1.5, 0), AT(0, 1.5, 0), 0.2);
    doll_add_capsule(doll, "arm", AT(0.4, 1, 0), AT(0.8, 1.3, 0.2), 0.06);
    doll_add_capsule(doll, "nose", AT(0, 1.5, 0.2), AT(0, 1.5, 0.21), 0.01);
    doll_bake(doll, "{}");
    return target_of(doll);
}

static mw_ray ray_between(vec3d from, vec3d to) {
    mw_ray ray = {.struct_size = sizeof ray};
    for (int axis = 0; axis < 3; axis++) {
        ray.origin[axis] = (float)from.at[axis];
        ray.direction[axis] = (float)to.at[axis] - ray.origin[axis];
    }
    return ray;
}

static vec3d along(const mw_ray *ray, double distance) {
    return vec3d_add_scaled(vec3d_from_floats(ray->origin),
                            vec3d_normalize(vec3d_from_floats(ray->direction)), distance);
}

static mw_raycast_hit cast(const target *it, bool is_exact, mw_ray ray) {
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    mw_status status = is_exact ? mw_pose_raycast_triangles(it->pose, it->scratch,
                                                            it->scratch_bytes, &ray, &hit, &error)
                                : mw_pose_raycast_capsules(it->pose, &ray, &hit, &error);
    require(status == MW_OK, "%s", error.message);
    return hit;
}

static mw_capsule_info capsule_of(const rig *doll, uint32_t index) {
    mw_capsule_info info = {.struct_size = sizeof info};
    assert_ok(mw_asset_read_capsule(doll->asset, index, &info, NULL));
    return info;
}

static void the_baker_finds_the_capsules_that_a_mesh_was_made_from(void **state) {
    (void)state;
    static const struct {
        const char *joint;
        uint32_t mesh;
        vec3d ends[2];
        double radius;
    } made[] = {{"trunk", 0, {{{0, -0.2, 0}}, {{0, 0.5, 0}}}, 0.25},
                {"head", MW_NONE, {{{0, 0.2, 0}}, {{0, 0.2, 0}}}, 0.2},
                {"arm", 2, {{{0.1, 0, 0}}, {{0.5, 0.3, 0.2}}}, 0.06}};
    target it = create_snowman();
    assert_int_equal(mw_asset_count_capsules(it.doll->asset), COUNT_OF(made));
    for (uint32_t i = 0; i < COUNT_OF(made); i++) {
        mw_capsule_info found = capsule_of(it.doll, i);
        assert_int_equal(found.joint, joint_named(it.doll, made[i].joint));
        assert_int_equal(found.mesh, made[i].mesh);
        assert_near(found.radius, made[i].radius, 0.02 * made[i].radius);
        bool is_reversed = found.ends[0][1] > found.ends[1][1];
        for (int end = 0; end < 2; end++)
            assert_at(vec3d_from_floats(found.ends[end ^ is_reversed]), made[i].ends[end], 0.006);
    }
    rig_destroy(it.doll);
}

/* Two balls far apart on one joint, and a small one beside them that a clip throws away. */
static void parts_that_one_capsule_cannot_hold_get_their_own(void **state) {
    (void)state;
    rig *doll = doll_create();
    doll_add_joint(doll, "bar", NULL, AT(0, 0, 0));
    doll_add_joint(doll, "pebble", "bar", AT(0, 0, 0));
    doll_add_capsule(doll, "bar", AT(-1, 0, 0), AT(-1, 0, 0), 0.4);
    doll_add_capsule(doll, "bar", AT(1, 0, 0), AT(1, 0, 0), 0.4);
    doll_add_capsule(doll, "pebble", AT(0, 0, 0), AT(0, 0, 0), 0.04);
    transform thrown = {AT(0, 2, 0), QUATD_IDENTITY, AT(1, 1, 1)};
    scene *source = &doll->source;
    *ARENA_PUSH(&source->memory, source->clips, source->clip_count) =
        (scene_clip){.name = "throw",
                     .frames_per_second = 30,
                     .frame_count = 1,
                     .track_count = 1,
                     .tracks = &(scene_track){.node = 1, .sample_count = 1, .samples = &thrown}};
    doll_bake(doll, "{}");
    target it = target_of(doll);
    assert_near(cast(&it, false, ray_between(AT(1, 0, 2), AT(1, 0, 0))).distance, 1.6, 0.01);
    assert_int_equal(cast(&it, false, ray_between(AT(0.3, 0, 2), AT(0.3, 0, 0))).joint, MW_NONE);
    assert_int_equal(cast(&it, false, ray_between(AT(0, 0, 2), AT(0, 0, 0))).joint, 1);
    rig_destroy(doll);
}

static void both_tests_give_the_joint_the_point_and_the_normal(void **state) {
    (void)state;
    target it = create_snowman();
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        mw_ray ray = ray_between(AT(0.12, 1.5, 1000), AT(0.12, 1.5, 990));
        mw_raycast_hit hit = cast(&it, is_exact, ray);
        assert_int_equal(hit.joint, joint_named(it.doll, "head"));
        assert_near(hit.distance, 1000 - 0.16, 0.004);
        assert_at(vec3d_from_floats(hit.point), AT(0.12, 1.5, 0.16), 0.004);
        assert_at(vec3d_from_floats(hit.normal), AT(0.6, 0, 0.8), is_exact ? 0.2 : 0.03);
        assert_int_equal(is_exact ? hit.capsule : hit.triangle, MW_NONE);
        ray.max_distance = 999.8f;
        hit = cast(&it, is_exact, ray);
        assert_true((hit.joint & hit.mesh & hit.capsule & hit.triangle) == MW_NONE);
        assert_int_equal(cast(&it, is_exact, ray_between(AT(0, 1, 1), AT(0, 1, 2))).joint, MW_NONE);

        /* Straight up the trunk's axis; then through it, hidden, to the head. */
        ray = ray_between(AT(0, -1, 0), AT(0, 0, 0));
        assert_near(cast(&it, is_exact, ray).distance, 1.05, 0.004);
        ray.hidden_meshes = &(uint64_t){1};
        ray.hidden_word_count = 1;
        assert_near(cast(&it, is_exact, ray).distance, 2.3, 0.004);

        hit = cast(&it, is_exact, ray_between(AT(0, 0.6, 0), AT(0, 0.6, 1)));
        assert_near(hit.distance, is_exact ? 0.25 : 0, 0.004);
        assert_at(vec3d_from_floats(hit.normal), AT(0, 0, -1), is_exact ? 0.2 : 0);
    }
    mw_transform shrunk = {.rotation = {0, 0, 0, 1}};
    assert_ok(mw_pose_set_local(it.pose, joint_named(it.doll, "head"), &shrunk, NULL));
    assert_ok(mw_pose_compute(it.pose, 0, NULL, NULL));
    assert_near(cast(&it, false, ray_between(AT(0, 2, 0), AT(0, 0, 0))).distance, 0.75, 0.004);
    rig_destroy(it.doll);
}

static vec3d random_point(uint64_t *seed, vec3d center, double reach) {
    for (int axis = 0; axis < 3; axis++)
        center.at[axis] += reach * (2 * test_random(seed) - 1);
    return center;
}

/* How far outside it a point is, in its joint's space. That is convex along any line. */
static double clearance(const mw_capsule_info *capsule, const affine *inwards, vec3d point) {
    vec3d start = vec3d_from_floats(capsule->ends[0]);
    vec3d axis = vec3d_subtract(vec3d_from_floats(capsule->ends[1]), start);
    point = vec3d_subtract(affine_point(inwards, point), start);
    double share = fmin(fmax(vec3d_dot(point, axis) / vec3d_dot(axis, axis), 0), 1);
    return vec3d_distance(point, vec3d_scale(axis, share)) - capsule->radius;
}

/* Finds the ray's deepest point by thirds, and its way in by halves. */
static double search_capsule(const mw_capsule_info *capsule, const affine *inwards,
                             const mw_ray *ray) {
    double low = 0;
    double high = 100;
    for (int i = 0; i < 50; i++) {
        double third = (high - low) / 3;
        if (clearance(capsule, inwards, along(ray, low + third)) <
            clearance(capsule, inwards, along(ray, high - third)))
            high -= third;
        else
            low += third;
    }
    if (clearance(capsule, inwards, along(ray, high)) > 0)
        return HUGE_VAL;
    low = 0;
    for (int i = 0; i < 30; i++)
        *(clearance(capsule, inwards, along(ray, (low + high) / 2)) > 0 ? &low : &high) =
            (low + high) / 2;
    return high;
}

static void capsules_are_exact_under_uneven_scale(void **state) {
    (void)state;
    target it = target_of(rig_create(&(rig_options){.joint_count = 5, .scale = RIG_NON_UNIFORM}));
    assert_ok(mw_pose_sample(it.pose, 0, 0.3, NULL));
    assert_ok(mw_pose_compute_model(it.pose, 0, NULL, NULL));
    vec3d center = joint_place(it.doll, it.pose, "joint2", &SKEWED);
    uint64_t seed = 4;
    int hit_count = 0;
    for (int trial = 0; trial < 100; trial++) {
        mw_ray ray = ray_between(random_point(&seed, center, 4), random_point(&seed, center, 0.6));
        ray.root = &SKEWED;
        double nearest = HUGE_VAL;
        for (uint32_t i = 0; i < mw_asset_count_capsules(it.doll->asset); i++) {
            mw_capsule_info capsule = capsule_of(it.doll, i);
            const char *name = mw_asset_get_joint(it.doll->asset, capsule.joint)->name;
            affine world = joint_world(it.doll, it.pose, name, &SKEWED);
            affine inwards;
            assert_true(affine_invert(&world, &inwards));
            nearest = fmin(nearest, search_capsule(&capsule, &inwards, &ray));
        }
        mw_raycast_hit hit = cast(&it, false, ray);
        assert_int_equal(hit.joint == MW_NONE, nearest == HUGE_VAL);
        if (hit.joint != MW_NONE)
            assert_at(vec3d_from_floats(hit.point), along(&ray, nearest), 1e-4);
        hit_count += hit.joint != MW_NONE;
    }
    assert_in_range(hit_count, 20, 95);
    rig_destroy(it.doll);
}

static void joints_that_a_lod_leaves_out_rest_under_their_parents(void **state) {
    (void)state;
    target it = create_snowman();
    mw_matrix trunk = root_matrix(AT(5, 0, 0), AT(0, 0, 1), PI / 2, 2);
    mw_ray ray = ray_between(AT(3, 0, 9), AT(3, 0, 0));
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    assert_ok(mw_raycast_capsules(it.doll->asset, &trunk, 1, &ray, &hit, NULL));
    assert_int_equal(hit.joint, joint_named(it.doll, "head"));
    assert_near(hit.distance, 9 - 0.4, 0.008);
    rig_destroy(it.doll);
}

typedef struct expected_hit {
    double distance;
    vec3d normal;
    uint32_t node;
} expected_hit;

static uint32_t heaviest_node(const scene_mesh *mesh, const uint32_t *corners, vec3d shares) {
    double weights[16] = {0};
    uint32_t heaviest = 0;
    for (int k = 0; k < 3; k++)
        for (uint32_t i = mesh->first_influence[corners[k]];
             i < mesh->first_influence[corners[k] + 1]; i++) {
            uint32_t node = mesh->bindings[mesh->influences[i].binding].node;
            require(node < COUNT_OF(weights), "too many nodes");
            weights[node] += shares.at[k] * mesh->influences[i].weight;
            heaviest = weights[node] > weights[heaviest] ? node : heaviest;
        }
    return heaviest;
}

/* Solves corner + u * edge + v * edge = origin + t * direction for each triangle. */
static expected_hit search_triangles(const scene_mesh *mesh, const vec3d *points,
                                     const mw_ray *ray) {
    expected_hit nearest = {.distance = HUGE_VAL};
    vec3d back = vec3d_subtract(along(ray, 0), along(ray, 1));
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->corner_points[3 * i];
        vec3d first = vec3d_subtract(points[corners[1]], points[corners[0]]);
        vec3d second = vec3d_subtract(points[corners[2]], points[corners[0]]);
        affine basis = affine_from_columns(first, second, back, points[corners[0]]);
        affine inverse;
        if (!affine_invert(&basis, &inverse))
            continue;
        vec3d at = affine_point(&inverse, along(ray, 0));
        vec3d normal = vec3d_cross(first, second);
        if (at.x >= 0 && at.y >= 0 && at.x + at.y <= 1 && at.z >= 0 && at.z < nearest.distance)
            nearest =
                (expected_hit){at.z, vec3d_normalize(vec3d_scale(normal, vec3d_dot(normal, back))),
                               heaviest_node(mesh, corners, AT(1 - at.x - at.y, at.x, at.y))};
    }
    return nearest;
}

static void triangles_are_those_of_the_source_morphed_and_skinned(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int variant = 0; variant < 2; variant++) {
        rig *doll = rig_create(&(rig_options){.joint_count = 9,
                                              .frame_count = 4,
                                              .morph_count = 2,
                                              .dual_quaternions = variant,
                                              .bake.tolerance_meters = variant ? 2e-5 : 4e-6});
        target it = target_of(doll);
        const scene_mesh *mesh = &doll->source.meshes[0];
        vec3d *points = source_points(doll, &doll->source.clips[0], 2);
        affine root = root_affine(&SKEWED);
        for (uint32_t i = 0; i < mesh->point_count; i++)
            points[i] = affine_point(&root, points[i]);
        assert_ok(mw_pose_sample(it.pose, 0, 2 / 30.0, NULL));
        assert_ok(mw_pose_compute(it.pose, 0, variant ? NULL : &SKEWED, NULL));
        int hit_count = 0;
        for (uint32_t i = 0; i < mesh->point_count; i++) {
            mw_ray ray =
                ray_between(random_point(&seed, points[i], 5), random_point(&seed, points[i], 0.4));
            ray.root = variant ? &SKEWED : NULL;
            expected_hit expected = search_triangles(mesh, points, &ray);
            mw_raycast_hit hit = cast(&it, true, ray);
            assert_int_equal(hit.joint == MW_NONE, expected.distance == HUGE_VAL);
            if (hit.joint == MW_NONE)
                continue;
            hit_count++;
            assert_at(vec3d_from_floats(hit.point), along(&ray, expected.distance), 1e-3);
            assert_at(vec3d_from_floats(hit.normal), expected.normal, 5e-3);
            assert_int_equal(hit.joint, joint_named(doll, doll->source.nodes[expected.node].name));
        }
        assert_in_range(hit_count, 20, 95);
        rig_destroy(doll);
    }
}

/* From inside the trunk, at its vertices and the middles of its edges. */
static void no_ray_slips_through_a_closed_mesh(void **state) {
    (void)state;
    target it = create_snowman();
    cast(&it, true, ray_between(AT(0, 0.6, 0), AT(0, 0, 0)));
    const uint16_t *indices = mw_asset_get_lod(it.doll->asset, 0)->indices;
    mw_skinned_positions positions = {
        .struct_size = sizeof positions, .data = it.scratch, .size_bytes = it.scratch_bytes};
    for (uint32_t i = 0; i < mw_asset_get_submesh(it.doll->asset, 0, 0)->index_count; i += 3) {
        vec3d aim = vec3d_add(vec3d_from_floats(it.scratch[indices[i]]),
                              vec3d_from_floats(it.scratch[indices[i + i % 2]]));
        mw_ray ray = ray_between(AT(0, 0.5, 0), vec3d_scale(aim, 0.5));
        ray.hidden_meshes = &(uint64_t){~UINT64_C(1)};
        ray.hidden_word_count = 1;
        mw_raycast_hit hit = {.struct_size = sizeof hit};
        assert_ok(mw_raycast_triangles(it.doll->asset, &positions, &ray, &hit, NULL));
        assert_int_equal(hit.mesh, 0);
        vec3d point = {0};
        for (uint32_t k = 0; k < 3; k++)
            point = vec3d_add_scaled(
                point, vec3d_from_floats(it.scratch[indices[3 * hit.triangle + k]]), hit.shares[k]);
        assert_at(point, vec3d_scale(aim, 0.5), 1e-5);
    }
    rig_destroy(it.doll);
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    target it = create_snowman();
    const mw_asset *asset = it.doll->asset;
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    const mw_ray good = ray_between(AT(0, 1, 2), AT(0, 1, 0));
    mw_ray rays[] = {good, good, good, good, good, good};
    static const char *const parts[] = {"not finite",    "no direction", "`max_distance`",
                                        "hidden_meshes", "flattens",     "struct_size"};
    rays[0].origin[1] = NAN;
    rays[1].direction[2] = 0;
    rays[2].max_distance = NAN;
    rays[3].hidden_word_count = 1;
    rays[4].root = &(mw_matrix){0};
    rays[5].struct_size = 0;
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        assert_refused(mw_pose_raycast_capsules(it.pose, &rays[i], &hit, &error), parts[i]);
        assert_refused(mw_pose_raycast_triangles(it.pose, it.scratch, it.scratch_bytes, &rays[i],
                                                 &hit, &error),
                       parts[i]);
    }
    assert_refused(mw_pose_raycast_capsules(it.pose, &good, NULL, &error), "mw_raycast_hit");
    assert_refused(mw_pose_raycast_triangles(it.pose, it.scratch, 12, &good, &hit, &error),
                   "bytes");
    assert_refused(mw_pose_raycast_triangles(it.pose, NULL, 0, &good, &hit, &error), "NULL");
    assert_refused(mw_asset_read_capsule(asset, 3, NULL, &error), "no capsule 3");
    mw_matrix *joints = mw_pose_edit_model(it.pose);
    assert_refused(mw_raycast_capsules(asset, joints, 5, &good, &hit, &error), "5 matrices");
    joints[1].rows[0][3] = NAN;
    assert_refused(mw_pose_raycast_capsules(it.pose, &good, &hit, &error),
                   "\"head\" is not finite");
    assert_fails(
        mw_pose_raycast_triangles(it.pose, it.scratch, it.scratch_bytes, &good, &hit, &error),
        MW_ERROR_STATE, "mw_pose_compute");

    mw_skinned_positions positions = {
        .struct_size = sizeof positions, .data = it.scratch, .size_bytes = it.scratch_bytes};
    it.scratch[5][2] = NAN;
    assert_refused(mw_raycast_triangles(asset, &positions, &good, &hit, &error), "not finite");
    positions.bounds = &(mw_bounds){.min = {NAN}};
    assert_refused(mw_raycast_triangles(asset, &positions, &good, &hit, &error), "bounds");
    positions.format = MW_FORMAT_SNORM16X4;
    assert_refused(mw_raycast_triangles(asset, &positions, &good, &hit, &error), "packing");
    positions.lod = 1;
    assert_refused(mw_raycast_triangles(asset, &positions, &good, &hit, &error), "no LOD 1");
    assert_near(hit.distance, 0, 0);

    mw_asset *old;
    assert_ok(mw_asset_open_file(SOURCE_ROOT "/tests/stability/releases/1.0.0/dual.marrow", NULL,
                                 &old, NULL));
    assert_fails(mw_raycast_capsules(old, joints, 1, &good, &hit, &error), MW_ERROR_UNSUPPORTED,
                 "bake it again");
    mw_asset_close(old);
    rig_destroy(it.doll);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_baker_finds_the_capsules_that_a_mesh_was_made_from),
        cmocka_unit_test(parts_that_one_capsule_cannot_hold_get_their_own),
        cmocka_unit_test(both_tests_give_the_joint_the_point_and_the_normal),
        cmocka_unit_test(capsules_are_exact_under_uneven_scale),
        cmocka_unit_test(joints_that_a_lod_leaves_out_rest_under_their_parents),
        cmocka_unit_test(triangles_are_those_of_the_source_morphed_and_skinned),
        cmocka_unit_test(no_ray_slips_through_a_closed_mesh),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
