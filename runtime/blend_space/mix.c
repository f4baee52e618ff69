/* From a position to weights, a cadence and each foot's step.
 *
 * The weights are the position's barycentric coordinates in its cell, so in a space of velocities
 * the clips' mean velocity is the position itself. */
#include "runtime/base/error.h"
#include "runtime/base/options.h"
#include "runtime/blend_space/space.h"

#include <inttypes.h>

/* What rounding leaves of a weight, on the edge of a cell. */
#define NO_WEIGHT 1e-6
/* In metres a second, so that gaits that go nowhere still share out the cadence. */
#define LEAST_SPEED 0.01
/* Beyond this a double no longer tells where in a cycle it is. */
#define MOST_CYCLES 1e12

typedef struct candidate {
    uint32_t points[3];
    double weights[3];
    double squared_distance;
} candidate;

/* `corners` are relative to the position. */
static void try_edge(const mwf_blend_cell *cell, double corners[3][2], int from, int to,
                     candidate *best) {
    double x = corners[to][0] - corners[from][0];
    double y = corners[to][1] - corners[from][1];
    double squared_length = x * x + y * y;
    double along = -(corners[from][0] * x + corners[from][1] * y);
    double share = along <= 0 ? 0 : along >= squared_length ? 1 : along / squared_length;
    x = corners[from][0] + share * x;
    y = corners[from][1] + share * y;
    if (x * x + y * y < best->squared_distance)
        *best =
            (candidate){{cell->points[from], cell->points[to]}, {1 - share, share}, x * x + y * y};
}

static void try_cell(const mwf_blend_point *points, const mwf_blend_cell *cell,
                     const double position[2], candidate *best) {
    double corners[3][2];
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 2; axis++)
            corners[i][axis] = points[cell->points[i]].position[axis] - position[axis];
    double areas[3];
    for (int i = 0; i < 3; i++) {
        const double *next = corners[(i + 1) % 3];
        const double *last = corners[(i + 2) % 3];
        areas[i] = next[0] * last[1] - next[1] * last[0];
    }
    double total = areas[0] + areas[1] + areas[2];
    if (cell->points[1] != cell->points[2] && areas[0] > 0 && areas[1] > 0 && areas[2] > 0)
        *best = (candidate){{cell->points[0], cell->points[1], cell->points[2]},
                            {areas[0] / total, areas[1] / total, areas[2] / total},
                            0};
    for (int i = 0; i < 3; i++)
        if (areas[i] <= 0 || cell->points[1] == cell->points[2])
            try_edge(cell, corners, (i + 1) % 3, (i + 2) % 3, best);
}

static candidate find_nearest(const mw_space *space, const float given[2]) {
    const mwf_blend_space *record = space->record;
    const mwf_blend_point *points = space->tables->points + record->first_point;
    double position[2] = {given[0], record->dimension_count == 2 ? given[1] : 0};
    /* From too far away, doubles cannot tell which point is nearest. */
    double size = 0;
    for (uint32_t i = 0; i < record->point_count; i++) {
        double distance = fabsf(points[i].position[0]) + fabsf(points[i].position[1]);
        size = distance > size ? distance : size;
    }
    double distance = fabs(position[0]) + fabs(position[1]);
    for (int axis = 0; distance > size / NO_WEIGHT && axis < 2; axis++)
        position[axis] *= size / NO_WEIGHT / distance;
    candidate best = {{0}, {1}, HUGE_VAL};
    for (uint32_t i = 0; i < record->cell_count && best.squared_distance > 0; i++)
        try_cell(points, &space->tables->cells[record->first_cell + i], position, &best);
    return best;
}

/* The cycle is the mean of the gaits' own, by the distance that each brings. That makes the stride
 * which the blended legs take the stride which the velocity needs. */
static void add_up(mw_space_mix *mix) {
    double total = 0;
    for (mw_space_term *term = mix->terms; term < mix->terms + mix->count; term++) {
        const mwf_velocity *own = &term->point->velocity;
        double squared_speed = 0;
        for (int axis = 0; axis < 3; axis++) {
            mix->velocity.translation[axis] += term->weight * own->translation[axis];
            squared_speed += (double)own->translation[axis] * own->translation[axis];
        }
        mix->velocity.yaw_radians += term->weight * own->yaw_radians;
        if (!term->point->cycle_count)
            continue;
        const mw_asset *asset = mix->space.asset;
        term->cycle_seconds =
            asset->clips[term->clip].info.duration_seconds / term->point->cycle_count;
        term->stride_share =
            term->weight * (sqrt(squared_speed) * asset->info.meters_per_unit + LEAST_SPEED);
        total += term->stride_share;
        mix->gait_weight += term->weight;
    }
    mix->cycle_seconds = total > 0 ? 0 : 1;
    for (mw_space_term *term = mix->terms; total > 0 && term < mix->terms + mix->count; term++) {
        term->stride_share /= total;
        mix->cycle_seconds += term->stride_share * term->cycle_seconds;
    }
}

mw_space_mix mw_space_weigh(const mw_space *space, const float position[2]) {
    candidate found = find_nearest(space, position);
    double total = 0;
    for (int i = 0; i < 3; i++)
        total += found.weights[i] > NO_WEIGHT ? found.weights[i] : 0;
    mw_space_mix mix = {.space = *space};
    const mwf_blend_point *points = space->tables->points + space->record->first_point;
    for (int i = 0; i < 3; i++)
        if (found.weights[i] > NO_WEIGHT)
            mix.terms[mix.count++] =
                (mw_space_term){.point = &points[found.points[i]],
                                .clip = space->first_clip + points[found.points[i]].clip,
                                .weight = (float)(found.weights[i] / total)};
    add_up(&mix);
    return mix;
}

mw_status mw_space_resolve(const mw_asset *asset, const mw_blend_space *state, mw_space_mix *mix,
                           mw_error *error) {
    if (!state)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the blend space is NULL");
    mw_space space;
    mw_status status = mw_space_require(asset, state->index, &space, error);
    if (status != MW_OK)
        return status;
    if (!isfinite(state->position[0]) || !isfinite(state->position[1]))
        return mw_fail(error, MW_ERROR_ARGUMENT, "the position in the blend space is not finite");
    if (!(fabs(state->cycles) <= MOST_CYCLES && fabs(state->seconds) <= MOST_CYCLES) ||
        state->reserved)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "mw_blend_space sets `reserved`, or has a time that is not finite or is "
                       "past %g; start with it zeroed",
                       MOST_CYCLES);
    *mix = mw_space_weigh(&space, state->position);
    return MW_OK;
}

mw_root_delta mw_velocity_follow(const mw_asset *asset, const mwf_velocity *velocity,
                                 double seconds) {
    /* An arc's chord points half way through its turn. */
    double half = velocity->yaw_radians * seconds / 2;
    double chord = half != 0 ? seconds * sin(half) / half : seconds;
    int up = asset->info.flags & MW_ASSET_Z_UP ? 2 : 1;
    mw_root_delta rest = {.yaw_radians = half};
    for (int axis = 0; axis < 3; axis++)
        rest.translation[axis] = velocity->translation[axis] * (axis == up ? seconds : chord);
    return mw_root_delta_then(asset, &(mw_root_delta){.yaw_radians = half}, &rest);
}

/* ---- Steps ---- */

/* One stance and the swing after it, in cycles from the start of the present one. */
typedef struct step {
    double down;
    double up;
    double next_down;
    double next_up;
} step;

static const mwf_contact *find_contact(const mw_space_mix *mix, const mwf_blend_point *point,
                                       uint32_t foot, double cycle) {
    uint32_t count = point->cycle_count;
    uint32_t index = count > 1 ? (uint32_t)mw_wrap_position(cycle, count, true) : 0;
    return mix->space.tables->contacts + point->first_contact + foot * count + index;
}

static step read_step(const mw_space_mix *mix, const mwf_blend_point *point, uint32_t foot,
                      double cycle, int offset) {
    const mwf_contact *own = find_contact(mix, point, foot, cycle + offset);
    const mwf_contact *next = find_contact(mix, point, foot, cycle + offset + 1);
    return (step){(double)own->down + offset, (double)own->up + offset,
                  (double)next->down + offset + 1, (double)next->up + offset + 1};
}

/* A share of a stance is weighed by how long each gait's cycle is, too. */
static step blend_step(const mw_space_mix *mix, uint32_t foot, double cycle, int offset) {
    step sum = {0};
    for (const mw_space_term *term = mix->terms; term < mix->terms + mix->count; term++) {
        if (!term->point->cycle_count)
            continue;
        step own = read_step(mix, term->point, foot, cycle, offset);
        double share = term->stride_share * term->cycle_seconds / mix->cycle_seconds;
        sum = (step){sum.down + share * own.down, sum.up + share * own.up,
                     sum.next_down + share * own.next_down, sum.next_up + share * own.next_up};
    }
    return sum;
}

/* In a swing, a Hermite curve that leaves one stance and meets the next at their own pace. */
static double cycles_past_middle(step at, bool is_planted, double progress) {
    double stance = at.up - at.down;
    if (is_planted)
        return (progress - 0.5) * stance;
    double ease = progress * progress * (3 - 2 * progress);
    return stance / 2 * (1 - ease) - (at.next_up - at.next_down) / 2 * ease +
           (at.next_down - at.up) * (progress - ease);
}

static void read_skid(const mwf_contact *own, const mwf_contact *next, const mw_step_phase *phase,
                      float skid[2]) {
    uint32_t last = MWF_SKID_SAMPLES - 1;
    double along = fmin(fmax(phase->progress, 0), 1);
    uint32_t before = phase->is_planted ? (uint32_t)fmin(along * last, last - 1) : last;
    const float *to = phase->is_planted ? own->skid[before + 1] : next->skid[0];
    double share = phase->is_planted ? along * last - before : along * along * (3 - 2 * along);
    for (int axis = 0; axis < 2; axis++)
        skid[axis] = own->skid[before][axis] + (float)share * (to[axis] - own->skid[before][axis]);
}

mw_step_phase mw_space_find_step(const mw_space_mix *mix, uint32_t foot, double cycles) {
    double cycle = floor(cycles);
    double now = isfinite(cycles) ? cycles - cycle : 0;
    int offset = 0;
    step mean = blend_step(mix, foot, cycle, offset);
    int direction = now < mean.down ? -1 : 1;
    for (int i = 0; i <= MWF_MAX_CONTACT_LAG && (now < mean.down || now > mean.next_down); i++) {
        offset += direction;
        mean = blend_step(mix, foot, cycle, offset);
    }
    mw_step_phase phase = {.is_planted = now < mean.up};
    phase.progress = phase.is_planted ? (now - mean.down) / (mean.up - mean.down)
                                      : (now - mean.up) / (mean.next_down - mean.up);
    phase.stance_seconds =
        cycles_past_middle(mean, phase.is_planted, phase.progress) * mix->cycle_seconds;
    for (uint32_t i = 0; i < mix->count; i++) {
        const mw_space_term *term = &mix->terms[i];
        if (!term->point->cycle_count)
            continue;
        step own = read_step(mix, term->point, foot, cycle, offset);
        phase.term_cycles[i] =
            cycle + (phase.is_planted ? own.down + phase.progress * (own.up - own.down)
                                      : own.up + phase.progress * (own.next_down - own.up));
        phase.term_stance_seconds[i] =
            cycles_past_middle(own, phase.is_planted, phase.progress) * term->cycle_seconds;
        read_skid(find_contact(mix, term->point, foot, cycle + offset),
                  find_contact(mix, term->point, foot, cycle + offset + 1), &phase,
                  phase.term_skids[i]);
    }
    return phase;
}

mw_status mw_blend_space_read_foot(const mw_asset *asset, const mw_blend_space *space,
                                   uint32_t foot, mw_foot_state *state, mw_error *error) {
    mw_space_mix mix;
    mw_status status = mw_space_resolve(asset, space, &mix, error);
    if (status != MW_OK)
        return status;
    if (foot >= mix.space.record->foot_count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "no foot %" PRIu32 ": the space has %" PRIu32,
                       foot, mix.space.record->foot_count);
    mwf_foot joints = mw_space_get_foot(&mix.space, foot);
    mw_step_phase phase = mix.gait_weight > 0 ? mw_space_find_step(&mix, foot, space->cycles)
                                              : (mw_step_phase){.is_planted = true};
    mw_foot_state found = {.ankle_joint = joints.ankle,
                           .knee_joint = joints.knee,
                           .hip_joint = joints.hip,
                           .is_planted = phase.is_planted,
                           .progress = (float)phase.progress};
    return mw_result_write(state, &found, sizeof found, "mw_foot_state", error);
}

mw_status mw_blend_space_get_moments(const mw_asset *asset, const mw_blend_space *space,
                                     mw_clip_moment moments[MW_BLEND_SPACE_CLIPS], uint32_t *count,
                                     mw_error *error) {
    if (!moments || !count)
        return mw_fail(error, MW_ERROR_ARGUMENT, "a place for the result is NULL");
    mw_space_mix mix;
    mw_status status = mw_space_resolve(asset, space, &mix, error);
    if (status != MW_OK)
        return status;
    for (uint32_t i = 0; i < mix.count; i++) {
        const mw_space_term *term = &mix.terms[i];
        double seconds = mw_space_term_get_seconds(term, space->cycles, space->seconds);
        moments[i] = (mw_clip_moment){
            term->clip, term->weight,
            mw_wrap_position(seconds, asset->clips[term->clip].info.duration_seconds, true)};
    }
    *count = mix.count;
    return MW_OK;
}
