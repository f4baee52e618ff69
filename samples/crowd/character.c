#include "character.h"

#include "fail.h"

#include <SDL.h>

#define STAGE_SIZE_METERS 1.8f
#define NOMINAL_WALK_SPEED 1.2f
#define NOMINAL_JOG_SPEED 2.7f
#define LEAST_TRAVEL_METERS 0.2f

static bool mentions(const char *name, const char *word) {
    for (; *name; name++)
        if (SDL_strncasecmp(name, word, strlen(word)) == 0)
            return true;
    return false;
}

/* The shortest name that holds `word`, so "Walk" wins over "Walk_Backwards". With "", any clip. */
static uint32_t find_clip(const character *model, const char *word) {
    uint32_t found = MW_NONE;
    size_t shortest = SIZE_MAX;
    for (uint32_t i = 0; i < model->info->clip_count; i++) {
        const mw_clip_info *clip = mw_asset_get_clip(model->asset, i);
        bool is_usable = !(clip->flags & MW_CLIP_ADDITIVE) && clip->duration_seconds > 0;
        if (is_usable && mentions(clip->name, word) && strlen(clip->name) < shortest) {
            found = i;
            shortest = strlen(clip->name);
        }
    }
    return found;
}

static void choose_clips(character *model) {
    uint32_t walk = find_clip(model, "walk");
    uint32_t jog = find_clip(model, "jog");
    if (jog == MW_NONE)
        jog = find_clip(model, "run");
    model->walk.clip = walk != MW_NONE ? walk : jog;
    model->jog.clip = jog != MW_NONE ? jog : walk;
    model->idle_clip = find_clip(model, "idle");
    if (model->idle_clip == MW_NONE)
        model->idle_clip = find_clip(model, "");
    if (model->walk.clip == MW_NONE)
        note("no clip's name holds walk, jog or run, so the characters stay where they are");
}

static void strike_pose(mw_pose *pose, uint32_t clip, double time_seconds) {
    if (clip == MW_NONE)
        CHECK(mw_pose_set_rest(pose, &error));
    else
        CHECK(mw_pose_sample(pose, clip, time_seconds, &error));
    CHECK(mw_pose_compute(pose, 0, NULL, &error));
}

static void transform_bounds(const mw_bounds *bounds, mat4s matrix, vec3s box[2]) {
    vec3s source[2];
    memcpy(source, bounds, sizeof source);
    glms_aabb_transform(source, matrix, box);
}

/* Stands the character on the floor, over the origin, about as large as a person. */
static void fit_to_stage(character *model, mw_pose *pose) {
    mat4s axes = glms_mat4_identity();
    if (model->info->flags & MW_ASSET_LEFT_HANDED)
        axes = glms_scale(axes, (vec3s){{1, 1, -1}});
    if (model->info->flags & MW_ASSET_Z_UP)
        axes = glms_rotate_x(axes, -GLM_PI_2f);
    const float *forward = model->info->forward;
    vec3s facing = glms_mat4_mulv3(axes, (vec3s){{forward[0], forward[1], forward[2]}}, 0);
    axes = glms_mat4_mul(glms_rotate_make(-atan2f(facing.x, facing.z), GLMS_YUP), axes);
    mw_bounds bounds;
    strike_pose(pose, model->idle_clip, 0);
    CHECK(mw_pose_compute_bounds(pose, &bounds, &error));
    vec3s box[2];
    transform_bounds(&bounds, axes, box);
    vec3s size = glms_vec3_sub(box[1], box[0]);
    model->scale = STAGE_SIZE_METERS / fmaxf(glms_vec3_max(size), 1e-9f);
    model->body_radius = 0.4f * model->scale * fmaxf(size.x, size.z);

    /* Bounds are a little loose, so trust an origin that is about where the feet are. */
    vec3s feet = glms_aabb_center(box);
    feet.y = box[0].y;
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(feet.raw[axis]) * model->scale < 0.3f)
            feet.raw[axis] = 0;
    mat4s scaling = glms_scale_make(glms_vec3_broadcast(model->scale));
    model->to_stage = glms_mat4_mul(glms_translate(scaling, glms_vec3_negate(feet)), axes);
}

static vec3s joint_position(const mw_pose *pose, uint32_t joint) {
    const mw_matrix *matrix = &mw_pose_get_model(pose)[joint];
    return (vec3s){{matrix->rows[0][3], matrix->rows[1][3], matrix->rows[2][3]}};
}

static vec3s across_floor(const character *model, vec3s offset) {
    vec3s travel = glms_mat4_mulv3(model->to_stage, offset, 0);
    travel.y = 0;
    return travel;
}

/* How far one loop goes: by its root motion, or else by the topmost joint that ends up elsewhere.
 * That joint gets the tether, or the character would snap back on every loop. */
static vec3s measure_travel(character *model, uint32_t clip, mw_pose *start, mw_pose *end) {
    const mw_clip_info *info = mw_asset_get_clip(model->asset, clip);
    if (info->flags & MW_CLIP_HAS_ROOT_MOTION) {
        mw_step loop = {clip, MW_WRAP_CLAMP, 0, info->duration_seconds};
        mw_motion motion;
        CHECK(mw_step_get_motion(model->asset, &loop, &motion, &error));
        const float *moved = motion.translation;
        return across_floor(model, (vec3s){{moved[0], moved[1], moved[2]}});
    }
    strike_pose(start, clip, 0);
    strike_pose(end, clip, info->duration_seconds);
    for (uint32_t joint = 0; joint < mw_asset_get_lod(model->asset, 0)->joint_count; joint++) {
        vec3s from = joint_position(start, joint);
        vec3s travel = across_floor(model, glms_vec3_sub(joint_position(end, joint), from));
        if (glms_vec3_norm(travel) > LEAST_TRAVEL_METERS) {
            strike_pose(start, model->idle_clip, 0);
            model->tether.joint = joint;
            glm_vec3_copy(joint_position(start, joint).raw, model->tether.anchor);
            return travel;
        }
    }
    return glms_vec3_zero();
}

static void measure_strides(character *model, mw_pose *start, mw_pose *end) {
    stride *strides[] = {&model->jog, &model->walk};
    float yaw = 0;
    model->has_root_motion = true;
    for (int i = 0; i < 2; i++) {
        const mw_clip_info *clip = mw_asset_get_clip(model->asset, strides[i]->clip);
        vec3s travel = measure_travel(model, strides[i]->clip, start, end);
        bool travels = glms_vec3_norm(travel) > LEAST_TRAVEL_METERS;
        strides[i]->seconds = (float)clip->duration_seconds;
        if (travels) {
            strides[i]->speed = glms_vec3_norm(travel) / strides[i]->seconds;
            yaw = atan2f(travel.x, travel.z);
        }
        model->has_root_motion &= travels && clip->flags & MW_CLIP_HAS_ROOT_MOTION;
    }
    if (model->jog.clip == model->walk.clip)
        model->jog = model->walk;
    /* Forwards is the way that it walks. */
    model->to_stage = glms_mat4_mul(glms_rotate_y(glms_mat4_identity(), -yaw), model->to_stage);
    if (!model->has_root_motion)
        note("the walk or the jog has no root motion, so feet may slide; a recipe can bake it");
}

static float measure_reach(const character *model) {
    const uint32_t clips[] = {model->idle_clip, model->walk.clip, model->jog.clip};
    float reach = 0;
    for (int i = 0; i < 3; i++) {
        const mw_clip_info *clip = mw_asset_get_clip(model->asset, clips[i]);
        vec3s box[2];
        transform_bounds(clip ? &clip->bounds : &model->info->rest_bounds, model->to_stage, box);
        float off_center = glms_vec3_distance(glms_aabb_center(box), (vec3s){{0, 1, 0}});
        reach = fmaxf(reach, off_center + glms_aabb_radius(box));
    }
    return reach;
}

void character_init(character *model, mw_asset *asset) {
    const mw_asset_info *info = mw_asset_get_info(asset);
    if (info->lod_count == 0)
        fail("that file holds clips and no meshes; bake them with a model");
    *model = (character){.asset = asset,
                         .info = info,
                         .walk.speed = NOMINAL_WALK_SPEED,
                         .jog.speed = NOMINAL_JOG_SPEED,
                         .tether = {MW_NONE, info->flags & MW_ASSET_Z_UP ? 2 : 1, {0}}};
    size_t pose_bytes = mw_pose_size_bytes(asset);
    char *memory = allocate(2, pose_bytes);
    mw_pose *start = NULL;
    mw_pose *end = NULL;
    CHECK(mw_pose_init(asset, memory, pose_bytes, &start, &error));
    CHECK(mw_pose_init(asset, memory + pose_bytes, pose_bytes, &end, &error));
    choose_clips(model);
    fit_to_stage(model, start);
    if (model->walk.clip != MW_NONE)
        measure_strides(model, start, end);
    model->reach = measure_reach(model);
    free(memory);
}

void character_pack(character *model) {
    const uint32_t wanted[] = {model->idle_clip, model->walk.clip, model->jog.clip};
    uint32_t clips[3];
    mw_gpu_asset_options packing = {.struct_size = sizeof packing, .clips = clips};
    for (int i = 0; i < 3; i++)
        if (wanted[i] != MW_NONE && (i == 0 || wanted[i] != wanted[i - 1]))
            clips[packing.clip_count++] = wanted[i];
    if (model->tether.joint != MW_NONE) {
        packing.edit = character_apply_tether;
        packing.edit_input = &model->tether;
        packing.edit_stage = MW_EDIT_MODEL;
    }
    size_t size_bytes = mw_gpu_asset_size_bytes(model->asset, &packing);
    model->gpu_memory = allocate(size_bytes, 1);
    CHECK(mw_gpu_asset_init(model->asset, &packing, model->gpu_memory, size_bytes, &model->gpu,
                            &error));
}

void character_free(character *model) {
    free(model->gpu_memory);
    mw_asset_close(model->asset);
}

mw_matrix character_place(const character *model, vec3s place, float heading, float stature) {
    mat4s spot = glms_scale_uni(glms_rotate_y(glms_translate_make(place), heading), stature);
    mat4s rows = glms_mat4_transpose(glms_mat4_mul(spot, model->to_stage));
    mw_matrix matrix;
    memcpy(&matrix, &rows, sizeof matrix);
    return matrix;
}

void character_apply_tether(const mw_edit *edit) {
    const tether *rope = edit->input;
    uint32_t joint_count = mw_asset_get_lod(edit->asset, edit->lod)->joint_count;
    mw_matrix *joints = mw_pose_edit_model(edit->pose);
    for (uint32_t axis = 0; axis < 3 && rope->joint < joint_count; axis++) {
        float drift = joints[rope->joint].rows[axis][3] - rope->anchor[axis];
        for (uint32_t joint = 0; joint < joint_count && axis != rope->up_axis; joint++)
            joints[joint].rows[axis][3] -= drift;
    }
}
