/* An ankle is the highest node of a group whose skin is planted in the gaits. Its knee is found by
 * motion rather than by parentage, since some rigs hang their feet from the root: it is the node
 * that carries the ankle round as a rigid bone would. The hip does the same for the knee. */
#include "tools/gait/feet.h"

/* Of a clip, for a sole to be planted. */
#define LEAST_PLANTED_SHARE 0.05
/* A stance or a swing this much shorter than the longest is a flicker. */
#define FLICKER_SHARE 0.4
/* In heights of the body: the skin that bears a foot is within the first of its lowest, and a
 * stance that skids by less than the second is left as the artist made it. */
#define BEARING_LEVEL 0.003
#define LEAST_SKID 0.003
/* How far the end of a bone may wander in its joint's space, in lengths of the bone. */
#define MOST_WANDER 0.1
/* A bone that squashes and stretches is at most this many times as long as it is at its shortest.
 */
#define MOST_STRETCH 2.5

static bool is_within(const scene *source, uint32_t node, uint32_t ancestor) {
    while (node != SCENE_NONE && node != ancestor)
        node = source->nodes[node].parent;
    return node != SCENE_NONE;
}

static bool is_sole(const gait_set *gaits, uint32_t node) {
    for (const gait_motion *motion = gaits->motions; motion < gaits->motions + gaits->count;
         motion++) {
        uint32_t count = 0;
        for (uint32_t i = 0; motion->is_sole[node] && i < motion->sample_count; i++)
            count += gait_is_planted(motion, i, node, motion->floors[node]);
        if (count > LEAST_PLANTED_SHARE * motion->sample_count && count < motion->sample_count)
            return true;
    }
    return false;
}

/* Per sample. */
static bool *find_contact(const gait_motion *motion, uint32_t ankle, arena *memory) {
    const scene *source = motion->body->source;
    bool *touches = ARENA_NEW(memory, bool, motion->sample_count);
    double floor = HUGE_VAL;
    for (uint32_t node = ankle; node < source->node_count; node++)
        floor = is_within(source, node, ankle) ? fmin(floor, motion->floors[node]) : floor;
    for (uint32_t node = ankle; node < source->node_count; node++)
        for (uint32_t i = 0; is_within(source, node, ankle) && i < motion->sample_count; i++)
            touches[i] = touches[i] || gait_is_planted(motion, i, node, floor);
    return touches;
}

/* How long the run of `value` is that starts at `first`, round the loop; 0 if none starts there. */
static uint32_t run_at(const bool *flags, uint32_t count, uint32_t first, bool value) {
    uint32_t length = 0;
    while (flags[(first + count - 1) % count] != value && flags[(first + length) % count] == value)
        length++;
    return length;
}

static void remove_flickers(bool *flags, uint32_t count, bool value) {
    uint32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t length = run_at(flags, count, i, value);
        longest = length > longest ? length : longest;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t length = run_at(flags, count, i, value);
        for (uint32_t k = 0; length < FLICKER_SHARE * longest && k < length; k++)
            flags[(i + k) % count] = !value;
    }
}

/* The mean slip of the foot's lowest skin, which is the point that it rolls on. */
static vec3d measure_slip(const gait_motion *motion, uint32_t sample, uint32_t ankle) {
    const gait_body *body = motion->body;
    double lowest = HUGE_VAL;
    vec3d sum = {0};
    double total = 0;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t node = ankle; node < body->source->node_count; node++) {
            uint32_t count =
                is_within(body->source, node, ankle) ? body->hulls[node].point_count : 0;
            for (uint32_t i = 0; i < count; i++) {
                vec3d point = body->hulls[node].points[i];
                double height = gait_height(motion, sample, node, point);
                lowest = fmin(lowest, height);
                double weight =
                    pass * fmax(1 - (height - lowest) / (BEARING_LEVEL * body->height), 0);
                sum = vec3d_add_scaled(sum, gait_slip(motion, sample, node, point), weight);
                total += weight;
            }
        }
    return vec3d_scale(sum, 1 / total);
}

static stance measure_stance(const gait_motion *motion, uint32_t ankle, uint32_t first,
                             uint32_t length, arena *memory) {
    stance result = {.down_seconds = first * motion->sample_seconds,
                     .up_seconds = (first + length) * motion->sample_seconds};
    vec3d *path = ARENA_NEW(memory, vec3d, length + 1);
    box bounds = {0};
    for (uint32_t i = 0; i < length; i++) {
        uint32_t sample = (first + i) % motion->sample_count;
        /* As the character faces in the middle of the stance. */
        double radians = motion->travel.yaw_radians * motion->sample_seconds *
                         ((double)i - sample - length / 2.0);
        vec3d slip =
            quatd_rotate(gait_yaw(motion->body, radians), measure_slip(motion, sample, ankle));
        path[i + 1] = vec3d_add_scaled(path[i], slip, motion->sample_seconds);
        box_include(&bounds, path[i + 1]);
    }
    if (box_diagonal(&bounds) < LEAST_SKID * motion->body->height)
        return result;
    for (uint32_t i = 0; i < MWF_SKID_SAMPLES; i++) {
        double along = (double)length * i / (MWF_SKID_SAMPLES - 1);
        uint32_t before = (uint32_t)fmin(along, length - 1);
        vec3d place = vec3d_add_scaled(path[before], vec3d_subtract(path[before + 1], path[before]),
                                       along - before);
        result.skid[i] = vec3d_subtract(place, box_center(&bounds));
    }
    return result;
}

stance_list feet_find_stances(const gait_motion *motion, uint32_t ankle, arena *memory) {
    uint32_t count = motion->sample_count;
    bool *touches = find_contact(motion, ankle, memory);
    remove_flickers(touches, count, false);
    remove_flickers(touches, count, true);
    stance_list found = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t length = run_at(touches, count, i, true);
        if (length)
            *ARENA_PUSH(memory, found.items, found.count) =
                measure_stance(motion, ankle, i, length, memory);
    }
    return found;
}

static vec3d place_of(const gait_motion *motion, uint32_t sample, uint32_t node) {
    return affine_column(gait_world(motion, sample, node), 3);
}

/* Zero if the node is scaled flat. */
static vec3d seen_from(const gait_motion *motion, uint32_t sample, uint32_t node, vec3d point) {
    affine inverse;
    return affine_invert(gait_world(motion, sample, node), &inverse) ? affine_point(&inverse, point)
                                                                     : vec3d_make(0, 0, 0);
}

/* The length of the bone from `node` to `end`, or 0 if they make none. */
static double measure_bone(const gait_set *gaits, uint32_t node, uint32_t end) {
    const gait_motion *first = gaits->motions;
    vec3d tip = seen_from(first, 0, node, place_of(first, 0, end));
    double length = vec3d_distance(place_of(first, 0, node), place_of(first, 0, end));
    for (const gait_motion *motion = first; motion < first + gaits->count; motion++)
        for (uint32_t i = 0; i < motion->sample_count; i++)
            if (vec3d_distance(affine_point(gait_world(motion, i, node), tip),
                               place_of(motion, i, end)) > MOST_WANDER * length)
                return 0;
    return length;
}

/* The same for a bone whose end may slide along it, since it squashes and stretches. */
static double measure_stretchy_bone(const gait_set *gaits, uint32_t node, uint32_t end) {
    const gait_motion *first = gaits->motions;
    vec3d tip = seen_from(first, 0, node, place_of(first, 0, end));
    double shortest = HUGE_VAL;
    double longest = 0;
    for (const gait_motion *motion = first; motion < first + gaits->count; motion++)
        for (uint32_t i = 0; i < motion->sample_count; i++) {
            vec3d joint = place_of(motion, i, node);
            vec3d axis = vec3d_subtract(affine_point(gait_world(motion, i, node), tip), joint);
            vec3d way = vec3d_subtract(place_of(motion, i, end), joint);
            if (vec3d_distance(vec3d_normalize(axis), vec3d_normalize(way)) > MOST_WANDER)
                return 0;
            shortest = fmin(shortest, vec3d_length(way));
            longest = fmax(longest, vec3d_length(way));
        }
    return longest < MOST_STRETCH * shortest ? shortest : 0;
}

typedef double bone_measure(const gait_set *gaits, uint32_t node, uint32_t end);

/* Whether some skin depends on the node, so that it will be baked. */
static bool moves_skin(const gait_body *body, uint32_t node) {
    for (uint32_t below = node; below < body->source->node_count; below++)
        if (body->hulls[below].point_count && is_within(body->source, below, node))
            return true;
    return false;
}

/* The longest bone that ends at `end`, since a twist joint makes a shorter one along it. */
static uint32_t find_bone(const gait_set *gaits, bone_measure *measure, uint32_t end,
                          bool is_ancestor) {
    const scene *source = gaits->body->source;
    uint32_t found = SCENE_NONE;
    double longest = 0;
    for (uint32_t node = 0; node < source->node_count; node++) {
        if (is_within(source, node, end) || (is_ancestor && !is_within(source, end, node)))
            continue;
        double length = measure(gaits, node, end);
        if (length > longest * (1 + MOST_WANDER) && moves_skin(gaits->body, node)) {
            longest = length;
            found = node;
        }
    }
    return found;
}

static void store(vec3d vector, float stored[3]) {
    for (int axis = 0; axis < 3; axis++)
        stored[axis] = (float)vector.at[axis];
}

static bool find_bones(const gait_set *gaits, bone_measure *measure, mwf_foot *foot) {
    uint32_t knee = find_bone(gaits, measure, foot->ankle, false);
    foot->hip = knee == SCENE_NONE ? SCENE_NONE : find_bone(gaits, measure, knee, true);
    foot->knee = foot->hip == SCENE_NONE ? SCENE_NONE : knee;
    return foot->hip != SCENE_NONE;
}

static void find_leg(const gait_set *gaits, mwf_foot *foot) {
    if (!find_bones(gaits, measure_bone, foot) && !find_bones(gaits, measure_stretchy_bone, foot))
        return;
    vec3d pole = {0};
    for (const gait_motion *motion = gaits->motions; motion < gaits->motions + gaits->count;
         motion++)
        for (uint32_t i = 0; i < motion->sample_count; i++) {
            vec3d thigh = seen_from(motion, i, foot->hip, place_of(motion, i, foot->knee));
            vec3d ankle = seen_from(motion, i, foot->hip, place_of(motion, i, foot->ankle));
            pole = vec3d_add(pole, vec3d_cross(vec3d_cross(ankle, thigh), thigh));
        }
    store(vec3d_normalize(pole), foot->pole);
}

/* Of the foot's skin and joints, the point that moves least while it is down. */
static void find_pivot(const gait_set *gaits, mwf_foot *foot, arena *memory) {
    const scene *source = gaits->body->source;
    vec3d *points = NULL;
    uint32_t count = 0;
    for (uint32_t node = foot->ankle; node < source->node_count; node++) {
        const gait_hull *hull = &gaits->body->hulls[node];
        for (uint32_t i = 0; is_within(source, node, foot->ankle) && i <= hull->point_count; i++) {
            vec3d point = i < hull->point_count ? hull->points[i] : vec3d_make(0, 0, 0);
            *ARENA_PUSH(memory, points, count) =
                seen_from(gaits->motions, 0, foot->ankle,
                          affine_point(gait_world(gaits->motions, 0, node), point));
        }
    }
    double *paths = ARENA_NEW(memory, double, count);
    for (const gait_motion *motion = gaits->motions; motion < gaits->motions + gaits->count;
         motion++) {
        const bool *touches = find_contact(motion, foot->ankle, memory);
        for (uint32_t i = 0; i < motion->sample_count; i++)
            for (uint32_t k = 0; touches[i] && k < count; k++)
                paths[k] += vec3d_length(gait_slip(motion, i, foot->ankle, points[k]));
    }
    uint32_t best = 0;
    for (uint32_t k = 1; k < count; k++)
        best = paths[k] < paths[best] ? k : best;
    if (count)
        store(points[best], foot->pivot);
}

/* A leg that never bends is taken for one bone, and the pelvis for its thigh. */
static bool shares_its_hip(const scene *source, const mwf_foot *feet, uint32_t count,
                           uint32_t index) {
    for (uint32_t i = 0; i < count; i++)
        if (i != index && (is_within(source, feet[i].ankle, feet[index].hip) ||
                           is_within(source, feet[i].knee, feet[index].hip)))
            return true;
    return false;
}

uint32_t feet_find(const gait_set *gaits, mwf_foot feet[MWF_MAX_FEET], arena *memory) {
    const scene *source = gaits->body->source;
    uint32_t count = 0;
    for (uint32_t node = 0; node < source->node_count; node++) {
        bool is_toe = false;
        for (uint32_t i = 0; i < count; i++)
            is_toe = is_toe || is_within(source, node, feet[i].ankle);
        if (is_toe || !is_sole(gaits, node))
            continue;
        if (count == MWF_MAX_FEET)
            return 0;
        feet[count] = (mwf_foot){.ankle = node};
        find_leg(gaits, &feet[count]);
        find_pivot(gaits, &feet[count++], memory);
    }
    bool is_shared[MWF_MAX_FEET];
    for (uint32_t i = 0; i < count; i++)
        is_shared[i] = shares_its_hip(source, feet, count, i);
    for (uint32_t i = 0; i < count; i++)
        if (is_shared[i])
            feet[i].knee = feet[i].hip = SCENE_NONE;
    return count;
}

uint32_t feet_find_stray(const gait_set *gaits, const mwf_foot *feet, uint32_t count) {
    const scene *source = gaits->body->source;
    for (uint32_t node = 0; node < source->node_count; node++) {
        bool is_stray = false;
        for (uint32_t i = 0; i < gaits->count; i++)
            is_stray |= gaits->motions[i].is_moving && gaits->motions[i].is_sole[node];
        for (uint32_t i = 0; is_stray && i < count; i++)
            is_stray = !is_within(source, node, feet[i].ankle) &&
                       !is_within(source, feet[i].ankle, node) &&
                       !is_within(source, node, feet[i].hip);
        if (is_stray)
            return node;
    }
    return SCENE_NONE;
}
