/* A program written against the first release, which calls all of its API. It runs in a release's
 * folder, on the files there.
 *
 * It stands for the programs that engines have already shipped, so never adapt it to a change in
 * marrow. Put the use of a later addition under `#if MW_VERSION_NUMBER >= ...`, or under
 * `#ifdef UNRELEASED_API` until it has a release. */
#ifndef TESTS_STABILITY_PROGRAM_H
#define TESTS_STABILITY_PROGRAM_H

#include <marrow/crowd.h>
#include <marrow/ik.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

extern mw_error error;

#define OK(call)                                                                                   \
    do {                                                                                           \
        if ((call) != MW_OK)                                                                       \
            fail_msg("%s: %s", #call, error.message);                                              \
    } while (0)

#define NEAR(found, expected, allowance)                                                           \
    do {                                                                                           \
        double found_ = (found), expected_ = (expected);                                           \
        if (!(fabs(found_ - expected_) <= (allowance)))                                            \
            fail_msg("%s is %.9g, not %.9g", #found, found_, expected_);                           \
    } while (0)

/* character.marrow: the ranger's right arm, face and lantern. samples/models/README.md has the
 * facts that the tests expect of it. */
typedef struct character {
    mw_asset *asset;
    const mw_asset_info *info;
    uint32_t vertex_count;
    uint32_t idle, walk, jog, wave; /* wave is additive, from the start of idle */
    uint32_t hand, foot;            /* sockets */
    uint32_t smile;
    uint32_t upper_body;
    mw_pose *pose;
    mw_pose *other;
    mw_pose *scratch[2];
} character;

extern character ranger;

int open_ranger(void **state);
int close_ranger(void **state);

/* Zeroed, and freed by release_all. */
void *allocate(size_t count, size_t item_bytes);
int release_all(void **state);

/* These three give memory from `allocate`. */
mw_pose *make_pose(const mw_asset *asset);
mw_stream make_stream(uint32_t vertex_count, uint32_t float_count);
/* Three floats a vertex. */
float *skin_positions(const mw_asset *asset, mw_pose *pose, uint32_t lod);

void assert_floats_near(const float *found, const float *expected, size_t count, double allowance);
/* Both poses are the ranger's. */
void assert_same_vertices(mw_pose *found, mw_pose *expected, double allowance);

/* Each runs a group of tests, and gives the number that failed. */
int test_files(void);
int test_assets(void);
int test_poses(void);
int test_playback(void);
int test_crowds(void);
int test_bodies(void);
int test_player(void);
int test_gpu(void);

#endif
