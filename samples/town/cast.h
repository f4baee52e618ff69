/* One outfit of the body and every part, and the things in it that the town asks for by name. */
#ifndef TOWN_CAST_H
#define TOWN_CAST_H

#include "../crowd/character.h"

#include <marrow/plant.h>

#include <string.h>

#define HILL_METERS 1.3f
#define PART_COUNT 5u
#define COSTUME_COUNT 7u
#define FACE_COUNT 4u
#define FACE_MORPHS 2u
#define SCRATCH_POSES 4u

/* An animator's layers. */
enum {
    BODY_LAYER,
    GESTURE_LAYER
};

typedef struct cast {
    character model; /* its asset is the outfit */
    mw_asset *body;
    mw_asset *parts[PART_COUNT];

    uint32_t move_space;
    uint32_t wave_clip;
    uint32_t bow_clip;
    uint32_t spine_joint;
    uint32_t head_joint;
    mw_plant_options legs; /* with only its joints filled in */
    vec3s soles[2][2];     /* each foot's heel and ball, in its ankle's space */
    float jog_speed;       /* on the stage */
    mw_morph_weight faces[FACE_COUNT][FACE_MORPHS];

    mw_pose *poses[SCRATCH_POSES]; /* scratch, for the main thread */
    void *pose_memory;
} cast;

/* The parts' files lie beside the body's. */
cast *cast_open(const char *body_path);
void cast_close(cast *troupe);

/* Stops the program if there is none. */
uint32_t cast_find_joint(const cast *troupe, const char *name);

/* Hides the parts that the costume lacks, and sets the face. */
void cast_dress(const cast *troupe, mw_crowd *crowd, mw_instance instance, uint32_t costume,
                uint32_t face);

static inline mat4s cast_to_columns(const mw_matrix *matrix) {
    mat4s rows = glms_mat4_identity();
    memcpy(&rows, matrix, sizeof *matrix);
    return glms_mat4_transpose(rows);
}

static inline mw_matrix cast_to_rows(mat4s columns) {
    mat4s rows = glms_mat4_transpose(columns);
    mw_matrix matrix;
    memcpy(&matrix, &rows, sizeof matrix);
    return matrix;
}

#endif
