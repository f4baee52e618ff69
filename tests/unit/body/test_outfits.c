/* The springs and capsules of parts, once they are on a body. */
#include "tests/unit/body/doll.h"

#include <marrow/parts.h>
#include <marrow/raycast.h>
#include <marrow/spring.h>

#define G 9.80665
#define POST_RADIUS 0.1
#define POST_Z 0.3
#define TAIL_RADIUS 0.02

static const char *const links[] = {"a", "b", "c"};

enum {
    POST = 1,  /* a post stands at POST_Z, with a flag that swings at its foot */
    CHAIN = 2, /* two links of 0.25 hang from (0, 2, 0) */
    CHAIN_JOINTS = 4
};

static rig *create(unsigned pieces, const char *recipe_text) {
    rig *doll = doll_create();
    doll_add_joint(doll, "post", NULL, AT(0, 0, POST_Z));
    if (pieces & POST)
        doll_add_capsule(doll, "post", AT(0, 1, POST_Z), AT(0, 2.5, POST_Z), POST_RADIUS);
    for (uint32_t i = 0; pieces & (CHAIN | CHAIN_JOINTS) && i < COUNT_OF(links); i++) {
        vec3d head = AT(0, 2 - 0.25 * i, 0);
        doll_add_joint(doll, links[i], i ? links[i - 1] : "post", head);
        if (pieces & CHAIN && i < 2)
            doll_add_capsule(doll, links[i], head, AT(0, head.y - 0.25, 0), 0.02);
    }
    if (pieces & POST) {
        doll_add_joint(doll, "flag", "post", AT(1, 0.5, POST_Z));
        doll_add_capsule(doll, "flag", AT(1, 0.5, POST_Z), AT(1, 0.2, POST_Z), 0.05);
    }
    doll_bake(doll, recipe_text);
    return doll;
}

/* A doll that stands for the outfit, with memory of its own. */
static rig *dress(const rig *body, const mw_part *parts, uint32_t count) {
    rig *outfit = doll_create();
    mw_error error;
    require(mw_asset_attach(body->asset, parts, count, &outfit->asset, &error) == MW_OK, "%s",
            error.message);
    return outfit;
}

static mw_pose *blow(rig *doll, float wind) {
    mw_spring_options options = {
        .struct_size = sizeof options, .seconds = 0.05, .wind = {0, 0, wind}};
    options.state_bytes = mw_spring_state_size_bytes(doll->asset);
    options.state = arena_allocate(&doll->source.memory, 1, options.state_bytes);
    mw_pose *pose = rig_pose(doll, doll->asset);
    for (int i = 0; i < 200; i++) {
        assert_ok(mw_pose_set_rest(pose, NULL));
        assert_ok(mw_pose_update_springs(pose, &options, NULL, 1, NULL));
    }
    return pose;
}

/* The air's drag times the wind, against a stiffness of 0.5 and gravity. */
static void assert_trails(rig *doll, double length) {
    mw_pose *pose = blow(doll, -6);
    double angle = atan(6 / (1.5 * G));
    for (int i = 0; i < 2; i++)
        assert_at(vec3d_subtract(joint_place(doll, pose, links[i + 1], NULL),
                                 joint_place(doll, pose, links[i], NULL)),
                  AT(0, -length * cos(angle), -length * sin(angle)), 1e-3);
}

static void a_worn_part_swings_and_keeps_out_of_the_body(void **state) {
    (void)state;
    /* The second body has the chain's joints, on either side of its own spring's. */
    for (unsigned kept = 0; kept <= CHAIN_JOINTS; kept += CHAIN_JOINTS) {
        rig *body = create(POST | kept, "{'springs': {'flag': {}}}");
        rig *part = create(CHAIN, "{'springs': {'a': {'max_angle': 120}}}");
        rig *outfit = dress(body, (mw_part[]){{.asset = part->asset}, {.asset = part->asset}}, 2);
        const char *const springs[] = {kept ? "a" : "flag", kept ? "flag" : "a", "b"};
        for (uint32_t i = 0; i < COUNT_OF(springs); i++)
            assert_int_equal(mw_asset_get_spring_joint(outfit->asset, i),
                             joint_named(outfit, springs[i]));
        assert_int_equal(mw_asset_get_spring_joint(outfit->asset, 3), MW_NONE);
        assert_trails(outfit, 0.25);
        vec3d end = joint_place(outfit, blow(outfit, 12), "c", NULL);
        assert_near(hypot(end.x, end.z - POST_Z), POST_RADIUS + TAIL_RADIUS, 0.005);
        rig_destroy(outfit);
        rig_destroy(part);
        rig_destroy(body);
    }
}

static void a_part_that_was_baked_to_meet_nothing_passes_through_the_body(void **state) {
    (void)state;
    rig *body = create(POST, "{}");
    rig *part = create(CHAIN, "{'springs': {'a': {'colliders': []}}}");
    rig *outfit = dress(body, &(mw_part){.asset = part->asset}, 1);
    vec3d end = joint_place(outfit, blow(outfit, 12), "c", NULL);
    assert_near(end.z, 0.5 * sin(atan(12 / (1.5 * G))), 1e-3);
    rig_destroy(outfit);
    rig_destroy(part);
    rig_destroy(body);
}

static void a_held_part_keeps_its_own_colliders_and_an_outfit_can_be_a_body(void **state) {
    (void)state;
    rig *body = create(POST, "{'springs': {'flag': {}}}");
    rig *part = create(POST | CHAIN, "{'springs': {'a': {'max_angle': 120}}}");
    mw_transform aside = {{5, 0, -(float)POST_Z}, {0, 0, 0, 1}, {1, 1, 1}};
    rig *inner = dress(body, &(mw_part){part->asset, "post", &aside}, 1);
    rig *outfit = dress(inner, &(mw_part){body->asset, "flag", &aside}, 1);
    assert_trails(outfit, 0.25);
    vec3d end = joint_place(outfit, blow(outfit, 12), "c", NULL);
    assert_near(hypot(end.x - 5, end.z - POST_Z), POST_RADIUS + TAIL_RADIUS, 0.005);
    rig_destroy(outfit);
    rig_destroy(inner);
    rig_destroy(part);
    rig_destroy(body);
}

static mw_raycast_hit shoot(rig *doll, float x, float y, uint64_t hidden) {
    mw_pose *pose = rig_pose(doll, doll->asset);
    assert_ok(mw_pose_compute_model(pose, 0, NULL, NULL));
    mw_ray ray = {sizeof ray, 0, {x, y, -4}, {0, 0, 1}, NULL, &hidden, 1};
    mw_raycast_hit hit = {.struct_size = sizeof hit};
    assert_ok(mw_pose_raycast_capsules(pose, &ray, &hit, NULL));
    return hit;
}

static void a_ray_hits_a_part_unless_all_of_it_is_hidden(void **state) {
    (void)state;
    rig *body = create(POST, "{}");
    rig *chain = create(CHAIN, "{}");
    rig *club = doll_create();
    doll_add_joint(club, "club", NULL, AT(0, 0, 0));
    doll_add_capsule(club, "club", AT(0, 0, 0), AT(0, 0.2, 0), 0.05);
    doll_add_capsule(club, "club", AT(0, 0.2, 0), AT(0, 0.4, 0), 0.05);
    club->source.meshes[1].name = "head";
    club->source.nodes[0].is_socket = false;
    doll_bake(club, "{}");
    /* Twice the size, and lying along -x. */
    mw_transform grip = {{-1, 1, 0}, {0, 0, 1, 1}, {2, 2, 2}};
    rig *outfit =
        dress(body, (mw_part[]){{.asset = chain->asset}, {club->asset, "post", &grip}}, 2);

    mw_raycast_hit link = shoot(outfit, 0, 1.6f, 0);
    assert_int_equal(link.joint, joint_named(outfit, "b"));
    assert_int_equal(link.mesh, mw_asset_find_mesh(outfit->asset, "b"));
    assert_near(link.distance, 4 - 0.02, 0.003);
    assert_near(shoot(outfit, 0, 1.6f, 1u << link.mesh).distance, 4 + POST_Z - POST_RADIUS, 0.005);

    uint64_t head = 1u << mw_asset_find_mesh(outfit->asset, "head");
    assert_near(shoot(outfit, -1.5f, 1, head >> 1).distance, 4 + POST_Z - 2 * 0.05, 0.01);
    assert_int_equal(shoot(outfit, -1.5f, 1, head | head >> 1).joint, MW_NONE);
    assert_int_equal(shoot(outfit, -2, 1, 0).joint, MW_NONE);
    rig_destroy(outfit);
    rig_destroy(club);
    rig_destroy(chain);
    rig_destroy(body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worn_part_swings_and_keeps_out_of_the_body),
        cmocka_unit_test(a_part_that_was_baked_to_meet_nothing_passes_through_the_body),
        cmocka_unit_test(a_held_part_keeps_its_own_colliders_and_an_outfit_can_be_a_body),
        cmocka_unit_test(a_ray_hits_a_part_unless_all_of_it_is_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
