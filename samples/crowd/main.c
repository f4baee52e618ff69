/* A crowd that wanders over a floor. docs/demo.md says how to run it and what is in each file. */
#include "fail.h"
#include "loop.h"
#include "sweep.h"

#include <stdio.h>

static void step(void *stage, float seconds) {
    world_step(stage, seconds);
}

static overlay_text describe(void *context) {
    static const char *const keys[] = {"Arrows", "camera", "Tab, click", "select", "W A D",
                                       "steer",  "Shift",  "jog",        "Space",  "let go",
                                       "H",      "hide",   NULL};
    const settings *now = &((const world *)context)->settings;
    overlay_text text = {{{"Method", "M", ""},
                          {"Threads", "1 2", ""},
                          {"Models", "3 4", ""},
                          {"Interval", "5 6", ""}},
                         keys};
    SDL_strlcpy(text.rows[0].value, method_name(now->method), sizeof text.rows->value);
    SDL_itoa(now->threads, text.rows[1].value, 10);
    SDL_itoa(now->models, text.rows[2].value, 10);
    SDL_itoa(now->interval, text.rows[3].value, 10);
    return text;
}

static void print_trace(void *context, const renderer *painter) {
    const world *stage = context;
    const settings *now = &stage->settings;
    printf("{\"method\": \"%s\", \"threads\": %d, \"models\": %d, \"interval\": %d, "
           "\"in_view\": %u, \"updates\": %" SDL_PRIu64 ", \"uploaded_bytes\": %zu, "
           "\"footsteps\": %.2f, \"camera\": [%.4f, %.4f, %.4f]",
           method_name(now->method), now->threads, now->models, now->interval, stage->figure_count,
           stage->update_count, painter->uploaded_bytes, stage->footstep_count,
           stage->view.target.x, stage->view.target.z, stage->view.yaw);
    printf(", \"on_clips\": %u, \"draws\": %u", stage->walkers.count - stage->posed_count,
           painter->draw_count);
    if (stage->walkers.selected != MW_NONE) {
        const walker *one = &stage->walkers.all[stage->walkers.selected];
        printf(", \"selected\": %u, \"position\": [%.4f, %.4f], \"heading\": %.4f, \"speed\": %.4f",
               stage->walkers.selected, one->position.x, one->position.y, one->heading, one->speed);
    }
    puts("}");
    fflush(stdout);
}

static void run_demo(const character *model, const options *chosen, window *screen,
                     renderer *painter) {
    world *stage = world_create(model, chosen);
    loop_run(&(program){stage, stage, &crowd_actions, step, describe, print_trace}, chosen, screen,
             painter);
    world_destroy(stage);
}

int main(int argument_count, char **arguments) {
    options chosen;
    options_read(&chosen, false, argument_count, (const char **)arguments);
    mw_asset *asset = NULL;
    CHECK(mw_asset_open_file(chosen.character_path, NULL, &asset, &error));
    character model;
    character_init(&model, asset);
    character_pack(&model);

    window screen;
    bool is_attended = !chosen.frames && !chosen.sweeps;
    window_open(&screen, chosen.width, chosen.height, chosen.samples, is_attended);
    renderer *painter = renderer_create(&model, chosen.character_path);
    if (chosen.sweeps)
        sweep_run(&model, &chosen, &screen, painter);
    else
        run_demo(&model, &chosen, &screen, painter);

    renderer_destroy(painter);
    window_close(&screen);
    character_free(&model);
    options_free(&chosen);
    return EXIT_SUCCESS;
}
