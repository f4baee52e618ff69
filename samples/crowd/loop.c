#include "loop.h"

#include "fail.h"

/* After a stall, the world slows down rather than leaps. */
#define LONGEST_STEP_SECONDS 0.1

static void advance(const program *game, const window *screen, float seconds) {
    input_steer(game->stage, seconds);
    camera_project(&game->stage->view, screen->width, screen->height);
    game->step(game->context, seconds);
}

static void play(const program *game, const options *chosen, window *screen, renderer *painter) {
    world *stage = game->stage;
    overlay *panel = overlay_create();
    bool shows_overlay = !chosen->hides_overlay;
    meter gauge = {0};
    double last_seconds = now_seconds();
    for (int frame = 1; input_poll(stage, screen, game->actions, game->context, &shows_overlay);
         frame++) {
        double elapsed = fmin(now_seconds() - last_seconds, LONGEST_STEP_SECONDS);
        last_seconds = now_seconds();
        window_measure(screen);
        advance(game, screen, chosen->frames ? FIXED_STEP_SECONDS : (float)elapsed);

        /* Workers are making the next poses all through this. */
        renderer_draw(painter, stage, screen->width, screen->height);
        meter_count_frame(&gauge, stage, painter->uploaded_bytes);
        overlay_text text = game->describe(game->context);
        if (shows_overlay)
            overlay_draw(panel, stage, &gauge, &text, screen->height);
        if (chosen->traces)
            game->trace(game->context, painter);
        if (frame == chosen->frames) {
            if (chosen->screenshot_path)
                window_save(screen, chosen->screenshot_path);
            break;
        }
        SDL_GL_SwapWindow(screen->handle);
    }
    overlay_destroy(panel);
}

void loop_run(const program *game, const options *chosen, window *screen, renderer *painter) {
    for (int frame = 0; frame < chosen->skip_frames; frame++)
        advance(game, screen, FIXED_STEP_SECONDS);
    audio *sound = allocate(1, sizeof *sound);
    if (!chosen->is_muted)
        audio_open(sound);
    game->stage->sound = sound;
    play(game, chosen, screen, painter);
    game->stage->sound = NULL;
    audio_close(sound);
    free(sound);
}
