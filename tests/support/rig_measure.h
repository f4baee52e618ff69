/* Skins a rig through the public runtime, and compares it with the scene's evaluator. */
#ifndef TESTS_SUPPORT_RIG_MEASURE_H
#define TESTS_SUPPORT_RIG_MEASURE_H

#include "format/validate.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#define assert_ok(call) assert_int_equal(call, MW_OK)

typedef struct rig_skinned {
    float position[3];
    float normal[3];
    float tangent[4]; /* zero if the asset has none */
    float uv[2];
} rig_skinned;

uint32_t rig_vertex_count(const rig *made);

/* The first section of that kind in the file, which must have one. */
const mwf_section *rig_section(const rig *made, mwf_kind kind);
/* Its records, in a plain file. */
const void *rig_records(const rig *made, mwf_kind kind);
/* Whether any run of the first clip is of that kind. */
bool rig_has_curve(const rig *made, mwf_curve curve);

/* Skins LOD 0 from the local stage of `pose`, into the rig's arena. `root` may be NULL. */
rig_skinned *rig_skin(rig *made, mw_pose *pose, const mw_matrix *root, uint32_t flags);

/* The same for a clip at a time, with no root matrix. */
rig_skinned *rig_skin_at(rig *made, const mw_asset *asset, uint32_t clip, double time_seconds);

/* Which frame to measure, and how. */
typedef struct rig_moment {
    uint32_t clip; /* MW_NONE: the rest pose */
    uint32_t frame;
    double share;          /* of the way to the next frame */
    const mw_matrix *root; /* or NULL */
    uint32_t flags;        /* MW_SKIN_ */
    bool exact_normals;    /* what the evaluator is to use */
} rig_moment;

/* The largest distances over all vertices. NaN counts as infinite. */
typedef struct rig_errors {
    double position;
    double normal;
    double tangent; /* infinite where a handedness is wrong */
} rig_errors;

rig_errors rig_measure(rig *made, const mw_asset *asset, rig_moment moment);

/* The largest position error on any frame of a clip. */
double rig_measure_clip(rig *made, const mw_asset *asset, uint32_t clip);

/* The largest at each quarter of a frame, and at one more time in each interval, drawn by `seed`
 * unless that is 0.
 */
double rig_measure_between(rig *made, const mw_asset *asset, uint32_t clip, uint64_t seed);

/* Raises `*largest` to the distance between two vectors. */
void rig_note_distance(double *largest, const float actual[3], vec3d expected);

affine rig_affine(const mw_matrix *matrix);

#endif
