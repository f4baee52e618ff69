/* Characters built by hand from round numbers, so that what they should do can be worked out on
 * paper. Results are read by multiplying the local stage out in doubles. */
#ifndef TESTS_UNIT_BODY_DOLL_H
#define TESTS_UNIT_BODY_DOLL_H

#include "tests/unit/recipe/fixture.h"

#define assert_ok(call) assert_int_equal(call, MW_OK)
#define AT(x, y, z) vec3d_make(x, y, z)
#define assert_at(actual, expected, tolerance)                                                     \
    do {                                                                                           \
        vec3d is = (actual), was = (expected);                                                     \
        require(vec3d_distance(is, was) <= (tolerance), "%s is (%g, %g, %g), not (%g, %g, %g)",    \
                #actual, is.x, is.y, is.z, was.x, was.y, was.z);                                   \
    } while (0)

rig *doll_create(void);

/* A socket with the model's axes, at a place in model space. `parent` may be NULL. */
void doll_add_joint(rig *doll, const char *name, const char *parent, vec3d place);

/* A closed mesh of that shape, in model space, that follows the joint and has its name. */
void doll_add_capsule(rig *doll, const char *joint, vec3d from, vec3d to, double radius);

/* Applies a recipe, bakes, and gives a pose. */
mw_pose *doll_bake(rig *doll, const char *recipe_text);

/* The sample, with its "walk" in place and its ponytail on springs. */
rig *ranger_create(void);

uint32_t joint_named(const rig *doll, const char *name);

/* `root` may be NULL. */
affine joint_world(const rig *doll, const mw_pose *pose, const char *name, const mw_matrix *root);
vec3d joint_place(const rig *doll, const mw_pose *pose, const char *name, const mw_matrix *root);

/* Scales evenly, turns about a unit axis, and moves. */
mw_matrix root_matrix(vec3d place, vec3d axis, double radians, double scale);
affine root_affine(const mw_matrix *root);

static inline mw_matrix root_at(vec3d place) {
    return root_matrix(place, AT(0, 1, 0), 0, 1);
}

#endif
