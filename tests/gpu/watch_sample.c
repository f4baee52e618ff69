/* Takes the place of SDL_GL_SwapWindow in samples/gpu: looks at two frames, then closes it. */
#include <GLES3/gl3.h>
#include <SDL.h>
#include <stb_image_write.h>
#include <stdbool.h>

#define WIDTH 640
#define HEIGHT 360
#define PIXELS (WIDTH * HEIGHT)

static void expect(bool is_true, const char *promise) {
    SDL_Log("%s %s", is_true ? "ok" : "FAILED:", promise);
    if (!is_true)
        exit(EXIT_FAILURE);
}

void watch_frame(SDL_Window *window) {
    (void)window;
    static uint8_t pictures[2][PIXELS][4];
    static int frame;
    if (++frame < 2) /* nobody has a pose yet */
        return;
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pictures[frame % 2]);
    SDL_Delay(100);
    if (frame < 4)
        return;
    int drawn = 0;
    int green = 0;
    int red = 0;
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *pixel = pictures[0][i];
        drawn += pixel[0] || pixel[1] || pixel[2];
        green += pixel[1] > pixel[0] + 15;
        red += pixel[0] > pixel[1] + 15;
    }
    stbi_flip_vertically_on_write(true);
    stbi_write_png("gpu_sample.png", WIDTH, HEIGHT, 4, pictures[0], 0);
    expect(glGetError() == GL_NO_ERROR, "OpenGL reports no error");
    expect(drawn > PIXELS / 8 && drawn < PIXELS * 3 / 4, "a crowd stands before the camera");
    expect(green > drawn / 10 && red > drawn / 10, "the texture gives it both cloth and leather");
    expect(memcmp(pictures[0], pictures[1], sizeof *pictures) != 0, "it moves");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}
