/* Wandering: pick a goal and a pace, bend round whoever is in the way, and slow down behind them.
 */
#include "camera.h"
#include "walkers.h"

#define TURN_RADIANS_PER_SECOND 2.4f
#define ACCELERATION 2.2f /* metres a second, each second */
#define BRAKING 5.0f
#define ERRAND_METERS 12.0f
#define STUCK_METERS 0.3f
#define SECONDS_OF_ROOM 0.4f /* kept to whoever is ahead */

typedef struct outlook {
    float swerve;      /* radians to the left */
    float free_meters; /* straight ahead */
} outlook;

static outlook look_ahead(const walkers *group, uint32_t index) {
    const walker *one = &group->all[index];
    vec2s forward = {{sinf(one->heading), cosf(one->heading)}};
    vec2s left = {{forward.y, -forward.x}};
    vec2s offsets[MAX_NEIGHBORS];
    uint32_t count = walkers_find_near(group, one->position, index, offsets);
    float touching = 2 * group->radius;
    outlook seen = {0, INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        float ahead = glms_vec2_dot(offsets[i], forward);
        float aside = glms_vec2_dot(offsets[i], left);
        float in_the_way = 1 - fabsf(aside) / (1.7f * touching);
        if (ahead <= 0 || in_the_way <= 0)
            continue;
        seen.swerve -= copysignf(3 * in_the_way * (1 - ahead / GRID_CELL_METERS), aside);
        if (fabsf(aside) < touching) {
            float contact = ahead - sqrtf(touching * touching - aside * aside);
            seen.free_meters = fminf(seen.free_meters, fmaxf(contact, 0));
        }
    }
    return seen;
}

static void make_plan(const walkers *group, walker *one) {
    float mood = walker_random(one);
    /* Goals chosen from the whole floor would lead everyone through the middle. */
    vec2s errand = walker_random_point(one, ERRAND_METERS);
    vec2s goal = glms_vec2_add(one->position, errand);
    if (glms_vec2_norm(goal) > group->floor_radius)
        goal = glms_vec2_sub(one->position, errand);
    one->goal = glms_vec2_scale_as(goal, fminf(glms_vec2_norm(goal), group->floor_radius));
    one->plan_seconds = 4 + 8 * walker_random(one);
    if (mood < 0.2f)
        one->cruise_speed = 0;
    else if (mood < 0.75f)
        one->cruise_speed = group->walk_speed * (0.85f + 0.3f * walker_random(one));
    else
        one->cruise_speed = group->hurry_speed;
}

/* Turns the walker, and returns the speed that it would like. */
static float wander(const walkers *group, walker *one, const outlook *seen) {
    one->plan_seconds -= group->seconds;
    if (one->plan_seconds <= 0 || glms_vec2_distance(one->goal, one->position) < 0.7f)
        make_plan(group, one);
    if (one->cruise_speed == 0)
        return 0;
    vec2s way = glms_vec2_sub(one->goal, one->position);
    float to_goal = glm_clamp(wrap_angle(atan2f(way.x, way.y) - one->heading), -0.7f, 0.7f);
    float turn = glm_clamp(to_goal + seen->swerve, -1, 1);
    /* Swerves to either side can cancel out. One who is stuck keeps turning until a way opens. */
    if (seen->free_meters > STUCK_METERS)
        one->escape_turn = copysignf(1, turn);
    else
        turn = one->escape_turn;
    one->heading = wrap_angle(one->heading + turn * TURN_RADIANS_PER_SECOND * group->seconds);
    return one->cruise_speed;
}

static float obey(const walkers *group, walker *one) {
    float turn = group->player.turn * TURN_RADIANS_PER_SECOND * group->seconds;
    one->heading = wrap_angle(one->heading + turn);
    if (!group->player.walks)
        return 0;
    return group->player.jogs ? group->jog_speed : group->walk_speed;
}

static void steer_range(void *context, uint32_t first, uint32_t end, uint32_t thread_index) {
    (void)thread_index;
    walkers *group = context;
    for (uint32_t i = first; i < end; i++) {
        walker *one = &group->all[i];
        outlook seen = look_ahead(group, i);
        float wanted = 0;
        if (i == group->selected)
            wanted = obey(group, one);
        else if (group->wanders)
            wanted = wander(group, one, &seen);
        /* Legs that stop before the body is blocked do not slide. */
        wanted = fminf(wanted, seen.free_meters / SECONDS_OF_ROOM);
        one->speed = glm_clamp(wanted, one->speed - BRAKING * group->seconds,
                               one->speed + ACCELERATION * group->seconds);
    }
}

void walkers_steer(walkers *group, mw_pool *pool, float seconds) {
    group->seconds = seconds;
    walkers_run(group, pool, steer_range);
}
