#include "input.h"

#define FOLLOW_METERS 6.0f

static void select_walker(world *stage, uint32_t index) {
    if (index != MW_NONE && stage->walkers.selected == MW_NONE)
        stage->view.distance = fminf(stage->view.distance, FOLLOW_METERS);
    stage->walkers.selected = index;
}

/* The figure whose chest is nearest to a point of the screen, whose edges are at -1 and 1. */
static uint32_t pick(const world *stage, vec2s point) {
    uint32_t nearest = MW_NONE;
    float least = INFINITY;
    for (const figure *one = stage->figures; one < stage->figures + stage->figure_count; one++) {
        vec2s position = stage->walkers.all[one->index].position;
        vec4s chest = {{position.x, 1, position.y, 1}};
        vec4s clip = glms_mat4_mulv(stage->view.view_projection, chest);
        float distance = glms_vec2_distance((vec2s){{clip.x / clip.w, clip.y / clip.w}}, point);
        if (clip.w > 0 && distance < least) {
            nearest = one->index;
            least = distance;
        }
    }
    return nearest;
}

static void change_setting(world *stage, SDL_Scancode key) {
    settings wanted = stage->settings;
    if (key == SDL_SCANCODE_M)
        wanted.method = wanted.method == METHOD_CPU ? METHOD_GPU : METHOD_CPU;
    else if (key == SDL_SCANCODE_1)
        wanted.threads = SDL_max(wanted.threads - 1, 0);
    else if (key == SDL_SCANCODE_2)
        wanted.threads = SDL_min(wanted.threads + 1, MAX_THREADS);
    else if (key == SDL_SCANCODE_3)
        wanted.models = SDL_max(wanted.models / 2, 1);
    else if (key == SDL_SCANCODE_4)
        wanted.models = SDL_min(wanted.models * 2, MAX_CLIP_MODELS);
    else if (key == SDL_SCANCODE_5)
        wanted.interval = SDL_max(wanted.interval - 1, 1);
    else if (key == SDL_SCANCODE_6)
        wanted.interval = SDL_min(wanted.interval + 1, (int)MW_CROWD_MAX_INTERVAL);
    world_configure(stage, &wanted);
}

static void press(void *context, SDL_Scancode key) {
    world *stage = context;
    const walkers *group = &stage->walkers;
    if (key == SDL_SCANCODE_TAB && group->selected == MW_NONE)
        select_walker(stage, pick(stage, glms_vec2_zero()));
    else if (key == SDL_SCANCODE_TAB)
        select_walker(stage, (group->selected + 1) % group->count);
    else if (key == SDL_SCANCODE_SPACE)
        select_walker(stage, MW_NONE);
    else
        change_setting(stage, key);
}

static void click(void *stage, vec2s point) {
    select_walker(stage, pick(stage, point));
}

const input_actions crowd_actions = {press, click};

static void use_mouse(camera *view, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION && event->motion.state & SDL_BUTTON_RMASK)
        camera_orbit(view, -0.005f * (float)event->motion.xrel, 0.005f * (float)event->motion.yrel);
    else if (event->type == SDL_MOUSEWHEEL)
        camera_zoom(view, 0.1f * (float)event->wheel.y);
}

bool input_poll(world *stage, const window *screen, const input_actions *actions, void *context,
                bool *shows_overlay) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        bool is_press = event.type == SDL_KEYDOWN && !event.key.repeat;
        if (event.type == SDL_QUIT || (is_press && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (is_press && event.key.keysym.scancode == SDL_SCANCODE_H)
            *shows_overlay = !*shows_overlay;
        else if (is_press)
            actions->press(context, event.key.keysym.scancode);
        else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT)
            actions->click(context,
                           (vec2s){{2 * (float)event.button.x / (float)screen->width - 1,
                                    1 - 2 * (float)event.button.y / (float)screen->height}});
        else
            use_mouse(&stage->view, &event);
    }
    return true;
}

void input_steer(world *stage, float seconds) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    float turn = (float)(held[SDL_SCANCODE_LEFT] - held[SDL_SCANCODE_RIGHT]);
    float advance = (float)(held[SDL_SCANCODE_UP] - held[SDL_SCANCODE_DOWN]);
    walkers *group = &stage->walkers;
    group->player = (controls){.turn = (float)(held[SDL_SCANCODE_A] - held[SDL_SCANCODE_D]),
                               .walks = held[SDL_SCANCODE_W],
                               .jogs = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT]};
    if (group->selected == MW_NONE) {
        camera_fly(&stage->view, turn, advance, seconds);
    } else {
        const walker *one = &group->all[group->selected];
        camera_follow(&stage->view, one->position, one->heading, turn, advance, seconds);
    }
}
