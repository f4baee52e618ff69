/* The manual's code that is in no sample. It is compiled, and test_docs.py holds the manual to
 * it. The functions that are only declared are the engine's. */
#include <marrow/crowd.h>
#include <marrow/curve.h>
#include <marrow/parts.h>

#include <math.h>
#include <stdio.h>

void upload(const void *vertices, size_t size_bytes);
void draw(const mw_lod_info *lod);
int report(const char *message);
void check(mw_status status);

static mw_error error;

mw_asset *link_a_library(const mw_asset *guard, const mw_asset *moves) {
    mw_asset *guard_with_moves;
    if (mw_asset_link(guard, moves, &guard_with_moves, &error) != MW_OK)
        fprintf(stderr, "%s\n", error.message);
    return guard_with_moves;
}

mw_asset *dress_a_body(const mw_asset *body, const mw_asset *armour, const mw_asset *sword) {
    const mw_transform grip = {{0, 0.08f, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    const mw_part parts[] = {{.asset = armour},
                             {.asset = sword, .joint = "hand_r", .offset = &grip}};
    mw_asset *knight;
    check(mw_asset_attach(body, parts, 2, &knight, &error));
    return knight;
}

float read_a_curve(const mw_asset *asset, uint32_t clip, double time_seconds) {
    uint32_t curve = mw_clip_find_curve(asset, clip, "footPlant");
    float planted;
    check(mw_clip_sample_curve(asset, clip, curve, time_seconds, &planted, &error));
    return planted;
}

void run_a_frame(mw_crowd *crowd, mw_instance hero, mw_instance guard, mw_play_options jump,
                 bool is_in_frustum, double seconds) {
    static uint64_t uploaded;

    /* Steer. */
    mw_animator_play(mw_crowd_get_animator(crowd, hero), &jump, &error);
    mw_crowd_set_visible(crowd, guard, is_in_frustum, &error);

    /* Publish what is due, and launch more. */
    mw_crowd_update(crowd, seconds, &error);

    /* Draw, while workers make the next results. */
    const mw_result *result = mw_crowd_get_result(crowd, hero);
    if (result && result->change_counter != uploaded) {
        upload(result->vertices, result->size_bytes);
        uploaded = result->change_counter;
    }
    if (result)
        draw(mw_asset_get_lod(result->asset, result->lod));
}

typedef struct member {
    mw_instance instance;
    mw_detail detail;
} member;

void choose_detail(mw_crowd *crowd, const mw_asset *asset, member *person, float viewport_height,
                   float vertical_fov, float distance) {
    float pixels_per_unit = viewport_height / (2 * tanf(vertical_fov / 2) * distance);
    mw_detail_choose(asset, NULL, pixels_per_unit, &person->detail, &error);
    mw_crowd_set_detail(crowd, person->instance, &person->detail, &error);
}

typedef struct head_turn {
    uint32_t joint;
    mw_transform transform;
} head_turn;

static void turn_head(const mw_edit *edit) {
    const head_turn *turn = edit->input;
    mw_pose_set_local(edit->pose, turn->joint, &turn->transform, NULL);
}

void edit_a_pose(mw_crowd *crowd, mw_instance hero, head_turn turn) {
    mw_crowd_set_edit(crowd, hero, MW_EDIT_LOCAL, turn_head, &turn, sizeof turn, &error);
}

static void ease_smile(const mw_edit *edit) {
    const mw_morph_weight *wanted = edit->input;
    float *weight = edit->state;
    *weight += (wanted->weight - *weight) * (1 - expf(-8 * (float)edit->elapsed_seconds));
    mw_pose_set_morph_weight(edit->pose, wanted->morph, *weight, NULL);
}

void edit_with_state(mw_crowd *crowd, mw_instance hero, mw_morph_weight smile) {
    mw_crowd_set_edit_state(crowd, hero, NULL, sizeof(float), &error);
    mw_crowd_set_edit(crowd, hero, MW_EDIT_LOCAL, ease_smile, &smile, sizeof smile, &error);
}

void give_a_face(mw_crowd *crowd, mw_instance guard, uint32_t brow, uint32_t jaw) {
    const mw_morph_weight stern[] = {{brow, 0.8f}, {jaw, 0.3f}};
    mw_crowd_set_preset(crowd, guard, stern, 2, &error);
}

void set_bone(uint32_t bone, const mw_matrix *joint, const mw_matrix *inverse_bind);

void fill_a_skeleton(const mw_result *result) {
    for (uint32_t i = 0; i < mw_asset_get_info(result->asset)->palette_count; i++) {
        const mw_binding_info *binding = mw_asset_get_binding(result->asset, i);
        set_bone(i, &result->joints[binding->joint], &binding->inverse_bind);
    }
}

static void move(void *particles, uint32_t first, uint32_t end, uint32_t thread_index);

int move_particles(void *particles, uint32_t particle_count) {
    mw_pool *pool;
    mw_error error;
    if (mw_pool_create(NULL, &pool, &error) != MW_OK)
        return report(error.message);

    mw_task_group group;
    mw_task_group_init(&group, pool, MW_PRIORITY_HIGH, NULL);
    mw_task_group_submit(&group, move, particles, particle_count, 256, NULL);
    mw_task_group_wait(&group, NULL);
    mw_pool_destroy(pool);
    return 0;
}

static void move(void *particles, uint32_t first, uint32_t end, uint32_t thread_index) {
    (void)thread_index;
    for (uint32_t i = first; i < end; i++)
        ((float *)particles)[i] += 1;
}
