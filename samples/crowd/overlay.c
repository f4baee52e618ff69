#include "overlay.h"

#include "fail.h"
#include "gl.h"
#include "shaders.h"

#include <stb_easy_font.h>

#define MAX_QUADS 16384 /* as many as 16-bit indices reach */
#define MARGIN 6.0f
#define INSET 6.0f
#define LINE 11.0f
#define VALUE_X 58.0f
#define PANEL_WIDTH 148.0f
#define BARS_PER_COLUMN 17

typedef struct color {
    uint8_t rgba[4];
} color;

static const color BACKDROP = {{16, 22, 32, 205}};
static const color TRACK = {{255, 255, 255, 40}};
static const color LABEL = {{160, 174, 192, 255}};
static const color VALUE = {{255, 255, 255, 255}};
static const color ACCENT = {{255, 178, 70, 255}};

/* As stb_easy_font writes them, four to a quad. */
typedef struct corner {
    float x;
    float y;
    float z;
    color tint;
} corner;

struct overlay {
    GLuint program;
    GLuint array;
    GLuint buffer;
    int quad_count;
    corner corners[4 * MAX_QUADS];
};

overlay *overlay_create(void) {
    overlay *panel = allocate(1, sizeof *panel);
    panel->program = gl_build_program("", overlay_vert, overlay_frag);
    glGenVertexArrays(1, &panel->array);
    glBindVertexArray(panel->array);
    static const int two_triangles[6] = {0, 1, 2, 0, 2, 3};
    uint16_t *indices = allocate(6 * MAX_QUADS, sizeof *indices);
    for (int i = 0; i < 6 * MAX_QUADS; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + two_triangles[i % 6]);
    gl_make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof *indices * 6 * MAX_QUADS);
    free(indices);
    panel->buffer = gl_make_buffer(GL_ARRAY_BUFFER, NULL, 0);
    gl_set_floats(0, 2, sizeof(corner), 0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(corner),
                          gl_offset(offsetof(corner, tint)));
    stb_easy_font_spacing(0);
    return panel;
}

void overlay_destroy(overlay *panel) {
    free(panel);
}

static void add_box(overlay *panel, float x, float y, float width, float height, color tint) {
    if (panel->quad_count == MAX_QUADS)
        return;
    corner *quad = &panel->corners[4 * panel->quad_count++];
    quad[0] = (corner){x, y, 0, tint};
    quad[1] = (corner){x + width, y, 0, tint};
    quad[2] = (corner){x + width, y + height, 0, tint};
    quad[3] = (corner){x, y + height, 0, tint};
}

/* Returns where the text ends. */
static float add_text(overlay *panel, float x, float y, color tint, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int free_bytes = 4 * (MAX_QUADS - panel->quad_count) * (int)sizeof(corner);
    panel->quad_count += stb_easy_font_print(x, y, text, tint.rgba,
                                             &panel->corners[4 * panel->quad_count], free_bytes);
    return x + (float)stb_easy_font_width(text);
}

/* Each of these two returns where the next may start. */
static float add_rows(overlay *panel, float y, const overlay_text *text) {
    const float x = MARGIN + INSET;
    for (const overlay_row *row = text->rows; row < text->rows + OVERLAY_ROWS; row++) {
        add_text(panel, x, y, LABEL, "%s", row->label);
        add_text(panel, x + VALUE_X, y, VALUE, "%s", row->value);
        add_text(panel, x + VALUE_X + 60, y, ACCENT, "%s", row->keys);
        y += LINE;
    }
    return y + INSET;
}

static float add_rates(overlay *panel, float y, const world *stage, const meter *gauge) {
    static const char *const rows[4] = {"In view", "Frame", "Updates", "Upload"};
    const float x = MARGIN + INSET;
    for (int row = 0; row < 4; row++)
        add_text(panel, x, y + (float)row * LINE, LABEL, rows[row]);
    add_text(panel, x + VALUE_X, y, VALUE, "%u", stage->figure_count);
    add_text(panel, x + VALUE_X, y + LINE, VALUE, "%.1f ms", 1000 * gauge->frame_seconds);
    add_text(panel, x + VALUE_X, y + 2 * LINE, VALUE, "%.0f / s", gauge->updates_per_second);
    add_text(panel, x + VALUE_X, y + 3 * LINE, VALUE, "%.0f kB",
             gauge->uploaded_bytes_per_frame / 1000);
    return y + 4 * LINE + INSET;
}

/* A long list goes on in further columns. */
static void add_loads(overlay *panel, float top, int worker_count, const meter *gauge) {
    for (int thread = 0; thread <= worker_count; thread++) {
        int column = thread / BARS_PER_COLUMN;
        float x = MARGIN + (float)column * PANEL_WIDTH + INSET;
        float y = top + (float)(thread % BARS_PER_COLUMN) * LINE;
        add_box(panel, x - INSET, y, PANEL_WIDTH, LINE, BACKDROP);
        add_text(panel, x, y, LABEL, thread == 0 ? "Main" : "Worker %d", thread);
        add_box(panel, x + VALUE_X, y + 1, 48, 5, TRACK);
        add_box(panel, x + VALUE_X, y + 1, 48 * (float)gauge->loads[thread], 5, ACCENT);
        add_text(panel, x + VALUE_X + 54, y, VALUE, "%.0f%%", 100 * gauge->loads[thread]);
    }
}

static void add_keys(overlay *panel, float y, const char *const *keys) {
    int backdrop = panel->quad_count;
    add_box(panel, MARGIN, y, 0, LINE + 4, BACKDROP);
    float x = MARGIN + INSET;
    for (; *keys; keys += 2) {
        x = add_text(panel, x, y + 4, ACCENT, "%s", keys[0]) + 4;
        x = add_text(panel, x, y + 4, LABEL, "%s", keys[1]) + 10;
    }
    panel->corners[4 * backdrop + 1].x = x - 4;
    panel->corners[4 * backdrop + 2].x = x - 4;
}

void overlay_draw(overlay *panel, const world *stage, const meter *gauge, const overlay_text *text,
                  int height) {
    float zoom = fmaxf(roundf((float)height / 480), 1); /* whole pixels keep the letters sharp */
    panel->quad_count = 0;
    add_box(panel, MARGIN, MARGIN, PANEL_WIDTH, (OVERLAY_ROWS + 4) * LINE + 3 * INSET, BACKDROP);
    float y = add_rows(panel, MARGIN + INSET, text);
    y = add_rates(panel, y, stage, gauge);
    add_loads(panel, y, stage->settings.threads, gauge);
    add_keys(panel, floorf((float)height / zoom) - MARGIN - LINE - 4, text->keys);

    glUseProgram(panel->program);
    glUniform1f(glGetUniformLocation(panel->program, "zoom"), zoom);
    glBindVertexArray(panel->array);
    glBindBuffer(GL_ARRAY_BUFFER, panel->buffer);
    glBufferData(GL_ARRAY_BUFFER, 4 * panel->quad_count * (GLsizeiptr)sizeof(corner),
                 panel->corners, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDrawElements(GL_TRIANGLES, 6 * panel->quad_count, GL_UNSIGNED_SHORT, NULL);
    glDisable(GL_BLEND);
}
