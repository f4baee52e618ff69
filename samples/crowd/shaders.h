/* The text of each file in shaders/, which embed.py compiles in. */
#ifndef CROWD_SHADERS_H
#define CROWD_SHADERS_H

extern const char character_frag[];
extern const char character_vert[];
extern const char common_glsl[];
extern const char depth_frag[];
extern const char hills_vert[];
extern const char marrow_glsl[]; /* from runtime/shaders */
extern const char overlay_frag[];
extern const char overlay_vert[];
extern const char scenery_frag[];
extern const char scenery_vert[];
extern const char shadow_frag[];
extern const char skin_cpu_glsl[];
extern const char skin_gpu_glsl[];

#endif
