#include "tools/gait/blend_space.h"

#include "tools/gait/cells.h"
#include "tools/gait/feet.h"

/* A clip that ends this far from its start, in heights of the body, travels in its own tracks. */
#define MOST_DRIFT 0.1
/* Skin that jumps this far as a clip loops, in the same heights, is plain to see. */
#define MOST_SEAM 0.05
/* Velocities need two dimensions if the sine between two of them is over this. */
#define OFF_LINE 0.2
/* Points nearer than this share of the space's size would make a blend between them a jump. */
#define SAME_PLACE 1e-3
/* As format/check_playback.c requires, with some to spare for rounding. */
#define LEAST_CYCLES 2e-3

typedef struct builder {
    const blend_space_request *request;
    scene *source;
    scene_blend_space space;
    gait_set gaits;
    uint32_t *gait_points;          /* per gait */
    double footfalls[MWF_MAX_FEET]; /* when in a cycle to expect each */
    arena scratch;
    report *log;
} builder;

static const scene_clip *clip_of(const builder *work, uint32_t point) {
    return &work->source->clips[work->request->points[point].clip];
}

static void warn_of_flaws(const builder *work, const scene_clip *clip, const gait_motion *motion) {
    double meters = scene_meters_per_unit(work->source);
    if (motion->seam > MOST_SEAM * motion->body->height)
        report_warn(work->log,
                    "blend space \"%s\": clip \"%s\" does not end in the pose that it starts in, "
                    "so it jumps by %.2g m each time it loops; set its \"frames\" to whole cycles, "
                    "the last the same as the first",
                    work->space.name, clip->name, motion->seam * meters);
    if (motion->is_doubtful)
        report_warn(
            work->log,
            "blend space \"%s\": in clip \"%s\", the feet do not move at one velocity while they "
            "are on the floor, so its speed of %.2g m/s is a guess; animate its root's travel and "
            "give it \"root_motion\": true, or key its planted feet at a steady pace",
            work->space.name, clip->name, vec3d_length(motion->treadmill) * meters);
}

static bool measure_point(builder *work, uint32_t index) {
    const blend_point_request *asked = &work->request->points[index];
    const scene_clip *clip = clip_of(work, index);
    const gait_body *body = work->gaits.body;
    gait_motion motion = gait_measure(body, clip, &work->scratch);
    if (motion.drift > MOST_DRIFT * body->height)
        return report_fail(
            work->log,
            "blend space \"%s\": clip \"%s\" ends %.3g m from where it starts, so it "
            "cannot loop; give it \"root_motion\": true",
            work->space.name, clip->name, motion.drift * scene_meters_per_unit(work->source));
    warn_of_flaws(work, clip, &motion);
    bool in_step =
        asked->pacing == BLEND_MEASURED ? motion.is_moving : asked->pacing == BLEND_IN_STEP;
    if (in_step && clip->frame_count < 2)
        return report_fail(work->log,
                           "blend space \"%s\": clip \"%s\" has one frame, so no cycle to keep in "
                           "step; take it out of \"in_step\"",
                           work->space.name, clip->name);
    work->space.points[index] =
        (mwf_blend_point){.clip = asked->clip,
                          .cycle_count = in_step,
                          .position = {(float)asked->position[0], (float)asked->position[1]},
                          .velocity = motion.velocity,
                          .travel = motion.travel};
    if (in_step) {
        work->gait_points[work->gaits.count] = index;
        work->gaits.motions[work->gaits.count++] = motion;
    }
    return true;
}

/* ---- Placing ---- */

static vec3d ground_velocity(const builder *work, uint32_t point) {
    const float *way = work->space.points[point].velocity.translation;
    return vec3d_make(way[0], way[work->source->space.z_up ? 1 : 2], 0);
}

/* In one dimension, the first clip that moves says which way is forward. */
static void place_by_velocity(builder *work) {
    scene_blend_space *space = &work->space;
    vec3d forward = {0};
    bool is_line = true;
    for (uint32_t i = 0; i < space->point_count; i++) {
        vec3d way = ground_velocity(work, i);
        if (vec3d_length(forward) == 0 && vec3d_length(way) > 0)
            forward = vec3d_normalize(way);
        is_line = is_line && fabs(vec3d_cross(forward, way).z) <= OFF_LINE * vec3d_length(way);
    }
    if (!space->dimension_count)
        space->dimension_count = is_line ? 1 : 2;
    for (uint32_t i = 0; i < space->point_count; i++) {
        vec3d way = ground_velocity(work, i);
        if (space->dimension_count == 1)
            way = vec3d_make(copysign(vec3d_length(way), vec3d_dot(way, forward)) + 0.0, 0, 0);
        space->points[i].position[0] = (float)way.x;
        space->points[i].position[1] = (float)way.y;
    }
}

static double distance_between(const scene_blend_space *space, uint32_t first, uint32_t second) {
    const float *a = space->points[first].position;
    const float *b = space->points[second].position;
    return hypot((double)a[0] - b[0], (double)a[1] - b[1]);
}

static bool check_apart(const builder *work) {
    const scene_blend_space *space = &work->space;
    double size = 0;
    for (uint32_t i = 0; i < space->point_count; i++)
        size = fmax(size, distance_between(space, 0, i));
    for (uint32_t i = 0; i < space->point_count; i++)
        for (uint32_t k = 0; k < i; k++)
            if (distance_between(space, k, i) <= SAME_PLACE * size)
                return report_fail(
                    work->log,
                    "blend space \"%s\": clips \"%s\" and \"%s\" %s; leave one out, or %s",
                    space->name, clip_of(work, k)->name, clip_of(work, i)->name,
                    space->is_by_velocity ? "move at the same velocity" : "are at one position",
                    space->is_by_velocity ? "give each clip a position" : "move it");
    return true;
}

/* ---- Keeping in step ---- */

/* Adds one foot's contacts, from the stance that lands nearest to `expected` cycles. */
static bool add_contacts(builder *work, const mwf_blend_point *point, stance_list stances,
                         double expected) {
    uint32_t count = point->cycle_count;
    double cycle_seconds = work->source->clips[point->clip].duration_seconds / count;
    uint32_t first = 0;
    double lag = HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        double cycles = (stances.items[i].down_seconds - point->origin_seconds) / cycle_seconds;
        if (fabs(remainder(cycles - expected, count)) < lag) {
            lag = fabs(remainder(cycles - expected, count));
            first = i;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        stance step = stances.items[(first + i) % count];
        double cycles = (step.down_seconds - point->origin_seconds) / cycle_seconds - i;
        double down = expected + remainder(cycles - expected, count);
        double up = down + (step.up_seconds - step.down_seconds) / cycle_seconds;
        mwf_contact *contact =
            ARENA_PUSH(&work->source->memory, work->space.contacts, work->space.contact_count);
        *contact = (mwf_contact){.down = (float)down, .up = (float)up};
        for (uint32_t k = 0; !work->request->keeps_skids && k < MWF_SKID_SAMPLES; k++) {
            contact->skid[k][0] = (float)step.skid[k].x;
            contact->skid[k][1] = (float)step.skid[k].at[work->source->space.z_up ? 1 : 2];
        }
    }
    const mwf_contact *added = work->space.contacts + work->space.contact_count - count;
    for (uint32_t i = 0; i < count; i++)
        if (fabsf(added[i].down) > MWF_MAX_CONTACT_LAG ||
            added[i].up - added[i].down < LEAST_CYCLES ||
            1 + added[(i + 1) % count].down - added[i].up < LEAST_CYCLES)
            return false;
    return true;
}

/* A cycle starts as the first foot lands. The first gait says when to expect the others. */
static bool add_gait(builder *work, uint32_t gait) {
    scene_blend_space *space = &work->space;
    mwf_blend_point *point = &space->points[work->gait_points[gait]];
    point->first_contact = space->contact_count;
    for (uint32_t foot = 0; foot < space->foot_count; foot++) {
        uint32_t ankle = space->feet[foot].ankle;
        stance_list stances = feet_find_stances(&work->gaits.motions[gait], ankle, &work->scratch);
        if (foot == 0 && stances.count) {
            point->cycle_count = stances.count;
            point->origin_seconds = (float)stances.items[0].down_seconds;
        }
        if (stances.count != point->cycle_count ||
            !add_contacts(work, point, stances, work->footfalls[foot])) {
            report_warn(work->log,
                        "blend space \"%s\": in clip \"%s\", \"%s\" does not step once in each "
                        "cycle, so the space's feet may slide; trim the clip to whole strides, or "
                        "list it in \"out_of_step\"",
                        space->name, clip_of(work, work->gait_points[gait])->name,
                        work->source->nodes[ankle].name);
            return false;
        }
        if (gait == 0)
            work->footfalls[foot] = space->contacts[space->contact_count - stances.count].down;
    }
    return true;
}

static void warn_of_stray(const builder *work) {
    const scene_blend_space *space = &work->space;
    uint32_t stray = feet_find_stray(&work->gaits, space->feet, space->foot_count);
    if (space->foot_count && stray != SCENE_NONE)
        report_warn(work->log,
                    "blend space \"%s\": \"%s\" strides along the floor but never keeps still on "
                    "it, so it is not held as a foot; if it is one, key it to keep pace with the "
                    "others while it is down",
                    space->name, work->source->nodes[stray].name);
}

static void keep_in_step(builder *work) {
    scene_blend_space *space = &work->space;
    space->feet = ARENA_NEW(&work->source->memory, mwf_foot, MWF_MAX_FEET);
    space->foot_count = feet_find(&work->gaits, space->feet, &work->scratch);
    if (!space->foot_count)
        report_note(work->log,
                    "blend space \"%s\" has no feet that step, so its clips keep in step by their "
                    "lengths",
                    space->name);
    if (space->foot_count == 1)
        report_warn(
            work->log,
            "blend space \"%s\": only \"%s\" steps, so any other foot may slide; check that "
            "each rests on the floor in the clips",
            space->name, work->source->nodes[space->feet[0].ankle].name);
    warn_of_stray(work);
    for (uint32_t i = 1; i < space->foot_count; i++)
        work->footfalls[i] = 0.5;
    bool ok = true;
    for (uint32_t gait = 0; gait < work->gaits.count; gait++)
        ok = add_gait(work, gait) && ok;
    space->foot_count = ok ? space->foot_count : 0;
    for (uint32_t i = 0; i < space->foot_count; i++)
        if (space->feet[i].knee == SCENE_NONE)
            report_warn(work->log,
                        "blend space \"%s\": no hip and knee that bend were found for \"%s\", so "
                        "it may slide between clips",
                        space->name, work->source->nodes[space->feet[i].ankle].name);
}

static bool build(builder *work) {
    for (uint32_t i = 0; i < work->space.point_count; i++)
        if (!measure_point(work, i))
            return false;
    if (work->space.is_by_velocity)
        place_by_velocity(work);
    if (!check_apart(work))
        return false;
    cells_build(&work->space, &work->source->memory);
    if (work->gaits.count)
        keep_in_step(work);
    return true;
}

bool blend_space_add(const blend_space_request *request, scene *source, report *log) {
    uint32_t count = request->point_count;
    builder work = {.request = request,
                    .source = source,
                    .space = {.name = arena_format(&source->memory, "%s", request->name),
                              .is_by_velocity = request->is_by_velocity,
                              .dimension_count = request->dimension_count,
                              .point_count = count,
                              .points = ARENA_NEW(&source->memory, mwf_blend_point, count)},
                    .scratch = arena_beside(&source->memory),
                    .log = log};
    gait_body body = gait_body_create(source, &work.scratch);
    work.gaits = (gait_set){&body, 0, ARENA_NEW(&work.scratch, gait_motion, count)};
    work.gait_points = ARENA_NEW(&work.scratch, uint32_t, count);
    bool ok = build(&work);
    if (ok)
        *ARENA_PUSH(&source->memory, source->blend_spaces, source->blend_space_count) = work.space;
    arena_free(&work.scratch);
    return ok;
}
