/* Each spring is a pendulum, stepped by position-based dynamics: its tail moves freely, is put back
 * at the bone's length and out of the colliders, and takes its velocity from where it ended up.
 * With a pull of constant strength, that is a backward Euler step of the pendulum, and damping is
 * implicit too. So no step is too long to be stable. Parents go first, and feel no child. */
#include "runtime/spring/simulate.h"

#include "runtime/ik/rotation.h"

#include <string.h>

/* A correction is turned into velocity over no less than this, so that a jump of the pose in a very
 * short step does not fling the tail. Longer would damp the swing at high frame rates. */
#define SHORTEST_KICK_SECONDS (1.0f / 240)
/* Leaving one collider can enter another, or the same capsule further along. */
#define CONTACT_PASSES 4

typedef struct substep {
    float seconds;
    float share; /* of the update that it takes */
    float end;   /* and that has passed when it ends */
} substep;

typedef struct pendulum {
    vec3 aim; /* where it would point without swinging; unit, like the next */
    vec3 direction;
    float length;
} pendulum;

/* Leaves `unit` alone if `vector` has no direction. */
static float find_direction(vec3 vector, vec3 unit) {
    float length = glm_vec3_norm(vector);
    if (isnormal(length))
        glm_vec3_scale(vector, 1 / length, unit);
    return length;
}

static void interpolate(vec3 from, vec3 to, float share, vec3 result) {
    for (int axis = 0; axis < 3; axis++)
        result[axis] = to[axis] + (from[axis] - to[axis]) * (1 - share);
}

/* Brings `direction` the shortest way into a cone about `axis`. */
static void keep_in_cone(vec3 direction, vec3 axis, float least_cosine) {
    if (!(glm_vec3_dot(direction, axis) < least_cosine))
        return;
    vec3 side;
    if (!mw_perpendicular_towards(axis, direction, side))
        mw_any_perpendicular(axis, side);
    float cosine = fminf(least_cosine, 1);
    glm_vec3_scale(axis, cosine, direction);
    glm_vec3_muladds(side, sqrtf(1 - cosine * cosine), direction);
}

/* Swings the tail to `clearance` from the nearest point of the collider's axis, by the law of
 * cosines. False if it was clear already. */
static bool leave_collider(mw_collider_state *collider, float clearance, vec3 head,
                           pendulum *bone) {
    vec3 offset;
    glm_vec3_sub(head, collider->start, offset);
    glm_vec3_muladds(bone->direction, bone->length, offset);
    float along = glm_vec3_dot(offset, collider->axis) * collider->inverse_squared_length;
    glm_vec3_muladds(collider->axis, -glm_clamp_zo(along), offset);
    if (!(glm_vec3_norm2(offset) < clearance * clearance))
        return false;
    vec3 away = {0};
    glm_vec3_muladds(bone->direction, -bone->length, offset);
    float distance = find_direction(offset, away);
    float span = 2 * distance * bone->length;
    if (!isnormal(span))
        return false;
    keep_in_cone(bone->direction, away,
                 (clearance * clearance - distance * distance - bone->length * bone->length) /
                     span);
    return true;
}

static void leave_colliders(const mw_spring_system *system, const mwf_spring_contact *contacts,
                            uint32_t count, vec3 head, pendulum *bone) {
    bool has_moved = true;
    for (int pass = 0; has_moved && pass < CONTACT_PASSES; pass++) {
        has_moved = false;
        for (uint32_t i = 0; i < count; i++) {
            mw_collider_state *collider = &system->collider_states[contacts[i].collider];
            float clearance = system->colliders[contacts[i].collider].radius + contacts[i].margin;
            has_moved |= leave_collider(collider, clearance * collider->scale, head, bone);
        }
    }
}

/* Sets `turn` to the shortest one from `from` to `to`, which are unit, after `earlier`. */
static void compose_turn(vec3 from, vec3 to, float earlier[4], float turn[4]) {
    vec3 halfway;
    glm_vec3_add(from, to, halfway);
    if (!(find_direction(halfway, halfway) > 1e-3f))
        mw_any_perpendicular(from, halfway);
    vec3 axis;
    glm_vec3_cross(from, halfway, axis);
    float cosine = glm_vec3_dot(from, halfway);
    glm_vec3_cross(axis, earlier, turn);
    glm_vec3_muladds(axis, earlier[3], turn);
    glm_vec3_muladds(earlier, cosine, turn);
    turn[3] = cosine * earlier[3] - glm_vec3_dot(axis, earlier);
}

/* The velocity at the end of the step, if nothing held the tail. */
static void accelerate(const mw_spring_system *system, const mwf_spring *spring, vec3 pull,
                       substep step, mw_spring_state *state) {
    const mw_spring_drive *drives = state->drives;
    float length = glm_vec3_norm(state->drives[1].bone);
    float resistance = 1 + step.seconds * (spring->damping + spring->drag);
    for (int axis = 0; axis < 3; axis++) {
        float animated = (drives[1].head[axis] - drives[0].head[axis]) +
                         (drives[1].bone[axis] - drives[0].bone[axis]) - state->carry[axis];
        float acceleration =
            pull[axis] + spring->gravity[axis] * length + spring->drag * system->wind[axis];
        float gain = step.seconds * acceleration;
        if (step.seconds > 0)
            gain += spring->damping * animated * step.share;
        state->velocity[axis] = (state->velocity[axis] + gain) / resistance;
    }
}

/* Places the head, and finds the animation's bone and pull as the springs above have turned them.
 */
static void follow_parent(const mw_spring_system *system, const mwf_spring *spring, float end,
                          mw_spring_state *state, mw_spring_drive *drive, float inherited[4]) {
    mw_spring_drive *drives = state->drives;
    interpolate(drives[0].head, drives[1].head, end, state->target);
    interpolate(drives[0].bone, drives[1].bone, end, drive->bone);
    interpolate(drives[0].pull, drives[1].pull, end, drive->pull);
    glm_vec3_copy(state->target, state->head);
    if (spring->parent == MWF_NONE)
        return;
    mw_spring_state *parent = &system->spring_states[spring->parent];
    memcpy(inherited, parent->turn, sizeof parent->turn);
    glm_vec3_sub(state->target, parent->target, state->head);
    mw_turn_vector(inherited, state->head, state->head);
    glm_vec3_add(state->head, parent->head, state->head);
}

static void step_spring(const mw_spring_system *system, const mwf_spring *spring,
                        const mwf_spring_contact *contacts, substep step, mw_spring_state *state) {
    mw_spring_drive drive;
    float inherited[4] = {0, 0, 0, 1};
    follow_parent(system, spring, step.end, state, &drive, inherited);
    pendulum bone = {.aim = {0, 1, 0}, .length = glm_vec3_norm(state->drives[1].bone)};
    find_direction(drive.bone, bone.aim);
    vec3 carried;
    mw_turn_vector(inherited, bone.aim, carried);
    if (spring->flags & MWF_SPRING_FOLLOWS_PARENT) {
        glm_vec3_copy(carried, bone.aim);
        mw_turn_vector(inherited, drive.pull, drive.pull);
    }
    accelerate(system, spring, drive.pull, step, state);

    vec3 loose; /* from the head */
    glm_vec3_sub(state->tail, state->head, loose);
    glm_vec3_muladds(state->carry, step.share, loose);
    glm_vec3_muladds(state->velocity, step.seconds, loose);
    glm_vec3_copy(bone.aim, bone.direction);
    find_direction(loose, bone.direction);
    keep_in_cone(bone.direction, bone.aim, spring->least_cosine);
    leave_colliders(system, contacts, spring->contact_count, state->head, &bone);

    float rate = step.seconds > 0 ? 1 / fmaxf(step.seconds, SHORTEST_KICK_SECONDS) : 0;
    for (int axis = 0; axis < 3; axis++) {
        float held = bone.direction[axis] * bone.length;
        state->velocity[axis] += (held - loose[axis]) * rate;
        state->tail[axis] = state->head[axis] + held;
    }
    compose_turn(carried, bone.direction, inherited, state->turn);
}

static void place_collider(mw_collider_state *collider, float end) {
    interpolate(collider->ends[0][0], collider->ends[1][0], end, collider->start);
    interpolate(collider->ends[0][1], collider->ends[1][1], end, collider->axis);
    glm_vec3_sub(collider->axis, collider->start, collider->axis);
    float squared_length = glm_vec3_norm2(collider->axis);
    collider->inverse_squared_length = isnormal(squared_length) ? 1 / squared_length : 0;
}

void mw_springs_simulate(const mw_spring_system *system, float seconds, uint32_t step_count) {
    substep step = {.seconds = seconds / (float)step_count, .share = 1 / (float)step_count};
    for (uint32_t done = 1; done <= step_count; done++) {
        step.end = (float)done / (float)step_count;
        for (uint32_t i = 0; i < system->collider_count; i++)
            place_collider(&system->collider_states[i], step.end);
        uint32_t first_contact = 0;
        for (uint32_t i = 0; i < system->spring_count; i++) {
            const mwf_spring *spring = &system->springs[i];
            step_spring(system, spring,
                        spring->contact_count ? &system->contacts[first_contact] : NULL, step,
                        &system->spring_states[i]);
            first_contact += spring->contact_count;
        }
    }
}
