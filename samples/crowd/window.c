#include "window.h"

#include "fail.h"

#include <GLES3/gl3.h>
#include <errno.h>
#include <stb_image_write.h>

static bool try_to_open(window *screen, int width, int height, int samples) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples > 1 ? samples : 0);
    char title[64];
    SDL_snprintf(title, sizeof title, "marrow %s", program_name);
    screen->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                      height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!screen->handle)
        return false;
    screen->context = SDL_GL_CreateContext(screen->handle);
    if (!screen->context)
        SDL_DestroyWindow(screen->handle);
    return screen->context != NULL;
}

void window_open(window *screen, int width, int height, int samples, bool waits_for_display) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        fail("no display (%s); without one, run under xvfb-run", SDL_GetError());
    if (!try_to_open(screen, width, height, samples) && !try_to_open(screen, width, height, 0))
        fail("no OpenGL ES 3.0 window (%s); check the display and its driver", SDL_GetError());
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        note("there is no display, so the window is off screen");
    SDL_GL_SetSwapInterval(waits_for_display);
    SDL_StopTextInput();
    window_measure(screen);
}

void window_close(window *screen) {
    SDL_GL_DeleteContext(screen->context);
    SDL_DestroyWindow(screen->handle);
    SDL_Quit();
}

void window_measure(window *screen) {
    SDL_GL_GetDrawableSize(screen->handle, &screen->width, &screen->height);
    screen->width = SDL_max(screen->width, 1);
    screen->height = SDL_max(screen->height, 1);
}

void window_save(const window *screen, const char *path) {
    size_t pixel_count = (size_t)screen->width * (size_t)screen->height;
    uint8_t *pixels = allocate(pixel_count, 4);
    glReadPixels(0, 0, screen->width, screen->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < pixel_count; i++)
        memmove(pixels + 3 * i, pixels + 4 * i, 3);
    stbi_flip_vertically_on_write(true);
    if (!stbi_write_png(path, screen->width, screen->height, 3, pixels, 3 * screen->width))
        fail("cannot write %s: %s", path, strerror(errno));
    free(pixels);
}

double now_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
