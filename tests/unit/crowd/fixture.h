/* What the crowd's tests share. Expected results come from the stateless pose and skin functions.
 */
#ifndef TESTS_UNIT_CROWD_FIXTURE_H
#define TESTS_UNIT_CROWD_FIXTURE_H

#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <marrow/crowd.h>

/* A power of two, so that sums of steps are exact. */
#define STEP (1.0 / 64)

#define assert_ok(call)                                                                            \
    do {                                                                                           \
        mw_error error = {0};                                                                      \
        require((call) == MW_OK, "%s failed: %s", #call, error.message);                           \
    } while (0)

/* Three meshes and three clips; and one mesh large enough to be split. */
extern rig *hero;
extern rig *giant;

/* For cmocka_run_group_tests. The giant is slow to bake, so only `make_rigs` makes it too. */
int make_hero(void **state);
int free_hero(void **state);
int make_rigs(void **state);
int free_rigs(void **state);

mw_pool *make_pool(uint32_t worker_count);

/* Fills in `struct_size`, and unless they are set, a capacity of 64 and the hero. */
mw_crowd_options complete_options(mw_crowd_options options);
mw_crowd *make_crowd(mw_crowd_options options);

/* Loops a clip from a time. The asset is the hero unless it is set. */
mw_instance add_playing(mw_crowd *crowd, mw_instance_options options, uint32_t clip,
                        double time_seconds);
mw_instance add_at_interval(mw_crowd *crowd, uint32_t interval);

/* Updates by STEP, and gives the last frame's statistics. */
mw_crowd_statistics run_frames(mw_crowd *crowd, uint32_t count);
mw_crowd_statistics statistics_of(const mw_crowd *crowd);

/* Fails the test unless the instance is drawable. */
const mw_result *result_of(const mw_crowd *crowd, mw_instance instance);

/* The local stage of a looping clip. Valid until the next call. */
mw_pose *sample_looped(const mw_asset *asset, uint32_t clip, double time_seconds);

/* The visible meshes' bytes, or the palette's, are those that a computed pose gives. */
void assert_matches_pose(const mw_result *result, const mw_pose *pose, mw_layout layout);
void assert_shows(const mw_result *result, uint32_t clip, double time_seconds);

/* Folds in all that an engine can read from a result, which may be NULL. Any thread may call it. */
uint64_t hash_result(uint64_t hash, const mw_result *result);

/* A scheduler that runs nothing until it is waited for, and then the last ticket first. */
typedef struct lazy_submission {
    mw_task_function *function;
    void *context;
    uint32_t count;
    uint32_t group;
    mw_priority priority;
} lazy_submission;

typedef struct lazy_scheduler {
    mw_scheduler scheduler; /* points back here */
    lazy_submission waiting[1024];
    uint32_t waiting_count;
    uint32_t tasks_run;
} lazy_scheduler;

void lazy_scheduler_init(lazy_scheduler *lazy);

#endif
