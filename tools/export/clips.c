/* Clips as animations, with a key on every frame. */
#include "tools/export/clip_extras.h"
#include "tools/export/key_times.h"

#include <marrow/motion.h>
#include <string.h>

/* A row holds one key of everything: a transform for each joint and for the root motion, then the
 * weights of each mesh's targets. */
#define TRANSFORM_FLOATS 10u

/* One animated property: some floats of the row. */
typedef struct channel {
    uint32_t node;
    const char *path;
    size_t offset;
    uint32_t width;
    /* Then every clip sets it, since some engines leave a property as the last clip had it. */
    bool leaves_rest;
} channel;

typedef struct clip_writer {
    exporter *work;
    channel *channels;
    uint32_t channel_count;
    size_t row_floats;
    float *shape_weights;
} clip_writer;

/* One clip's rows, and the accessors of times that its channels share, or MW_NONE. */
typedef struct sampled_clip {
    key_times times;
    float *rows;
    uint32_t frames_input;
    uint32_t ends_input;
} sampled_clip;

static void add_channel(clip_writer *writer, uint32_t node, const char *path, uint32_t width) {
    *ARENA_PUSH(writer->work->memory, writer->channels, writer->channel_count) =
        (channel){node, path, writer->row_floats, width, false};
    writer->row_floats += width;
}

static void list_channels(clip_writer *writer) {
    exporter *work = writer->work;
    for (uint32_t i = 0; i <= work->info->joint_count; i++) {
        uint32_t node = i < work->info->joint_count ? i : work->motion_node;
        add_channel(writer, node, "translation", 3);
        add_channel(writer, node, "rotation", 4);
        add_channel(writer, node, "scale", 3);
    }
    for (uint32_t i = 0; i < work->morphed_count; i++)
        add_channel(writer, work->morphed[i].node, "weights", work->morphed[i].shape_count);
}

static float *write_transform(float *row, transform local) {
    for (int i = 0; i < 3; i++) {
        row[i] = (float)local.translation.at[i];
        row[7 + i] = (float)local.scale.at[i];
    }
    for (int i = 0; i < 4; i++)
        row[3 + i] = (float)local.rotation.at[i];
    return row + TRANSFORM_FLOATS;
}

/* A `clip` of MW_NONE is the rest pose. */
static bool sample_row(const clip_writer *writer, uint32_t clip, double seconds, float *row) {
    exporter *work = writer->work;
    mw_step step = {.clip = clip, .wrap = MW_WRAP_CLAMP, .to_seconds = seconds};
    mw_motion motion = {0};
    bool travels = clip != MW_NONE && work->motion_node != MW_NONE;
    if ((clip == MW_NONE ? mw_pose_set_rest(work->pose, &work->error)
                         : mw_pose_sample(work->pose, clip, seconds, &work->error)) ||
        (travels && mw_step_get_motion(work->asset, &step, &motion, &work->error)) ||
        !exporter_weigh_shapes(work, writer->shape_weights))
        return false;
    for (uint32_t joint = 0; joint < work->info->joint_count; joint++)
        row = write_transform(row, exporter_get_local(work, joint));
    row = write_transform(row, export_space_motion(&work->space, &motion));
    for (const morphed_mesh *mesh = work->morphed;
         mesh != END_OF(work->morphed, work->morphed_count); mesh++)
        for (uint32_t i = 0; i < mesh->shape_count; i++)
            *row++ = writer->shape_weights[mesh->shapes[i]];
    return true;
}

static bool is_same(const float *a, const float *b, uint32_t width) {
    for (uint32_t i = 0; i < width; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static bool find_moving_channels(clip_writer *writer, const key_times *times) {
    exporter *work = writer->work;
    float *rest = ARENA_NEW(work->memory, float, writer->row_floats);
    float *row = ARENA_NEW(work->memory, float, writer->row_floats);
    if (!sample_row(writer, MW_NONE, 0, rest))
        return false;
    /* An animation needs a channel, even if nothing moves. */
    writer->channels[0].leaves_rest = true;
    for (uint32_t clip = 0; clip < work->info->clip_count; clip++)
        for (uint32_t key = 0; key < times[clip].count; key++) {
            if (!sample_row(writer, clip, times[clip].keys[key].seconds, row))
                return false;
            for (channel *part = writer->channels; part < writer->channels + writer->channel_count;
                 part++)
                part->leaves_rest |= !is_same(row + part->offset, rest + part->offset, part->width);
        }
    return true;
}

/* One channel's keys. */
typedef struct track {
    float *seconds;
    float *values;
    uint32_t count;
    bool has_jumps; /* and so keys between frames */
} track;

/* Engines that mix quaternions in straight lines need neighbours on one side. */
static void keep_to_one_side(float *rotation, const float *before, size_t stride, uint32_t count) {
    for (uint32_t key = 1; key < count; key++, before = rotation, rotation += stride) {
        float dot = 0;
        for (int i = 0; i < 4; i++)
            dot += rotation[i] * before[i];
        for (int i = 0; dot < 0 && i < 4; i++)
            rotation[i] = -rotation[i];
    }
}

/* Whether some number has most of its way to the next frame still to go. */
static bool jumps(const float *value, size_t stride, uint32_t width) {
    const float *before = value - stride;
    const float *after = value + stride;
    for (uint32_t i = 0; i < width; i++)
        if (fabsf(after[i] - value[i]) > fabsf(value[i] - before[i]) / 4)
            return true;
    return false;
}

/* Whether it changes at all, and whether it does so other than by jumping. */
static void classify(const sampled_clip *clip, const float *values, size_t stride, uint32_t width,
                     bool *changes, bool *slides) {
    *changes = *slides = false;
    for (uint32_t key = 1; key < clip->times.count; key++) {
        bool differs = !is_same(values + key * stride, values + (key - 1) * stride, width);
        *changes |= differs;
        *slides |= differs && !clip->times.keys[key - 1].is_before_jump;
    }
}

static uint32_t add_times(glb_file *file, const track *keys, uint32_t *shared) {
    if (!keys->has_jumps && *shared != MW_NONE)
        return *shared;
    glb_array times = {keys->seconds, keys->count, 1, GLB_FLOAT, GLB_NO_TARGET, true};
    uint32_t accessor = glb_add_accessor(file, &times);
    *shared = keys->has_jumps ? *shared : accessor;
    return accessor;
}

static void add_sampler(const clip_writer *writer, sampled_clip *clip, const channel *part,
                        json_t *sampler) {
    glb_file *file = &writer->work->file;
    arena scratch = arena_beside(file->memory);
    uint32_t count = clip->times.count;
    size_t stride = writer->row_floats;
    float *values = clip->rows + part->offset;
    if (strcmp(part->path, "rotation") == 0)
        keep_to_one_side(values + stride, values, stride, count);
    bool changes;
    bool slides;
    classify(clip, values, stride, part->width, &changes, &slides);
    track keys = {.seconds = ARENA_NEW(&scratch, float, count),
                  .values = ARENA_NEW(&scratch, float, (size_t)count * part->width)};
    for (uint32_t key = 0; key < count; key++, values += stride) {
        key_time time = clip->times.keys[key];
        bool is_end = key == 0 || key + 1 == count;
        if (!is_end &&
            (time.is_before_jump ? !slides || !jumps(values, stride, part->width) : !changes))
            continue;
        keys.has_jumps |= time.is_before_jump;
        memcpy(keys.values + (size_t)keys.count * part->width, values,
               part->width * sizeof *values);
        keys.seconds[keys.count++] = (float)time.seconds;
    }
    uint32_t width = strcmp(part->path, "weights") == 0 ? 1 : part->width;
    glb_array output = {keys.values, keys.count * (part->width / width), width,
                        .component = GLB_FLOAT};
    glb_put_index(file, sampler, "input",
                  add_times(file, &keys, changes ? &clip->frames_input : &clip->ends_input));
    glb_put_index(file, sampler, "output", glb_add_accessor(file, &output));
    if (changes && !slides)
        glb_put_text(file, sampler, "interpolation", "STEP");
    arena_free(&scratch);
}

static bool add_animation(const clip_writer *writer, uint32_t clip, key_times times) {
    exporter *work = writer->work;
    glb_file *file = &work->file;
    arena scratch = arena_beside(work->memory);
    sampled_clip sampled = {
        times,
        arena_allocate(&scratch, (size_t)times.count + 1, writer->row_floats * sizeof(float)),
        MW_NONE, MW_NONE};
    bool ok = true;
    for (uint32_t key = 0; ok && key < times.count; key++)
        ok = sample_row(writer, clip, times.keys[key].seconds,
                        sampled.rows + key * writer->row_floats);
    json_t *animation = glb_add(file, file->root, "animations", NULL);
    ok = ok && export_describe_clip(work, clip, animation);
    for (uint32_t i = 0; ok && i < writer->channel_count; i++) {
        const channel *part = &writer->channels[i];
        if (!part->leaves_rest)
            continue;
        uint32_t sampler;
        add_sampler(writer, &sampled, part, glb_add(file, animation, "samplers", &sampler));
        json_t *json = glb_add(file, animation, "channels", NULL);
        glb_put_index(file, json, "sampler", sampler);
        glb_put_index(file, glb_object(file, json, "target"), "node", part->node);
        glb_put_text(file, glb_object(file, json, "target"), "path", part->path);
    }
    arena_free(&scratch);
    return ok;
}

bool export_clips(exporter *work) {
    uint32_t count = work->info->clip_count;
    clip_writer writer = {.work = work,
                          .shape_weights = ARENA_NEW(work->memory, float, work->shape_count)};
    list_channels(&writer);
    key_times *times = ARENA_NEW(work->memory, key_times, count);
    bool ok = true;
    for (uint32_t clip = 0; ok && clip < count; clip++)
        ok = key_times_find(work, clip, &times[clip]);
    ok = ok && find_moving_channels(&writer, times);
    for (uint32_t clip = 0; ok && clip < count; clip++)
        ok = add_animation(&writer, clip, times[clip]);
    return ok;
}
