#include "runtime/plant/ground.h"

#include "runtime/base/error.h"

#include <string.h>

/* A foot's width, of its length. */
#define WIDTH_SHARE 0.4f
/* The x at which a critically damped spring, (1 + x) / e^x, has a tenth left. */
#define NINE_TENTHS 3.88972

typedef struct survey {
    const mw_plant_options *options;
    const mw_footprint *foot;
    bool is_finite;
} survey;

/* The ground's height above the character's floor. `point` is on that floor. */
static float find_rise(survey *ground, const float point[3]) {
    float floor_height = point[ground->foot->up];
    float height = floor_height;
    if (!ground->options->find_ground(ground->options->context, point, &height))
        return 0;
    ground->is_finite &= isfinite(height) != 0;
    return glm_clamp(height - floor_height, -ground->foot->max_step, ground->foot->max_step);
}

/* The gentler of two slopes, or 0 if they disagree. So a ramp has its own slope, and the edge of a
 * stair has none. This is the minmod limiter. */
static float gentler(float a, float b) {
    return a * b <= 0 ? 0 : fabsf(a) < fabsf(b) ? a : b;
}

/* Samples the sole's middle and its four sides, and lays a plane on the highest of them. */
static void measure(survey *ground, mw_ground_memory *now) {
    const mw_footprint *foot = ground->foot;
    int levels[] = {mw_level_axis(foot->up, 0), mw_level_axis(foot->up, 1)};
    float directions[2][2] = {{foot->along[levels[0]], foot->along[levels[1]]},
                              {-foot->along[levels[1]], foot->along[levels[0]]}};
    float distances[] = {foot->half_length, WIDTH_SHARE * foot->half_length};
    float middle = find_rise(ground, foot->center);
    float rises[2][2];
    float slopes[2];
    for (int way = 0; way < 2; way++) {
        for (int side = 0; side < 2; side++) {
            vec3 point = {foot->center[0], foot->center[1], foot->center[2]};
            for (int i = 0; i < 2; i++)
                point[levels[i]] += directions[way][i] * (side ? distances[way] : -distances[way]);
            rises[way][side] = find_rise(ground, point);
        }
        slopes[way] = gentler(middle - rises[way][0], rises[way][1] - middle) / distances[way];
    }
    float steepness = hypotf(slopes[0], slopes[1]);
    float steepest = tanf(ground->options->max_tilt_radians);
    float highest = middle;
    for (int way = 0; way < 2; way++) {
        slopes[way] *= steepness > steepest ? steepest / steepness : 1;
        float lean = slopes[way] * distances[way];
        highest = fmaxf(highest, fmaxf(rises[way][0] + lean, rises[way][1] - lean));
    }
    now->center_height = foot->center[foot->up] + middle;
    now->plane[MW_GROUND_HEIGHT] = foot->center[foot->up] + highest;
    for (int i = 0; i < 2; i++) {
        float slope = slopes[0] * directions[0][i] + slopes[1] * directions[1][i];
        now->plane[MW_GROUND_SLOPES + i] = slope;
        now->plane[MW_GROUND_HEIGHT] += slope * (foot->pivot[levels[i]] - foot->center[levels[i]]);
    }
}

/* The height that the last plane leads one to expect now: the foot has moved along its slope, and
 * the ground itself may have risen, as a lift does. Only what differs from this is eased. */
static float expect_height(survey *ground, const mw_ground_memory *before,
                           const mw_ground_memory *now) {
    int up = ground->foot->up;
    vec3 point = {before->center[0], before->center[1], before->center[2]};
    point[up] = now->center[up];
    float lift = point[up] + find_rise(ground, point) - before->center_height;
    float height = before->plane[MW_GROUND_HEIGHT] + lift;
    for (int i = 0; i < 2; i++) {
        int axis = mw_level_axis(up, i);
        float slope = (before->plane[MW_GROUND_SLOPES + i] + now->plane[MW_GROUND_SLOPES + i]) / 2;
        height += slope * (now->pivot[axis] - before->pivot[axis]);
    }
    return height;
}

/* The exact motion of a critically damped spring, so that the rate of calls does not matter. */
static void ease(const mw_plant_options *options, float lag[2]) {
    double rate = NINE_TENTHS / options->smooth_seconds;
    double x = fmin(rate * options->seconds, 50);
    double growth = lag[1] / rate + lag[0];
    lag[0] = (float)((lag[0] + growth * x) * exp(-x));
    lag[1] = (float)((lag[1] - growth * rate * x) * exp(-x));
}

mw_status mw_ground_follow(const mw_plant_options *options, const mw_footprint *foot,
                           mw_ground_memory *memory, float plane[MW_GROUND_NUMBERS],
                           mw_error *error) {
    survey ground = {options, foot, true};
    mw_ground_memory now = {.is_set = 1};
    memcpy(now.center, foot->center, sizeof now.center);
    memcpy(now.pivot, foot->pivot, sizeof now.pivot);
    measure(&ground, &now);
    if (memory->is_set != 0) {
        memory->plane[MW_GROUND_HEIGHT] = expect_height(&ground, memory, &now);
        for (int i = 0; i < MW_GROUND_NUMBERS; i++) {
            now.lags[i][0] = memory->lags[i][0] + (memory->plane[i] - now.plane[i]);
            now.lags[i][1] = memory->lags[i][1];
            ease(options, now.lags[i]);
        }
    }
    if (!ground.is_finite)
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "`find_ground` gave a height that is not finite; return false where there "
                       "is no ground");
    for (int i = 0; i < MW_GROUND_NUMBERS; i++)
        plane[i] = now.plane[i] + now.lags[i][0];
    plane[MW_GROUND_HEIGHT] =
        glm_clamp(plane[MW_GROUND_HEIGHT] - foot->pivot[foot->up], -foot->max_step, foot->max_step);
    *memory = now;
    return MW_OK;
}
