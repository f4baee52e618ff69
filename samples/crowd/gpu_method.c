#include <GLES3/gl3.h>
#include <marrow_gl.h>

#include "gpu_method.h"

#include "fail.h"
#include "shaders.h"

static uint32_t most_rows(void) {
    GLint count = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &count);
    return (uint32_t)count;
}

/* The shader is compiled for the asset, so a plain character pays for nothing that it lacks. */
static void build_shadings(gpu_method *gpu, const mw_gpu_asset *packed) {
    const mw_asset_info *info = mw_asset_get_info(packed->asset);
    char *source = NULL;
    if (SDL_asprintf(&source,
                     "#define MW_INFLUENCES %d\n#define MW_DUAL_QUATERNIONS %d\n"
                     "#define MW_MORPHS %d\n%s%s",
                     packed->most_influences > 4 ? 8 : 4,
                     (info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS) != 0, info->morph_count > 0,
                     marrow_glsl, skin_gpu_glsl) < 0)
        fail("out of memory");
    for (pass which = 0; which < PASS_COUNT; which++)
        gpu->shadings[which] = shading_build(source, which);
    SDL_free(source);
}

void gpu_method_init(gpu_method *gpu, const surface *look, const mw_gpu_asset *packed) {
    *gpu = (gpu_method){.look = look, .arrays = surface_make_arrays(look)};
    if (packed->cut_vertex_count > 0)
        note("the GPU method keeps 8 joints a vertex, so %u vertices lose up to %.2g%% of their "
             "weight; the CPU method keeps them all",
             packed->cut_vertex_count, 100.0 * packed->max_dropped_weight);
    if (packed->row_count > most_rows())
        fail("the GPU method needs a texture of %u rows and the driver allows %u; use fewer "
             "morphs or shorter clips",
             packed->row_count, most_rows());
    glActiveTexture(GL_TEXTURE0 + UNIT_ASSET_TEXELS);
    gpu->asset_texels = mw_gl_make_texels(packed->texels, packed->row_count);
    build_shadings(gpu, packed);
}

void gpu_method_forget(gpu_method *gpu) {
    glDeleteTextures(1, &gpu->frame_texels);
    free(gpu->batch_memory);
    free(gpu->items);
    gpu->frame_texels = 0;
    gpu->batch_memory = gpu->batch = NULL;
    gpu->items = NULL;
    gpu->frame = NULL;
}

void gpu_method_free(gpu_method *gpu) {
    gpu_method_forget(gpu);
    free(gpu->arrays);
}

static void make_batch(gpu_method *gpu, uint32_t capacity) {
    mw_gpu_batch_options room = {.struct_size = sizeof room,
                                 .capacity = capacity,
                                 .assets = &gpu->look->asset,
                                 .asset_count = 1,
                                 .max_result_count = MAX_MODELS,
                                 .max_row_count = most_rows()};
    size_t size_bytes = mw_gpu_batch_size_bytes(&room);
    gpu->batch_memory = allocate(size_bytes, 1);
    CHECK(mw_gpu_batch_init(&room, gpu->batch_memory, size_bytes, &gpu->batch, &error));
    gpu->items = allocate(capacity, sizeof *gpu->items);
    glActiveTexture(GL_TEXTURE0 + UNIT_FRAME_TEXELS);
    gpu->frame_texels = mw_gl_make_texels(NULL, mw_gpu_batch_count_rows(gpu->batch));
}

size_t gpu_method_upload(gpu_method *gpu, const world *stage) {
    if (!gpu->batch)
        make_batch(gpu, stage->walkers.count);
    for (uint32_t i = 0; i < stage->figure_count; i++) {
        const figure *one = &stage->figures[i];
        const actor *player = &stage->actors[one->index];
        mw_gpu_item *item = &gpu->items[i];
        *item =
            (mw_gpu_item){player->on_gpu, one->result, gpu->look->asset, .lod = player->detail.lod};
        item->instance.transform = one->placement;
        item->instance.user = one->index;
    }
    CHECK(mw_gpu_batch_pack(gpu->batch, gpu->items, stage->figure_count, stage->time_seconds,
                            &gpu->frame, &error));
    gl_bind_texture(UNIT_FRAME_TEXELS, gpu->frame_texels);
    mw_gl_upload_frame(gpu->frame);
    return gpu->frame->row_count * sizeof(mw_texel[MW_GPU_ROW_TEXELS]);
}

uint32_t gpu_method_draw(const gpu_method *gpu, pass which) {
    const shading *with = &gpu->shadings[which];
    glUseProgram(with->program);
    gl_bind_texture(UNIT_ASSET_TEXELS, gpu->asset_texels);
    gl_bind_texture(UNIT_FRAME_TEXELS, gpu->frame_texels);
    for (uint32_t i = 0; i < gpu->frame->draw_count; i++) {
        const mw_gpu_draw *draw = &gpu->frame->draws[i];
        glBindVertexArray(gpu->arrays[draw->lod]);
        glUniform1ui(with->first_instance, draw->first_instance);
        surface_draw(gpu->look, with, draw->lod, draw->submesh, draw->instance_count);
    }
    return gpu->frame->draw_count;
}
