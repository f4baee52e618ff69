/* The crowd skins on the CPU, and each character has a vertex buffer and draw calls of its own. */
#ifndef CROWD_CPU_METHOD_H
#define CROWD_CPU_METHOD_H

#include "surface.h"
#include "world.h"

typedef struct cpu_method {
    const surface *look;
    shading shadings[PASS_COUNT];
    GLuint *arrays;                /* for each LOD */
    GLuint buffers[MAX_MODELS];    /* for each character; 0 until it is first drawn */
    uint64_t uploaded[MAX_MODELS]; /* the change counter of what each buffer holds */
} cpu_method;

void cpu_method_init(cpu_method *cpu, const surface *look);
void cpu_method_free(cpu_method *cpu);

/* Drops the vertex buffers. Call it when figures start to come from another crowd. */
void cpu_method_forget(cpu_method *cpu);

/* Uploads the vertices that have changed, and returns their size in bytes. */
size_t cpu_method_upload(cpu_method *cpu, const figure *figures, uint32_t count);

/* Returns the number of draw calls. */
uint32_t cpu_method_draw(const cpu_method *cpu, const figure *figures, uint32_t count, pass which);

#endif
