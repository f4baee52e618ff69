/* LODs of real characters, played through a library of motion that their bake has not seen: frames
 * from all over the 76 clips of KayKit's Mage, who runs, fights, sits and falls. */
#include "tests/support/library_rig.h"
#include "tests/unit/lod/played.h"

#define MAGE "kaykit/Mage.glb"
#define LOD_COUNT 5u
#define FRAME_COUNT 24u
#define FIST_RADIANS 1.3

typedef enum naming {
    KAYKIT,
    QUATERNIUS,
    BIPED
} naming;

static const char *const joint_names[][3] = {{"lowerleg.l", "LowerLeg.L", "Bip01 L Calf"},
                                             {"lowerarm.r", "LowerArm.R", "Bip01 R Forearm"},
                                             {"lowerleg.r", "LowerLeg.R", "Bip01 R Calf"},
                                             {"lowerarm.l", "LowerArm.L", "Bip01 L Forearm"},
                                             {"upperleg.l", "UpperLeg.L", "Bip01 L Thigh"},
                                             {"upperarm.r", "UpperArm.R", "Bip01 R UpperArm"},
                                             {"upperleg.r", "UpperLeg.R", "Bip01 R Thigh"},
                                             {"upperarm.l", "UpperArm.L", "Bip01 L UpperArm"},
                                             {"hips", "Root", "Bip01 Pelvis"},
                                             {"spine", "Abdomen", "Bip01 Spine1"},
                                             {"chest", "Chest", "Bip01 Spine2"},
                                             {"head", "Head", "Bip01 Head"},
                                             {"hand.l", "Wrist.L", "Bip01 L Hand"},
                                             {"hand.r", "Wrist.R", "Bip01 R Hand"},
                                             {"foot.l", "Foot.L", "Bip01 L Foot"},
                                             {"foot.r", "Foot.R", "Bip01 R Foot"}};
#define LIMB_JOINTS 8u /* the first of those */

static uint32_t find_node(const scene *source, const char *name) {
    uint32_t node = 0;
    while (node < source->node_count && strcmp(source->nodes[node].name, name) != 0)
        node++;
    require(node < source->node_count, "there is no joint %s", name);
    return node;
}

static quatd world_rotation(const scene_pose *pose, uint32_t node) {
    return node == SCENE_NONE ? QUATD_IDENTITY : affine_to_transform(&pose->worlds[node]).rotation;
}

static void set_tour_frame(scene_pose *pose, uint32_t index) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < pose->source->clip_count; i++)
        total += pose->source->clips[i].frame_count;
    uint32_t frame = (2 * index + 1) * total / (2 * FRAME_COUNT);
    const scene_clip *clip = pose->source->clips;
    for (; frame >= clip->frame_count; clip++)
        frame -= clip->frame_count;
    scene_pose_set_frame(pose, clip, frame);
}

static bool is_finger(const char *name) {
    return strstr(name, "Finger") || strstr(name, "Index") || strstr(name, "Middle") ||
           strstr(name, "Ring") || strstr(name, "Pinky");
}

/* Turns each joint from its rest as the Mage's turns in the world. The Mage has no fingers. */
static void retarget(const scene_pose *mage, const scene_pose *mage_rest, const scene_pose *rest,
                     naming names, double grip, scene_pose *pose) {
    scene_pose_set_frame(pose, NULL, 0);
    for (uint32_t node = 0; node < pose->source->node_count; node++) {
        const scene_node *joint = &pose->source->nodes[node];
        quatd *rotation = &pose->locals[node].rotation;
        vec3d hinge = names == BIPED ? vec3d_make(0, 0, 1) : vec3d_make(-1, 0, 0);
        if (is_finger(joint->name))
            *rotation =
                quatd_multiply(*rotation, quatd_from_axis_angle(hinge, grip * FIST_RADIANS));
        for (size_t i = 0; i < COUNT_OF(joint_names); i++) {
            if (strcmp(joint->name, joint_names[i][names]) != 0)
                continue;
            uint32_t model = find_node(mage->source, joint_names[i][KAYKIT]);
            quatd turn = quatd_multiply(world_rotation(mage, model),
                                        quatd_conjugate(world_rotation(mage_rest, model)));
            *rotation = quatd_multiply(quatd_conjugate(world_rotation(pose, joint->parent)),
                                       quatd_multiply(turn, world_rotation(rest, node)));
            scene_pose_update(pose);
        }
    }
}

/* Replaces the clips of `source` by one that visits the Mage's. */
static void add_tour(scene *source, const scene *mage_scene, naming names) {
    arena *memory = &source->memory;
    scene_pose mage = scene_pose_create(mage_scene, memory);
    scene_pose mage_rest = scene_pose_create(mage_scene, memory);
    scene_pose rest = scene_pose_create(source, memory);
    scene_pose pose = scene_pose_create(source, memory);
    scene_clip tour = {.name = "tour",
                       .frames_per_second = 1,
                       .duration_seconds = FRAME_COUNT - 1,
                       .frame_count = FRAME_COUNT};
    for (uint32_t node = 0; node < source->node_count; node++)
        *ARENA_PUSH(memory, tour.tracks, tour.track_count) =
            (scene_track){.node = node,
                          .sample_count = FRAME_COUNT,
                          .samples = ARENA_NEW(memory, transform, FRAME_COUNT)};
    for (uint32_t frame = 0; frame < FRAME_COUNT; frame++) {
        set_tour_frame(&mage, frame);
        if (names != KAYKIT)
            retarget(&mage, &mage_rest, &rest, names, frame % 3 / 2.0, &pose);
        for (uint32_t node = 0; node < source->node_count; node++)
            tour.tracks[node].samples[frame] = (names == KAYKIT ? mage : pose).locals[node];
    }
    source->clips = arena_copy(memory, &tour, 1, sizeof tour);
    source->clip_count = 1;
}

static rig *bake_tour(const char *model, naming names) {
    rig *mage = prepare_file(model_path(MAGE), "{}");
    rig *library = prepare_file(model_path(model), "{'tolerance':'5mm'}");
    add_tour(&library->source, &mage->source, names);
    rig_destroy(mage);
    rig_bake_library(library);
    return library;
}

/* Turning the joint by a radian must move some vertex by a good part of a limb. */
static void assert_moves(rig *made, uint32_t lod, const char *name) {
    uint32_t joint = mw_asset_find_joint(made->asset, name);
    mw_pose *pose = rig_pose(made, made->asset);
    played_lod still = played_create(made, made->asset, lod);
    played_lod bent = played_create(made, made->asset, lod);
    assert_ok(mw_pose_set_rest(pose, NULL));
    played_skin(&still, pose);
    mw_transform local;
    assert_ok(mw_pose_get_local(pose, joint, &local, NULL));
    quatd rest = {{local.rotation[0], local.rotation[1], local.rotation[2], local.rotation[3]}};
    quatd turned = quatd_multiply(rest, quatd_from_axis_angle(vec3d_make(0, 0, 1), 1));
    for (int i = 0; i < 4; i++)
        local.rotation[i] = (float)turned.at[i];
    assert_ok(mw_pose_set_local(pose, joint, &local, NULL));
    played_skin(&bent, pose);
    double farthest = 0;
    for (uint32_t i = 0; i < still.info->vertex_count; i++)
        rig_note_distance(&farthest, bent.vertices[i].position,
                          vec3d_from_floats(still.vertices[i].position));
    require(farthest > 0.15, "%s moves LOD %u by only %g m", name, lod, farthest);
}

/* `most_askew` is the share of the area whose normals may be over 30 degrees from their triangle's
 * in a flat-shaded model, or face away from it in a smooth one. */
static void check(const char *model, const char *recipe_text, naming names, double most_askew) {
    model_path(model);
    rig *library = bake_tour(model, names);
    rig *made = prepare_file(model_path(model), recipe_text);
    rig_bake(made);
    assert_int_equal(mw_asset_get_info(made->asset)->lod_count, LOD_COUNT);
    mw_asset *linked;
    assert_ok(mw_asset_link(made->asset, library->asset, &linked, NULL));
    assert_true(mw_asset_find_clip(linked, "tour") != MW_NONE);
    for (uint32_t lod = 1; lod < LOD_COUNT; lod++) {
        const mw_lod_info *level = mw_asset_get_lod(made->asset, lod);
        const mw_lod_info *before = mw_asset_get_lod(made->asset, lod - 1);
        assert_in_range(level->index_count, before->index_count / 5, before->index_count * 4 / 5);
        assert_true(level->vertex_count < before->vertex_count);
        for (uint32_t i = 0; i < LIMB_JOINTS; i++)
            assert_moves(made, lod, joint_names[i][names]);
        assert_true(played_share_shaded_askew(made, lod, names == QUATERNIUS ? 0.85 : 0) <=
                    most_askew);
        double seen = played_error(made, linked, lod, 1);
        require(seen <= level->error_meters && level->error_meters <= 2.5 * seen,
                "LOD %u records %g m, and is %g m off", lod, level->error_meters, seen);
    }
    mw_asset_close(linked);
    rig_destroy(made);
    rig_destroy(library);
}

static void the_flat_shaded_witch_gets_five_lods_that_hold(void **state) {
    (void)state;
    check("quaternius/Witch.glb", "{'lods':5}", QUATERNIUS, 0.001);
}

static void the_flat_shaded_king_gets_five_lods_that_hold(void **state) {
    (void)state;
    /* 400 of his 11,100 triangles are smooth. */
    check("quaternius/King.glb", "{'lods':5}", QUATERNIUS, 0.04);
}

static void lods_baked_with_one_clip_hold_for_the_others(void **state) {
    (void)state;
    check(MAGE, "{'lods':5,'clips':{'Idle':{}}}", KAYKIT, 0.02);
}

static void lods_are_not_fitted_to_a_leftover_take(void **state) {
    (void)state;
    check("rocketbox/Female_Adult_01.fbx", "{'lods':5}", BIPED, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flat_shaded_witch_gets_five_lods_that_hold),
        cmocka_unit_test(the_flat_shaded_king_gets_five_lods_that_hold),
        cmocka_unit_test(lods_baked_with_one_clip_hold_for_the_others),
        cmocka_unit_test(lods_are_not_fitted_to_a_leftover_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
