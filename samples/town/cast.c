#include "cast.h"

#include "../crowd/fail.h"

#include <marrow/blend_space.h>
#include <marrow/ik.h>
#include <marrow/parts.h>

#include <SDL.h>

/* From below the ankle, at rest. */
#define HEEL_METERS 0.056f
#define BALL_METERS 0.125f

enum {
    LANTERN,
    POINTED_HAT,
    STRAW_HAT,
    HELMET,
    BANNER
};

/* Each names a file, and the one mesh in it. */
static const char *const part_names[PART_COUNT] = {"lantern", "pointed_hat", "straw_hat", "helmet",
                                                   "banner"};

static const uint32_t costumes[COSTUME_COUNT] = {
    1 << LANTERN | 1 << BANNER, 0, 1 << LANTERN, 1 << POINTED_HAT, 1 << STRAW_HAT, 1 << HELMET,
    1 << HELMET | 1 << BANNER};

static uint32_t require(uint32_t index, const char *name) {
    if (index == MW_NONE)
        fail("the character has no \"%s\"; bake it as samples/town/meson.build does", name);
    return index;
}

uint32_t cast_find_joint(const cast *troupe, const char *name) {
    return require(mw_asset_find_joint(troupe->model.asset, name), name);
}

static mw_asset *make_outfit(cast *troupe, const char *body_path) {
    int folder_length = (int)strlen(body_path);
    while (folder_length > 0 && !strchr("/\\", body_path[folder_length - 1]))
        folder_length--;
    mw_part parts[PART_COUNT] = {0};
    for (uint32_t i = 0; i < PART_COUNT; i++) {
        char path[4096];
        SDL_snprintf(path, sizeof path, "%.*s%s.marrow", folder_length, body_path, part_names[i]);
        CHECK(mw_asset_open_file(path, NULL, &troupe->parts[i], &error));
        parts[i].asset = troupe->parts[i];
    }
    /* The others are worn: they were made on the body's skeleton. */
    parts[STRAW_HAT].joint = parts[HELMET].joint = "head";
    parts[BANNER].joint = "chest";
    parts[BANNER].offset = &(mw_transform){{-0.13f, -0.12f, -0.2f}, {0, 0, 0, 1}, {1, 1, 1}};
    mw_asset *outfit = NULL;
    CHECK(mw_asset_attach(troupe->body, parts, PART_COUNT, &outfit, &error));
    return outfit;
}

/* The baker found the legs when it measured the blend space. */
static void find_legs(cast *troupe) {
    troupe->legs = (mw_plant_options){.struct_size = sizeof troupe->legs,
                                      .pelvis_joint = cast_find_joint(troupe, "hips")};
    for (uint32_t side = 0; side < 2; side++) {
        mw_foot_state foot = {.struct_size = sizeof foot};
        CHECK(mw_blend_space_read_foot(troupe->model.asset,
                                       &(mw_blend_space){.index = troupe->move_space}, side, &foot,
                                       &error));
        troupe->legs.legs[side] =
            (mw_leg){foot.hip_joint, foot.knee_joint, foot.ankle_joint, MW_NONE};
        mw_matrix matrix;
        CHECK(mw_pose_locate_joint(troupe->poses[0], foot.ankle_joint, NULL, &matrix, &error));
        mat4s inwards = glms_mat4_inv(cast_to_columns(&matrix));
        for (int end = 0; end < 2; end++) {
            vec3s point = {
                {matrix.rows[0][3], 0, matrix.rows[2][3] + (end ? BALL_METERS : -HEEL_METERS)}};
            troupe->soles[side][end] = glms_mat4_mulv3(inwards, point, 1);
        }
    }
}

/* Only the sleepy face sets the eyelids, so the others still blink. */
static void make_faces(cast *troupe) {
    uint32_t smile = require(mw_asset_find_morph(troupe->body, "smile"), "smile");
    uint32_t blink = require(mw_asset_find_morph(troupe->body, "blink"), "blink");
    static const float smiles[FACE_COUNT] = {0.4f, 1.2f, -1, 0};
    for (uint32_t face = 0; face < FACE_COUNT; face++) {
        troupe->faces[face][0] = (mw_morph_weight){smile, smiles[face]};
        troupe->faces[face][1] = (mw_morph_weight){blink, 0.55f};
    }
}

cast *cast_open(const char *body_path) {
    cast *troupe = allocate(1, sizeof *troupe);
    character *model = &troupe->model;
    CHECK(mw_asset_open_file(body_path, NULL, &troupe->body, &error));
    character_init(model, troupe->body); /* so that hats do not count in its size */
    model->asset = make_outfit(troupe, body_path);
    model->info = mw_asset_get_info(model->asset);
    model->reach += 0.5f;
    /* Townspeople only walk, since one clip can be shared and a blend cannot. */
    troupe->jog_speed = model->jog.speed;
    model->jog = model->walk;

    troupe->move_space = require(mw_asset_find_blend_space(model->asset, "move"), "move");
    troupe->wave_clip = require(mw_asset_find_clip(model->asset, "wave"), "wave");
    troupe->bow_clip = require(mw_asset_find_clip(model->asset, "bow"), "bow");
    troupe->spine_joint = cast_find_joint(troupe, "spine");
    troupe->head_joint = cast_find_joint(troupe, "head");
    make_faces(troupe);

    size_t pose_bytes = mw_pose_size_bytes(model->asset);
    char *memory = troupe->pose_memory = allocate(SCRATCH_POSES, pose_bytes);
    for (size_t i = 0; i < SCRATCH_POSES; i++)
        CHECK(mw_pose_init(model->asset, memory + i * pose_bytes, pose_bytes, &troupe->poses[i],
                           &error));
    find_legs(troupe);
    return troupe;
}

void cast_close(cast *troupe) {
    character_free(&troupe->model);
    for (uint32_t i = 0; i < PART_COUNT; i++)
        mw_asset_close(troupe->parts[i]);
    mw_asset_close(troupe->body);
    free(troupe->pose_memory);
    free(troupe);
}

void cast_dress(const cast *troupe, mw_crowd *crowd, mw_instance instance, uint32_t costume,
                uint32_t face) {
    for (uint32_t i = 0; i < PART_COUNT; i++) {
        uint32_t mesh =
            require(mw_asset_find_mesh(troupe->model.asset, part_names[i]), part_names[i]);
        CHECK(mw_crowd_set_mesh_visible(crowd, instance, mesh, costumes[costume] >> i & 1, &error));
    }
    uint32_t morph_count = face == FACE_COUNT - 1 ? FACE_MORPHS : 1;
    CHECK(mw_crowd_set_preset(crowd, instance, troupe->faces[face], morph_count, &error));
}
