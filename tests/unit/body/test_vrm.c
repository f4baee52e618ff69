/* Springs from VRM files, against the procedure that the specification of VRMC_springBone gives. */
#include "tests/unit/body/doll.h"
#include "tests/unit/import/fixture.h"
#include "tools/scene/binding/reparent.h"

#include <marrow/spring.h>

/* Hair of three nodes hangs from a head, and each shows a triangle. "ball" shows nothing. */
#define MODEL                                                                                      \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':["                          \
    "{'name':'head','mesh':0,'translation':[0,1,0],'children':[1,4]},"                             \
    "{'name':'a','mesh':0,'children':[2]},"                                                        \
    "{'name':'b','mesh':0,'translation':[0,-0.2,0],'children':[3]},"                               \
    "{'name':'c','mesh':0,'translation':[0.06,-0.08,0]},"                                          \
    "{'name':'ball','translation':[0,-0.2,0],'scale':[2,2,2]}],"
#define VRM_1(members)                                                                             \
    MODEL "'extensionsUsed':['VRMC_springBone'],'extensions':{'VRMC_springBone':{" members "}}"
#define VRM_0(members) MODEL "'extensions':{'VRM':{'secondaryAnimation':{" members "}}}"
#define FORCES "'dragForce':0.2,'gravityPower':0.3,"
#define JOINTS                                                                                     \
    "'joints':[{" FORCES "'stiffness':0.7,'gravityDir':[0,-0.8,0.6],'node':1},"                    \
    "{" FORCES "'stiffness':0.7,'gravityDir':[0,-0.8,0.6],'node':2},{'node':3}]"
#define BONES FORCES "'stiffiness':0.7,'gravityDir':{'x':0,'y':-0.8,'z':-0.6},'bones':[1]"

typedef struct hair {
    rig *doll;
    mw_pose *pose;
    mw_spring_options options;
} hair;

static rig *import_hair(fixture *test, const char *members) {
    if (!test->accessor_count)
        ADD_FLOATS(test, "VEC3", 3, 0, 0, 0, 0.1f, 0, 0, 0, -0.1f, 0);
    const char *path = write_gltf(test, "hair.vrm", members);
    rig *doll = doll_create();
    require(import_sources(&path, 1, &test->options, &doll->source, &doll->log), "%s",
            report_find(&doll->log, REPORT_ERROR, ""));
    return doll;
}

static hair bake_hair(rig *doll, const char *recipe_text) {
    hair it = {.doll = doll, .pose = doll_bake(doll, recipe_text)};
    it.options.struct_size = sizeof it.options;
    it.options.seconds = 1.0 / 60;
    it.options.state_bytes = mw_spring_state_size_bytes(doll->asset);
    it.options.state = ARENA_NEW(&doll->source.memory, char, it.options.state_bytes);
    return it;
}

static void run_frames(const hair *it, const mw_matrix *root, int count) {
    for (int i = 0; i < count; i++) {
        assert_ok(mw_pose_set_rest(it->pose, NULL));
        assert_ok(mw_pose_update_springs(it->pose, &it->options, root, 1, NULL));
    }
}

typedef struct verlet_joint {
    vec3d bone; /* at rest */
    vec3d previous_tail;
    vec3d tail;
} verlet_joint;

/* Leaves `head` and `rotation` as the next joint's. */
static void step_verlet(verlet_joint *joint, vec3d *head, quatd *rotation) {
    vec3d axis = quatd_rotate(*rotation, vec3d_normalize(joint->bone));
    vec3d next =
        vec3d_add_scaled(joint->tail, vec3d_subtract(joint->tail, joint->previous_tail), 0.8);
    next = vec3d_add_scaled(next, axis, 0.7 / 60);
    next = vec3d_add_scaled(next, AT(0, -0.8, 0.6), 0.3 / 60);
    vec3d direction = vec3d_normalize(vec3d_subtract(next, *head));
    joint->previous_tail = joint->tail;
    joint->tail = *head = vec3d_add_scaled(*head, direction, vec3d_length(joint->bone));
    vec3d across = vec3d_cross(axis, direction);
    quatd turn = {{across.x, across.y, across.z, 1 + vec3d_dot(axis, direction)}};
    *rotation = quatd_multiply(quatd_normalize(turn), *rotation);
}

/* With a centre, the hair swings as if the character stood still. */
static void assert_follows_specification(rig *doll, int joint_count, bool has_center) {
    hair it = bake_hair(doll, "{}");
    verlet_joint joints[] = {{.bone = AT(0, -0.2, 0), .tail = AT(0, 0.8, 0)},
                             {.bone = AT(0.06, -0.08, 0), .tail = AT(0.06, 0.72, 0)},
                             {.bone = AT(0.042, -0.056, 0), .tail = AT(0.102, 0.664, 0)}};
    for (int i = 0; i < 3; i++)
        joints[i].previous_tail = joints[i].tail;
    for (int frame = 0; frame < 120; frame++) {
        vec3d at = AT(0.3 * sin(frame * 0.15), 0.05 * sin(frame * 0.4), 0.02 * frame);
        double yaw = has_center ? 0 : sin(frame * 0.1);
        mw_matrix root = root_matrix(at, AT(0, 1, 0), yaw, 1);
        run_frames(&it, &root, 1);
        vec3d head = vec3d_add_scaled(AT(0, 1, 0), at, !has_center);
        quatd rotation = quatd_from_axis_angle(AT(0, 1, 0), yaw);
        for (int i = 0; i < 3; i++) {
            if (i < joint_count)
                step_verlet(&joints[i], &head, &rotation);
            else
                head = vec3d_add(head, quatd_rotate(rotation, joints[i].bone));
        }
        affine last = joint_world(doll, it.pose, "c", has_center ? NULL : &root);
        assert_at(affine_point(&last, joints[2].bone), head, 2e-5);
    }
    assert_null(report_find(&doll->log, REPORT_WARNING, ""));
    rig_destroy(doll);
}

static void both_versions_swing_as_the_specification_says(void **state) {
    assert_follows_specification(import_hair(*state, VRM_1("'springs':[{" JOINTS "}]")), 2, false);
    assert_follows_specification(
        import_hair(*state, VRM_0("'boneGroups':[{'center':-1," BONES "}]")), 3, false);
}

static void a_centre_carries_the_hair_even_if_it_shows_nothing(void **state) {
    assert_follows_specification(import_hair(*state, VRM_1("'springs':[{'center':4," JOINTS "}]")),
                                 2, true);
    rig *doll = import_hair(*state, VRM_0("'boneGroups':[{'center':4," BONES "}]"));
    reparent_add_helpers(&doll->source, (bool[]){true, true, false, false, true});
    assert_follows_specification(doll, 3, true);
}

/* Each touches the tail at 0.05 m from (0, 0.8, 0.1), and gravity presses the tail to it. */
static void a_tail_rests_against_its_colliders(void **state) {
#define PRESSED "'gravityPower':1,'hitRadius':0.02,"
#define PRESSED_JOINT                                                                              \
    ",'colliderGroups':[{'colliders':[0]}],'springs':[{'colliderGroups':[0,0],'joints':[{" PRESSED \
    "'gravityDir':[0,0,1],'node':1},{'node':2}]}]"
    static const char *const files[] = {
        VRM_1("'colliders':[{'node':4,'shape':{'sphere':{'offset':[0,0,0.05],'radius':0.03}}}"
              "]" PRESSED_JOINT),
        VRM_1("'colliders':[{'node':0,'shape':{'capsule':{'offset':[-1,-0.2,0.1],"
              "'tail':[2,-0.2,0.1],'radius':0.03}}}]" PRESSED_JOINT),
        VRM_0("'colliderGroups':[{'node':4,'colliders':[{'offset':{'z':-0.05},'radius':0.03}]}],"
              "'boneGroups':[{" PRESSED
              "'gravityDir':{'z':-1},'bones':[1],'colliderGroups':[0]}]")};
    double radians = atan(0.1 / 0.2) - acos((0.04 + 0.05 - 0.05 * 0.05) / (2 * 0.2 * sqrt(0.05)));
    vec3d expected = AT(0, 1 - 0.2 * cos(radians), 0.2 * sin(radians));
    for (size_t i = 0; i < 2 * COUNT_OF(files); i++) {
        hair it = bake_hair(import_hair(*state, files[i / 2]),
                            i % 2 ? "{'units': 'cm', 'up': 'z', 'handedness': 'left'}" : "{}");
        run_frames(&it, NULL, 30);
        vec3d tail = joint_place(it.doll, it.pose, "b", NULL);
        assert_at(i % 2 ? AT(tail.x / 100, tail.z / 100, tail.y / 100) : tail, expected, 1e-4);
        rig_destroy(it.doll);
    }
}

static void the_recipe_overrides_or_drops_them(void **state) {
    hair it =
        bake_hair(import_hair(*state, VRM_1("'springs':[{" JOINTS "}]")), "{'springs': false}");
    assert_int_equal(mw_asset_get_spring_joint(it.doll->asset, 0), MW_NONE);
    rig_destroy(it.doll);
    it =
        bake_hair(import_hair(*state, VRM_1("'springs':[{" JOINTS "}]")), "{'springs': {'a': {}}}");
    run_frames(&it, NULL, 30);
    assert_at(joint_place(it.doll, it.pose, "c", NULL), AT(0.06, 0.72, 0), 1e-5);
    rig_destroy(it.doll);
}

static void faults_warn_and_the_rest_is_kept(void **state) {
    static const char *const files[] = {
        VRM_1("'springs':[{'center':9," JOINTS "}]"),
        VRM_1("'springs':[{'colliderGroups':[0]," JOINTS "}]"),
        VRM_1("'springs':[{" JOINTS "},{" JOINTS "}]"),
        VRM_1("'springs':[{'joints':[{'node':4},{'node':1},{'node':2},{'node':-1}]}]"),
        VRM_1("'springs':[{'joints':[{'node':1,'stiffness':'firm'},{'node':3}]}]"),
        VRM_1("'springs':[{'joints':[{'node':1,'gravityDir':[1e300,0,0]},{'node':3}]}]"),
        VRM_1("'colliders':[{'node':0}],'springs':[{" JOINTS "}]"),
        VRM_1("'colliderGroups':[{'colliders':[0]}],'springs':[{" JOINTS "}]"),
        VRM_0("'boneGroups':[{'bones':[-1,1,2]}]"),
        VRM_0("'colliderGroups':[{'node':-1,'colliders':[{}]}],'boneGroups':[{'bones':[1]}]")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        hair it = bake_hair(import_hair(*state, files[i]), "{}");
        require(report_find(&it.doll->log, REPORT_WARNING, "its spring bones have"), "%s",
                files[i]);
        assert_int_equal(mw_asset_get_spring_joint(it.doll->asset, 0), joint_named(it.doll, "a"));
        run_frames(&it, NULL, 2);
        rig_destroy(it.doll);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(both_versions_swing_as_the_specification_says),
        FIXTURE_TEST(a_centre_carries_the_hair_even_if_it_shows_nothing),
        FIXTURE_TEST(a_tail_rests_against_its_colliders),
        FIXTURE_TEST(the_recipe_overrides_or_drops_them),
        FIXTURE_TEST(faults_warn_and_the_rest_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
