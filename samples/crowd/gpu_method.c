#include "gpu_method.h"

#include "fail.h"
#include "shaders.h"

#define MAX_INFLUENCES 8u
#define TEXELS_OF(type) ((uint32_t)(sizeof(type) / sizeof(texel)))

/* Adds the buffer of gpu_instance to the bound vertex array. */
static GLuint add_instance_buffer(void) {
    GLuint buffer = gl_make_buffer(GL_ARRAY_BUFFER, NULL, 0);
    for (GLuint row = 0; row < 3; row++) {
        gl_set_floats(ATTRIBUTE_PLACEMENT + row, 4, sizeof(gpu_instance), row * sizeof(float[4]));
        glVertexAttribDivisor(ATTRIBUTE_PLACEMENT + row, 1);
    }
    gl_set_floats(ATTRIBUTE_INDEX, 1, sizeof(gpu_instance), offsetof(gpu_instance, index));
    glVertexAttribDivisor(ATTRIBUTE_INDEX, 1);
    glEnableVertexAttribArray(ATTRIBUTE_RECORD);
    glVertexAttribIPointer(ATTRIBUTE_RECORD, 1, GL_UNSIGNED_INT, sizeof(gpu_instance),
                           gl_offset(offsetof(gpu_instance, record)));
    glVertexAttribDivisor(ATTRIBUTE_RECORD, 1);
    return buffer;
}

/* The shader is compiled for the asset, so a plain character pays for nothing that it lacks. */
static void build_shadings(gpu_method *gpu, uint32_t influence_count) {
    uint32_t flags = mw_asset_get_info(gpu->look->asset)->flags;
    char *source = NULL;
    if (SDL_asprintf(&source,
                     "#define INFLUENCE_COUNT %u\n#define HAS_DUALS %d\n#define HAS_SHAPES %d\n"
                     "#define EXACT_NORMALS %d\n#define DUALS_OFFSET %uu\n"
                     "#define SHAPES_OFFSET %uu\n#define TEXELS_PER_ROW %uu\n%s",
                     influence_count, (flags & MW_ASSET_HAS_DUAL_QUATERNIONS) != 0,
                     gpu->record_size > gpu->shapes_offset,
                     (flags & MW_ASSET_NEEDS_EXACT_NORMALS) != 0, gpu->duals_offset,
                     gpu->shapes_offset, TEXELS_PER_ROW, skin_gpu_glsl) < 0)
        fail("out of memory");
    for (pass which = 0; which < PASS_COUNT; which++)
        gpu->shadings[which] = shading_build(source, which);
    SDL_free(source);
}

void gpu_method_init(gpu_method *gpu, const surface *look) {
    const mw_asset_info *info = mw_asset_get_info(look->asset);
    *gpu = (gpu_method){.look = look, .lod_count = info->lod_count};
    gpu->lods = allocate(gpu->lod_count, sizeof *gpu->lods);
    uint32_t shape_count = 0;
    uint32_t influence_count = 1;
    for (uint32_t lod = 0; lod < gpu->lod_count; lod++) {
        gpu_mesh mesh = gpu_mesh_make(look, lod);
        gpu->lods[lod] = (gpu_lod){mesh, add_instance_buffer(), 0};
        shape_count = SDL_max(shape_count, mesh.shape_count);
        influence_count = SDL_max(influence_count, mesh.influences.most_influences);
        if (mesh.influences.cut_vertex_count > 0)
            note("the GPU method keeps %u joints a vertex, so %u vertices of LOD %u lose up to "
                 "%.2g%% of their weight; the CPU method keeps them all",
                 MAX_INFLUENCES, mesh.influences.cut_vertex_count, lod,
                 100.0 * mesh.influences.max_dropped_weight);
    }
    uint32_t dual_count = info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS ? info->palette_count : 0;
    gpu->duals_offset = info->palette_count * TEXELS_OF(mw_matrix);
    gpu->shapes_offset = gpu->duals_offset + dual_count * TEXELS_OF(mw_dual_quaternion);
    gpu->record_size = gpu->shapes_offset + (shape_count + 3) / 4;
    gpu->poses = gl_make_texture(UNIT_POSES, GL_NEAREST);
    build_shadings(gpu, SDL_min(influence_count, MAX_INFLUENCES));
}

void gpu_method_free(gpu_method *gpu) {
    free(gpu->lods);
    free(gpu->records);
    free(gpu->instances);
}

static void reserve(gpu_method *gpu, uint32_t count) {
    if (count < gpu->capacity)
        return;
    free(gpu->records);
    free(gpu->instances);
    gpu->capacity = 2 * count + 1;
    gpu->records = texels_allocate((size_t)gpu->capacity * gpu->record_size);
    gpu->instances = allocate(gpu->capacity, sizeof *gpu->instances);
}

static void write_record(const gpu_method *gpu, const mw_result *result, texel *record) {
    memcpy(record, result->palette, result->palette_count * sizeof *result->palette);
    if (result->dual_quaternions)
        memcpy(record + gpu->duals_offset, result->dual_quaternions,
               result->palette_count * sizeof *result->dual_quaternions);
    uint32_t shape_count = gpu->lods[result->lod].mesh.shape_count;
    if (shape_count > 0)
        CHECK(mw_asset_weigh_shapes(result->asset, result->lod, result->morph_weights,
                                    (float *)(record + gpu->shapes_offset), shape_count, &error));
}

size_t gpu_method_upload(gpu_method *gpu, const figure *figures, uint32_t count) {
    reserve(gpu, count);
    uint32_t record = 0;
    for (uint32_t lod = 0; lod < gpu->lod_count; lod++) {
        gpu_lod *level = &gpu->lods[lod];
        level->instance_count = 0;
        for (const figure *one = figures; one < figures + count; one++) {
            if (one->result->lod != lod)
                continue;
            write_record(gpu, one->result, gpu->records + record);
            gpu->instances[level->instance_count++] =
                (gpu_instance){one->placement, (float)one->index, record};
            record += gpu->record_size;
        }
        glBindBuffer(GL_ARRAY_BUFFER, level->instance_buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(level->instance_count * sizeof(gpu_instance)),
                     gpu->instances, GL_STREAM_DRAW);
    }
    gl_bind_texture(UNIT_POSES, gpu->poses);
    texels_upload(gpu->records, record);
    return record * sizeof(texel) + count * sizeof(gpu_instance);
}

void gpu_method_draw(const gpu_method *gpu, pass which) {
    glUseProgram(gpu->shadings[which].program);
    gl_bind_texture(UNIT_POSES, gpu->poses);
    for (uint32_t lod = 0; lod < gpu->lod_count; lod++) {
        const gpu_lod *level = &gpu->lods[lod];
        if (level->instance_count == 0)
            continue;
        glBindVertexArray(level->mesh.array);
        gl_bind_texture(UNIT_DELTAS, level->mesh.deltas);
        surface_draw(gpu->look, &gpu->shadings[which], lod, level->instance_count, NULL);
    }
}
