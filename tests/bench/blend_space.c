/* Usage: bench_blend_space FILE
 * Plays the file's first blend space between each two of its clips, with its legs placed and as a
 * plain blend of the same moments. Prints how far the lowest vertex of a planted foot slides in one
 * stance, and what a pose costs. */
#include <marrow/blend_space.h>
#include <marrow/skin.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define STEP_SECONDS (1.0 / 120)
#define FRAME_COUNT 300
#define DIVISIONS 10
#define TIMED_POSES 4000
#define MOST_FEET 8

typedef struct bench {
    mw_asset *asset;
    mw_blend_space_info info;
    int up_axis;
    mw_pose *pose;
    mw_pose *scratch;
    uint32_t vertex_count;
    float (*now)[3];
    float (*before)[3];
    uint32_t *feet; /* per vertex: 1 + the foot that it follows, or 0 */
} bench;

static mw_error error;

static void check(mw_status status) {
    if (status != MW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void skin(bench *run, const mw_matrix *root) {
    size_t size_bytes = run->vertex_count * sizeof *run->now;
    memcpy(run->before, run->now, size_bytes);
    mw_skin_options options = {.struct_size = sizeof options};
    check(mw_pose_compute(run->pose, 0, root, &error));
    check(
        mw_skin_options_set_layout(&options, MW_LAYOUT_POSITION, run->now, size_bytes, 0, &error));
    check(mw_skin(run->pose, &options, &error));
}

static mw_foot_state read_foot(const bench *run, const mw_blend_space *space, uint32_t foot) {
    mw_foot_state state = {.struct_size = sizeof state};
    check(mw_blend_space_read_foot(run->asset, space, foot, &state, &error));
    return state;
}

/* A foot's vertices are those that go most of the way with its ankle. */
static void find_vertices(bench *run, uint32_t foot) {
    uint32_t ankle = read_foot(run, &(mw_blend_space){0}, foot).ankle_joint;
    check(mw_pose_set_rest(run->pose, &error));
    skin(run, NULL);
    mw_matrix moved = mw_pose_get_model(run->pose)[ankle];
    moved.rows[0][3] += 1;
    check(mw_pose_set_from_model(run->pose, &ankle, &moved, 1, NULL, &error));
    skin(run, NULL);
    for (uint32_t i = 0; i < run->vertex_count; i++)
        if (run->now[i][0] - run->before[i][0] > 0.5f)
            run->feet[i] = 1 + foot;
}

static void make_pose(bench *run, const mw_blend_space *space, bool is_plain) {
    if (!is_plain) {
        check(mw_pose_sample_blend_space(run->pose, space, run->scratch, &error));
        return;
    }
    mw_clip_moment moments[MW_BLEND_SPACE_CLIPS];
    uint32_t count;
    check(mw_blend_space_get_moments(run->asset, space, moments, &count, &error));
    check(mw_pose_blend_clips(run->pose, moments, count, run->scratch, &error));
}

static uint32_t find_lowest(const bench *run, uint32_t foot) {
    uint32_t lowest = 0;
    for (uint32_t i = 0; i < run->vertex_count; i++)
        if (run->feet[i] == 1 + foot &&
            (run->feet[lowest] != 1 + foot ||
             run->now[i][run->up_axis] < run->now[lowest][run->up_axis]))
            lowest = i;
    return lowest;
}

static double measure_slide(bench *run, mw_blend_space space, bool is_plain) {
    mw_placement place = {{0, 0, 0}, 0};
    double slips[MOST_FEET][2] = {{0}};
    bool was_planted[MOST_FEET] = {false};
    double worst = 0;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        mw_motion motion;
        mw_matrix root;
        check(
            mw_blend_space_advance(run->asset, &space, STEP_SECONDS, NULL, NULL, &motion, &error));
        check(mw_placement_move(&place, run->asset, &motion, &error));
        check(mw_placement_get_matrix(&place, run->asset, &root, &error));
        make_pose(run, &space, is_plain);
        skin(run, &root);
        for (uint32_t foot = 0; foot < run->info.foot_count; foot++) {
            bool is_planted = read_foot(run, &space, foot).is_planted;
            uint32_t vertex = find_lowest(run, foot);
            for (int i = 0; i < 2; i++) {
                int axis = i * (3 - run->up_axis);
                double slip = run->now[vertex][axis] - run->before[vertex][axis];
                slips[foot][i] = is_planted && was_planted[foot] ? slips[foot][i] + slip : 0;
            }
            was_planted[foot] = is_planted;
            worst = fmax(worst, hypot(slips[foot][0], slips[foot][1]));
        }
    }
    return worst * mw_asset_get_info(run->asset)->meters_per_unit;
}

static double measure_seconds(bench *run, mw_blend_space space, bool is_plain) {
    clock_t start = clock();
    for (int i = 0; i < TIMED_POSES; i++) {
        space.cycles += 0.013;
        make_pose(run, &space, is_plain);
    }
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static void measure_all(bench *run) {
    double slides[2] = {0, 0};
    double seconds[2] = {0, 0};
    for (uint32_t second = 1; second < run->info.point_count; second++)
        for (uint32_t first = 0; first < second; first++) {
            mw_blend_point ends[2] = {{.struct_size = sizeof *ends}, {.struct_size = sizeof *ends}};
            check(mw_asset_read_blend_point(run->asset, 0, first, &ends[0], &error));
            check(mw_asset_read_blend_point(run->asset, 0, second, &ends[1], &error));
            for (int i = 0; i < 2 * (DIVISIONS + 1); i++) {
                int division = i / 2;
                float share = (float)division / DIVISIONS;
                mw_blend_space space = {0};
                for (int axis = 0; axis < 2; axis++)
                    space.position[axis] =
                        (1 - share) * ends[0].position[axis] + share * ends[1].position[axis];
                slides[i % 2] = fmax(slides[i % 2], measure_slide(run, space, i % 2));
                seconds[i % 2] += measure_seconds(run, space, i % 2);
            }
        }
    printf("worst slide: %.1f cm, or %.1f cm as a plain blend\n", 100 * slides[0], 100 * slides[1]);
    printf("a pose costs %.1f times the plain blend's\n", seconds[0] / seconds[1]);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_blend_space FILE\n", stderr);
        return 2;
    }
    bench run = {.info = {.struct_size = sizeof run.info}};
    check(mw_asset_open_file(argv[1], NULL, &run.asset, &error));
    check(mw_asset_read_blend_space(run.asset, 0, &run.info, &error));
    const mw_lod_info *lod = mw_asset_get_lod(run.asset, 0);
    size_t pose_bytes = mw_pose_size_bytes(run.asset);
    char *memory = lod ? calloc(1, lod->vertex_count * sizeof(float[7]) + 2 * pose_bytes) : NULL;
    if (!memory) {
        fputs("the file has no mesh, or memory ran out\n", stderr);
        return 1;
    }
    run.up_axis = mw_asset_get_info(run.asset)->flags & MW_ASSET_Z_UP ? 2 : 1;
    run.vertex_count = lod->vertex_count;
    run.now = (float(*)[3])memory;
    run.before = run.now + run.vertex_count;
    run.feet = (uint32_t *)(run.before + run.vertex_count);
    char *poses = (char *)(run.feet + run.vertex_count);
    check(mw_pose_init(run.asset, poses, pose_bytes, &run.pose, &error));
    check(mw_pose_init(run.asset, poses + pose_bytes, pose_bytes, &run.scratch, &error));
    for (uint32_t foot = 0; foot < run.info.foot_count; foot++)
        find_vertices(&run, foot);
    measure_all(&run);
    free(memory);
    mw_asset_close(run.asset);
    return 0;
}
