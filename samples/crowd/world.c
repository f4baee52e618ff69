#include "world.h"

#include "distant.h"
#include "fail.h"

/* Coarser than the clips' frames, so that more people are at the same moment. */
#define SHARE_STEP_SECONDS (1.0 / 15)

/* A walk and a jog that are blended both deliver the step, and their weights sum to one. */
static void hear_event(void *context, mw_instance instance, const mw_event *event) {
    world *stage = context;
    if (stage->extras.on_event)
        stage->extras.on_event(stage->extras.event_context, instance, event);
    if (strncmp(event->name, "footstep", strlen("footstep")) != 0)
        return;
    stage->footstep_count += event->weight;
    vec2s position = stage->walkers.all[stage->owners[instance.index]].position;
    vec3s offset =
        glms_vec3_sub(ground_point(stage->extras.hill_meters, position, 0), stage->view.eye);
    vec3s right = {{-cosf(stage->view.yaw), 0, sinf(stage->view.yaw)}};
    float loudness = event->weight / (1 + glms_vec3_norm2(offset) / 16);
    float pan = 0.9f * glms_vec3_dot(glms_vec3_normalize(offset), right);
    if (stage->sound)
        audio_play_footstep(stage->sound, loudness, pan);
}

bool world_uses_clips(const world *stage) {
    return stage->clip_meters > 0 && stage->settings.method == METHOD_GPU;
}

void world_leave_crowd(world *stage, actor *one) {
    CHECK(mw_crowd_remove(stage->crowd, one->instance, &error));
    one->is_distant = true;
    stage->posed_count--;
}

void world_join_crowd(world *stage, uint32_t index) {
    actor *one = &stage->actors[index];
    const character *model = stage->model;
    mw_instance_options instance = {
        .struct_size = sizeof instance, .flags = MW_INSTANCE_SHOW_AT_ONCE, .asset = model->asset};
    instance.flags |= stage->extras.is_large ? MW_INSTANCE_JOINTS : MW_INSTANCE_NO_BOUNDS;
    one->stature = 1;
    if (stage->settings.method == METHOD_GPU)
        instance.flags |= MW_INSTANCE_PALETTE;
    CHECK(mw_crowd_add(stage->crowd, &instance, &one->instance, &error));
    one->is_distant = false;
    stage->owners[one->instance.index] = index;
    stage->posed_count++;
    if (model->tether.joint != MW_NONE)
        CHECK(mw_crowd_set_edit(stage->crowd, one->instance, MW_EDIT_MODEL, character_apply_tether,
                                &model->tether, sizeof model->tether, &error));
}

static void create_crowd(world *stage) {
    mw_pool_options pool = {.struct_size = sizeof pool,
                            .worker_count = MW_POOL_WORKERS(stage->settings.threads)};
    CHECK(mw_pool_create(&pool, &stage->pool, &error));
    const mw_asset *asset = stage->model->asset;
    mw_crowd_options crowd = {.struct_size = sizeof crowd,
                              .capacity = (uint32_t)SDL_min(stage->settings.models, MAX_MODELS),
                              .assets = &asset,
                              .asset_count = 1,
                              .layout = MW_LAYOUT_POSITION_NORMAL,
                              .pool = stage->pool,
                              .share_step_seconds = SHARE_STEP_SECONDS,
                              .skin_flags = MW_SKIN_RAW_NORMALS, /* the shader normalises */
                              .on_event = hear_event,
                              .event_context = stage,
                              .max_preset_morphs = stage->extras.max_preset_morphs,
                              .max_edit_state_bytes = stage->extras.max_edit_state_bytes};
    CHECK(mw_crowd_create(&crowd, &stage->crowd, &error));
    static uint32_t crowd_count; /* in all worlds, since one renderer may draw several */
    stage->generation = ++crowd_count;
}

static void start_actor(world *stage, uint32_t index) {
    actor *one = &stage->actors[index];
    float phase = walker_random(&stage->walkers.all[index]);
    if (world_uses_clips(stage)) {
        distant_start(stage, one, phase);
    } else {
        world_join_crowd(stage, index);
        gait_start(stage->model, mw_crowd_get_animator(stage->crowd, one->instance), phase);
    }
}

static void carry_actor_over(world *stage, uint32_t index, const actor *old, mw_crowd *old_crowd) {
    actor *one = &stage->actors[index];
    *one = (actor){.stature = 1,
                   .is_moving = old->is_moving,
                   .pace = old->pace,
                   .is_distant = old->is_distant,
                   .on_gpu = old->on_gpu};
    if (!old->is_distant) {
        world_join_crowd(stage, index);
        mw_animator_copy(mw_crowd_get_animator(stage->crowd, one->instance),
                         mw_crowd_get_animator(old_crowd, old->instance));
    } else if (!world_uses_clips(stage)) {
        distant_recall(stage, index);
    }
}

/* A crowd's pool and capacity are fixed, so this makes a new one and copies the animators over. */
static void replace_crowd(world *stage) {
    mw_pool *old_pool = stage->pool;
    mw_crowd *old_crowd = stage->crowd;
    actor *old_actors = stage->actors;
    uint32_t old_count = stage->walkers.count;
    uint32_t count = (uint32_t)stage->settings.models;

    create_crowd(stage);
    walkers_resize(&stage->walkers, count);
    free(stage->figures);
    stage->figures = allocate(count, sizeof *stage->figures);
    stage->figure_count = 0;
    stage->actors = allocate(count, sizeof *stage->actors);
    free(stage->owners);
    stage->owners = allocate(count, sizeof *stage->owners);
    stage->posed_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i < old_count)
            carry_actor_over(stage, i, &old_actors[i], old_crowd);
        else
            start_actor(stage, i);
    }
    mw_crowd_destroy(old_crowd);
    mw_pool_destroy(old_pool);
    free(old_actors);
}

void world_configure(world *stage, const settings *wanted) {
    settings old = stage->settings;
    stage->settings = *wanted;
    if (!world_uses_clips(stage))
        stage->settings.models = SDL_min(wanted->models, MAX_MODELS);
    if (wanted->method != old.method || wanted->threads != old.threads ||
        stage->settings.models != old.models)
        replace_crowd(stage);
}

world *world_create(const character *model, const options *chosen) {
    return world_create_with(model, chosen, &(world_extras){0});
}

world *world_create_with(const character *model, const options *chosen,
                         const world_extras *extras) {
    world *stage = allocate(1, sizeof *stage);
    stage->extras = *extras;
    stage->model = model;
    stage->settings = chosen->settings;
    stage->is_full_detail = chosen->is_full_detail;
    stage->clip_meters = (float)chosen->clip_meters;
    stage->walkers.selected = chosen->selected < 0 ? MW_NONE : (uint32_t)chosen->selected;
    stage->walkers.radius = glm_clamp(model->body_radius, MIN_WALKER_RADIUS, MAX_WALKER_RADIUS);
    stage->walkers.walk_speed = model->walk.speed;
    stage->walkers.jog_speed = model->jog.speed;
    stage->walkers.hurry_speed = model->jog.speed;
    stage->walkers.wanders = !chosen->is_idle && model->walk.clip != MW_NONE;
    replace_crowd(stage);
    stage->view = camera_beside(stage->walkers.floor_radius);
    stage->view.hill_meters = extras->hill_meters;
    camera_project(&stage->view, chosen->width, chosen->height);
    return stage;
}

void world_destroy(world *stage) {
    mw_crowd_destroy(stage->crowd);
    mw_pool_destroy(stage->pool);
    walkers_free(&stage->walkers);
    free(stage->actors);
    free(stage->owners);
    free(stage->figures);
    free(stage);
}

/* Hides a character that is out of view, with its shadow. It still walks and makes sounds, but it
 * is neither posed nor skinned. Gives the rest a LOD by their size on screen. */
void world_choose_detail(world *stage, uint32_t index) {
    const character *model = stage->model;
    actor *one = &stage->actors[index];
    vec2s position = stage->walkers.all[index].position;
    vec3s chest = ground_point(stage->extras.hill_meters, position, one->stature);
    float reach = one->stature * model->reach;
    vec3s shadow = glms_vec3_sub(chest, glms_vec3_divs(SUN_DIRECTION, SUN_DIRECTION.y));
    one->is_visible =
        camera_sees(&stage->view, chest, reach) || camera_sees(&stage->view, shadow, reach);
    if (!one->is_distant)
        CHECK(mw_crowd_set_visible(stage->crowd, one->instance, one->is_visible, &error));
    if (!one->is_visible)
        return;
    if (!stage->is_full_detail) {
        float distance = fmaxf(glms_vec3_distance(chest, stage->view.eye), 0.1f);
        float pixels_per_unit = one->stature * model->scale * stage->view.focal_pixels / distance;
        mw_detail_policy policy = {.struct_size = sizeof policy};
        CHECK(mw_detail_choose(model->asset, &policy, pixels_per_unit, &one->detail, &error));
    }
    if (one->is_distant)
        return;
    /* The crowd runs an interval of 1 at high priority. */
    if (index == stage->walkers.selected)
        one->detail.interval = 1;
    else if (!stage->extras.is_large)
        one->detail.interval = (uint32_t)stage->settings.interval;
    one->detail.is_shared = stage->extras.is_large;
    CHECK(mw_crowd_set_detail(stage->crowd, one->instance, &one->detail, &error));
}

static void list_figures(world *stage) {
    stage->figure_count = 0;
    for (uint32_t i = 0; i < stage->walkers.count; i++) {
        actor *one = &stage->actors[i];
        const mw_result *result =
            one->is_distant ? NULL : mw_crowd_get_result(stage->crowd, one->instance);
        if (one->is_distant ? !one->is_visible : !result)
            continue;
        /* A figure moves only when its pose does. Otherwise its feet would slide between poses. */
        bool is_new = result && result->change_counter != one->change_counter;
        if (is_new) {
            one->change_counter = result->change_counter;
            stage->update_count++;
        }
        if (is_new || !result) {
            const walker *body = &stage->walkers.all[i];
            vec3s place = ground_point(stage->extras.hill_meters, body->position, 0);
            one->placement = character_place(stage->model, place, body->heading, one->stature);
        }
        stage->figures[stage->figure_count++] = (figure){result, one->placement, i};
    }
}

void world_step(world *stage, float seconds) {
    walkers *group = &stage->walkers;
    walkers_steer(group, stage->pool, seconds);
    for (uint32_t i = 0; i < group->count; i++) {
        actor *one = &stage->actors[i];
        if (!distant_steer(stage, i))
            gait_steer(stage->model, mw_crowd_get_animator(stage->crowd, one->instance),
                       group->all[i].speed, &one->is_moving);
        world_choose_detail(stage, i);
    }
    world_update(stage, seconds);
}

void world_update(world *stage, float seconds) {
    walkers *group = &stage->walkers;
    CHECK(mw_crowd_update(stage->crowd, seconds, &error));
    stage->time_seconds += seconds;

    for (uint32_t i = 0; i < group->count; i++) {
        mw_motion motion;
        bool is_posed = !stage->actors[i].is_distant;
        if (is_posed)
            CHECK(mw_crowd_get_motion(stage->crowd, stage->actors[i].instance, &motion, &error));
        gait_take_step(stage->model, is_posed ? &motion : NULL, seconds, &group->all[i]);
        group->all[i].step = glms_vec2_scale(group->all[i].step, stage->actors[i].stature);
    }
    walkers_move(group, stage->pool);
    list_figures(stage);
}
