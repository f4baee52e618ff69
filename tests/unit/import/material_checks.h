/* Checks on the materials of an imported scene. */
#ifndef TESTS_UNIT_IMPORT_MATERIAL_CHECKS_H
#define TESTS_UNIT_IMPORT_MATERIAL_CHECKS_H

#include "tests/unit/import/fixture.h"

#define assert_close(actual, expected) assert_near(actual, expected, 1e-5)

static inline const char *map_path(const fixture *test, const scene_material *material,
                                   scene_map map) {
    uint32_t texture = material->textures[map];
    return texture == SCENE_NONE ? "none" : test->result.textures[texture].path;
}

static inline void assert_rgb(const double *color, double red, double green, double blue) {
    assert_vector(vec3d_make(color[0], color[1], color[2]), red, green, blue);
}

/* That the source's UV (u, v) reads the image at (image_u, image_v). Importing may move a transform
 * into the UVs, so the first triangle must have had (0, 0), (1, 0) and (0, 1). */
static inline void assert_reads_at(const fixture *test, const scene_map_use *use, double u,
                                   double v, double image_u, double image_v) {
    float(*corners)[2] = test->result.meshes->uvs[use->uv_set];
    double uv[2];
    for (int i = 0; i < 2; i++)
        uv[i] = (1 - u - v) * corners[0][i] + u * corners[1][i] + v * corners[2][i];
    const double(*rows)[3] = use->transform;
    assert_close(rows[0][0] * uv[0] + rows[0][1] * uv[1] + rows[0][2], image_u);
    assert_close(rows[1][0] * uv[0] + rows[1][1] * uv[1] + rows[1][2], image_v);
}

/* That the only warning holds `text`; NULL expects none. */
static inline void assert_only_warning(const fixture *test, const char *text) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < test->log.message_count; i++) {
        const report_message *message = &test->log.messages[i];
        if (message->level != REPORT_WARNING)
            continue;
        require(text && strstr(message->text, text), "a false alarm: %s", message->text);
        count++;
    }
    require(count == (text != NULL), "%u warnings hold \"%s\"", count, text ? text : "");
}

#endif
