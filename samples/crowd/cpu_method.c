#include "cpu_method.h"

#include "fail.h"
#include "shaders.h"

void cpu_method_init(cpu_method *cpu, const surface *look) {
    memset(cpu, 0, sizeof *cpu);
    cpu->look = look;
    for (pass which = 0; which < PASS_COUNT; which++)
        cpu->shadings[which] = shading_build(skin_cpu_glsl, which);
    cpu->arrays = surface_make_arrays(look);
}

void cpu_method_free(cpu_method *cpu) {
    free(cpu->arrays);
}

void cpu_method_forget(cpu_method *cpu) {
    glDeleteBuffers(MAX_MODELS, cpu->buffers);
    memset(cpu->buffers, 0, sizeof cpu->buffers);
    memset(cpu->uploaded, 0, sizeof cpu->uploaded);
}

size_t cpu_method_upload(cpu_method *cpu, const figure *figures, uint32_t count) {
    size_t uploaded_bytes = 0;
    for (const figure *one = figures; one < figures + count; one++) {
        const mw_result *result = one->result;
        if (cpu->uploaded[one->index] == result->change_counter)
            continue;
        cpu->uploaded[one->index] = result->change_counter;
        if (!cpu->buffers[one->index])
            glGenBuffers(1, &cpu->buffers[one->index]);
        glBindBuffer(GL_ARRAY_BUFFER, cpu->buffers[one->index]);
        /* This copies, so the crowd needs no frames in flight. It also gives the buffer new
         * storage, so the driver need not wait for the last frame's draws. */
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)result->size_bytes, result->vertices,
                     GL_STREAM_DRAW);
        uploaded_bytes += result->size_bytes;
    }
    return uploaded_bytes;
}

uint32_t cpu_method_draw(const cpu_method *cpu, const figure *figures, uint32_t count, pass which) {
    size_t stride_bytes = mw_layout_size_bytes(MW_LAYOUT_POSITION_NORMAL);
    uint32_t draw_count = 0;
    glUseProgram(cpu->shadings[which].program);
    for (const figure *one = figures; one < figures + count; one++) {
        glBindVertexArray(cpu->arrays[one->result->lod]);
        glBindBuffer(GL_ARRAY_BUFFER, cpu->buffers[one->index]);
        gl_set_floats(ATTRIBUTE_POSITION, 3, stride_bytes, 0);
        gl_set_floats(ATTRIBUTE_NORMAL, 3, stride_bytes, 3 * sizeof(float));
        for (GLuint row = 0; row < 3; row++)
            glVertexAttrib4fv(ATTRIBUTE_PLACEMENT + row, one->placement.rows[row]);
        glVertexAttrib1f(ATTRIBUTE_INDEX, (float)one->index);
        const mw_result *result = one->result;
        for (uint32_t i = 0; i < mw_asset_get_lod(result->asset, result->lod)->submesh_count; i++) {
            uint32_t mesh = mw_asset_get_submesh(result->asset, result->lod, i)->mesh;
            if (mw_result_is_mesh_hidden(result, mesh))
                continue;
            surface_draw(cpu->look, &cpu->shadings[which], result->lod, i, 1);
            draw_count++;
        }
    }
    return draw_count;
}
