#include <GLES3/gl3.h>
#include <SDL.h>
#include <marrow_gl.h>
#include <stb_image.h>

#define COUNT 45
#define CHECK(call) ((call) == MW_OK ? (void)0 : (SDL_Log("%s", error.message), exit(1)))

static const char vertex[] = "out vec2 uv; out float light; void main() {"
                             "  mw_vertex v = mw_skin_this(); vec3 p = v.position - vec3(0, 3, 6);"
                             "  uv = v.uv; light = 0.8 + 0.6 * dot(v.normal, vec3(0.3, 0.7, 0.6));"
                             "  gl_Position = vec4(1.7 * p.x, 3. * p.y - p.z, -p.z - 1., -p.z); }";
static const char fragment[] = "in vec2 uv; in float light; out vec4 pixel; void main() {"
                               "  pixel = vec4(sqrt(light * mw_base_color(uv).rgb), 1); }";
static mw_error error;
static mw_instance people[COUNT];
static mw_gpu_item items[COUNT];

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window *window = SDL_CreateWindow("marrow", 0, 0, 640, 360, SDL_WINDOW_OPENGL);
    SDL_GL_CreateContext(window);
    glEnable(GL_DEPTH_TEST);
    mw_asset *asset;
    CHECK(mw_asset_open_file(argc > 1 ? argv[1] : "ranger.marrow", NULL, &asset, &error));
    mw_gl_options look = {COUNT, SDL_LoadFile(SHADERS "/marrow.glsl", NULL), vertex, fragment,
                          .decode_image = stbi_load_from_memory};
    mw_gl gl;
    CHECK(mw_gl_create(asset, &look, &gl, &error));

    mw_crowd_options room = {sizeof room, COUNT, (const mw_asset *[]){asset}, .asset_count = 1};
    mw_crowd *crowd;
    CHECK(mw_crowd_create(&room, &crowd, &error));
    for (int i = 0; i < COUNT; i++) {
        mw_play_options play = {sizeof play, .clip = 0, .time_seconds = i * 0.3};
        mw_instance_options person = {sizeof person, MW_INSTANCE_PALETTE, asset, .play = &play};
        CHECK(mw_crowd_add(crowd, &person, &people[i], &error));
        float x = (float)(i % 9 - 4), z = (float)(i % 5) * -1.5f;
        items[i].instance.transform = (mw_matrix){{{1, 0, 0, x}, {0, 1, 0, 0}, {0, 0, 1, z}}};
    }
    for (Uint32 last = SDL_GetTicks(); !SDL_QuitRequested(); SDL_GL_SwapWindow(window)) {
        Uint32 elapsed = SDL_GetTicks() - last;
        last += elapsed;
        CHECK(mw_crowd_update(crowd, elapsed / 1000.0, &error));
        for (int i = 0; i < COUNT; i++)
            items[i].result = mw_crowd_get_result(crowd, people[i]);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        CHECK(mw_gl_draw(&gl, items, COUNT, last / 1000.0, &error));
    }
    return 0;
}
