/* From a pose to what drives the springs, and from their swing back to the pose. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/ik/rotation.h"
#include "runtime/pose/mix.h"
#include "runtime/spring/simulate.h"

#include <marrow/spring.h>

#include <string.h>

/* The rate that VRM files are tuned at. A step may be a quarter longer before it is cut in two, so
 * that a frame rate which wavers around 60 does not cost double. */
#define SUBSTEPS_PER_SECOND 60
#define SUBSTEP_SLACK 0.25
#define DEFAULT_MAX_SUBSTEPS 16u
#define MOST_SUBSTEPS 1024u
/* Every spring has settled by then, and much longer steps would overflow. */
#define LONGEST_SECONDS 60.0

/* The state is this, then that of each spring, then that of each collider. */
typedef struct state_header {
    uint32_t asset_key[3]; /* all 0 in a new state */
    vec3 origin;           /* where the character stood */
} state_header;

uint32_t mw_asset_get_spring_joint(const mw_asset *asset, uint32_t spring) {
    if (!asset || spring >= asset->springs.count)
        return MW_NONE;
    return ((const mwf_spring *)asset->springs.records)[spring].joint;
}

size_t mw_spring_state_size_bytes(const mw_asset *asset) {
    if (!asset || asset->springs.count == 0)
        return 0;
    return sizeof(state_header) + asset->springs.count * sizeof(mw_spring_state) +
           asset->spring_colliders.count * sizeof(mw_collider_state);
}

static mw_status read_options(const mw_pose *pose, const mw_spring_options *options,
                              const mw_matrix *root, mw_spring_options *chosen, mw_error *error) {
    mw_status status = mw_pose_require(pose, MW_STAGE_LOCAL, error);
    if (status == MW_OK)
        status = mw_options_read(chosen, sizeof *chosen, options, "mw_spring_options", error);
    if (status != MW_OK)
        return status;
    if (!(chosen->seconds >= 0 && isfinite(chosen->seconds)))
        return mw_fail(error, MW_ERROR_ARGUMENT, "`seconds` is negative or not finite");
    if (chosen->max_substeps > MOST_SUBSTEPS || chosen->reserved)
        return mw_fail(error, MW_ERROR_ARGUMENT, "`max_substeps` is over %u, or `reserved` is set",
                       MOST_SUBSTEPS);
    if (!isfinite(glm_vec3_norm2(chosen->wind)) || (root && !mw_matrix_is_finite(root)))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the wind or the root matrix is not finite");
    size_t size_bytes = mw_spring_state_size_bytes(pose->asset);
    if (size_bytes && (!chosen->state || chosen->state_bytes < size_bytes ||
                       (uintptr_t)chosen->state % sizeof(float)))
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the state needs %zu bytes, aligned as a float; ask "
                       "mw_spring_state_size_bytes",
                       size_bytes);
    return MW_OK;
}

/* Marks a new state as this asset's. */
static mw_status claim_state(const mw_asset *asset, state_header *header, bool *is_new,
                             mw_error *error) {
    uint64_t hash = asset->info.skeleton_hash;
    uint32_t key[] = {(uint32_t)(hash ^ hash >> 32), asset->springs.count,
                      asset->spring_colliders.count};
    *is_new = !(header->asset_key[0] | header->asset_key[1] | header->asset_key[2]);
    if (!*is_new && memcmp(header->asset_key, key, sizeof key) != 0)
        return mw_fail(error, MW_ERROR_MISMATCH,
                       "the springs' state is not of this asset; zero it before its first use");
    memcpy(header->asset_key, key, sizeof key);
    return MW_OK;
}

/* A point if `w` is 1, and a direction if it is 0. */
static void transform(const mw_matrix *matrix, const float vector[3], float w, vec3 result) {
    for (int axis = 0; axis < 3; axis++) {
        const float *row = matrix->rows[axis];
        result[axis] = row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2] + row[3] * w;
    }
}

/* `travel` is how far the character has come since the last update; NULL in a new state. */
static void drive_spring(const mwf_spring *spring, const mw_matrix *model, float *travel,
                         mw_spring_state *state) {
    const mw_matrix *joint = &model[spring->joint];
    mw_spring_drive drive;
    transform(joint, GLM_VEC3_ZERO, 1, drive.head);
    transform(joint, spring->tail, 0, drive.bone);
    transform(joint, spring->pull, 0, drive.pull);
    if (!travel) {
        *state = (mw_spring_state){.drives = {drive, drive}};
        glm_vec3_add(drive.head, drive.bone, state->tail);
        return;
    }
    state->drives[0] = state->drives[1];
    state->drives[1] = drive;
    glm_vec3_sub(state->drives[0].head, travel, state->drives[0].head);
    glm_vec3_sub(state->tail, travel, state->tail);
    glm_vec3_zero(state->carry);
    if (spring->center != MWF_NONE) {
        transform(&model[spring->center], state->centered_tail, 1, state->carry);
        glm_vec3_sub(state->carry, state->tail, state->carry);
    }
}

static void drive_collider(const mwf_capsule *collider, const mw_matrix *model, float *travel,
                           mw_collider_state *state) {
    for (int end = 0; end < 2; end++) {
        if (travel)
            glm_vec3_sub(state->ends[1][end], travel, state->ends[0][end]);
        transform(&model[collider->joint], collider->ends[end], 1, state->ends[1][end]);
        if (!travel)
            glm_vec3_copy(state->ends[1][end], state->ends[0][end]);
    }
    state->scale = mw_matrix_mean_scale(&model[collider->joint]);
}

static bool is_finite(const mw_spring_system *system) {
    float sum = 0;
    for (uint32_t i = 0; i < system->spring_count; i++) {
        mw_spring_state *state = &system->spring_states[i];
        sum += glm_vec3_norm2(state->tail) + glm_vec3_norm2(state->velocity) +
               glm_vec3_norm2(state->turn);
    }
    for (uint32_t i = 0; i < system->collider_count; i++) {
        mw_collider_state *state = &system->collider_states[i];
        sum += glm_vec3_norm2(state->start) + glm_vec3_norm2(state->axis);
    }
    return isfinite(sum);
}

/* Takes points (`w` is 1) or directions (0) into the space that `matrix` leads out of. */
static bool enter_space(const mw_matrix *matrix, vec3 *vectors, int count, float w) {
    mat4 outwards;
    mat4 inwards;
    mw_chain_from_matrix(matrix, outwards);
    if (!mw_chain_invert(outwards, inwards))
        return false;
    for (int i = 0; i < count; i++)
        glm_mat4_mulv3(inwards, vectors[i], w, vectors[i]);
    return true;
}

/* The joint turns by what its swing adds to that of the springs above. One that is scaled flat
 * cannot be seen, and stays. */
static void turn_joint(mw_pose *pose, const mw_spring_system *system, uint32_t index,
                       float weight) {
    const mwf_spring *spring = &system->springs[index];
    mw_spring_state *state = &system->spring_states[index];
    vec3 bones[2];
    glm_vec3_copy(state->drives[1].bone, bones[0]);
    glm_vec3_sub(state->tail, state->head, bones[1]);
    if (spring->parent != MWF_NONE) {
        const float *above = system->spring_states[spring->parent].turn;
        mw_turn_vector((float[]){above[0], above[1], above[2], -above[3]}, bones[1], bones[1]);
    }
    uint32_t parent = pose->asset->joints[spring->joint].parent;
    if (!enter_space(parent == MW_NONE ? &pose->model[-1] : &pose->model[parent], bones, 2, 0))
        return;
    versor turn;
    mw_transform local;
    mw_rotation_between(bones[0], bones[1], turn);
    if (weight < 1)
        mw_rotation_weigh(turn, GLM_PIf, weight);
    mw_pose_get_local(pose, spring->joint, &local, NULL);
    mw_rotation_apply(turn, &local);
    mw_pose_set_local(pose, spring->joint, &local, NULL);
}

static void advance(mw_pose *pose, const mw_spring_system *system, const mw_spring_options *options,
                    float *travel) {
    for (uint32_t i = 0; i < system->spring_count; i++)
        drive_spring(&system->springs[i], pose->model, travel, &system->spring_states[i]);
    for (uint32_t i = 0; i < system->collider_count; i++)
        drive_collider(&system->colliders[i], pose->model, travel, &system->collider_states[i]);
    double seconds = fmin(options->seconds, LONGEST_SECONDS);
    double wanted = fmax(ceil(seconds * SUBSTEPS_PER_SECOND - SUBSTEP_SLACK), 1);
    uint32_t most = options->max_substeps ? options->max_substeps : DEFAULT_MAX_SUBSTEPS;
    mw_springs_simulate(system, (float)seconds, wanted < most ? (uint32_t)wanted : most);
    for (uint32_t i = 0; i < system->spring_count; i++) {
        mw_spring_state *state = &system->spring_states[i];
        if (system->springs[i].center == MWF_NONE)
            continue;
        glm_vec3_copy(state->tail, state->centered_tail);
        enter_space(&pose->model[system->springs[i].center], &state->centered_tail, 1, 1);
    }
}

static mw_spring_system find_system(const mw_asset *asset, mw_spring_options *options) {
    mw_spring_system system = {.spring_count = asset->springs.count,
                               .collider_count = asset->spring_colliders.count,
                               .springs = asset->springs.records,
                               .colliders = asset->spring_colliders.records,
                               .contacts = asset->spring_contacts.records,
                               .spring_states =
                                   (mw_spring_state *)((state_header *)options->state + 1)};
    system.collider_states = (mw_collider_state *)(system.spring_states + system.spring_count);
    glm_vec3_copy(options->wind, system.wind);
    return system;
}

mw_status mw_pose_update_springs(mw_pose *pose, const mw_spring_options *options,
                                 const mw_matrix *root, float weight, mw_error *error) {
    mw_spring_options chosen;
    mw_status status = read_options(pose, options, root, &chosen, error);
    if (status == MW_OK)
        status = mw_check_share(weight, error);
    if (status != MW_OK || pose->asset->springs.count == 0)
        return status;
    state_header *header = chosen.state;
    bool is_new;
    status = claim_state(pose->asset, header, &is_new, error);
    if (status != MW_OK)
        return status;

    mw_matrix standing = root ? *root : (mw_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    vec3 travel;
    for (int axis = 0; axis < 3; axis++) {
        travel[axis] = standing.rows[axis][3] - header->origin[axis];
        header->origin[axis] = standing.rows[axis][3];
        standing.rows[axis][3] = 0;
    }
    mw_pose_compute_model(pose, 0, &standing, NULL);
    pose->stage = MW_STAGE_LOCAL; /* those matrices are not the caller's */
    mw_spring_system system = find_system(pose->asset, &chosen);
    advance(pose, &system, &chosen, is_new ? NULL : travel);
    if (!is_finite(&system)) {
        memset(header, 0, mw_spring_state_size_bytes(pose->asset));
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the springs' motion is not finite: the pose, the root matrix or the state "
                       "holds NaN or a huge number. They will start again");
    }
    for (uint32_t i = 0; weight > 0 && i < system.spring_count; i++)
        turn_joint(pose, &system, i, weight);
    return MW_OK;
}
