/* Many instances in one call. A bad id, length, place or tint changes none of them. An animator's
 * refusal ends the call at that instance. */
#include "crowd.h"

#define MATRIX_FLOATS 12

static const float unscaled[3] = {1, 1, 1};

/* The first argument, once every id in it is known to be live. */
static bool read_ids(const gd_call *call, gd_span *ids) {
    *ids = gd_read_packed(GD_TYPE(PACKED_INT64_ARRAY), call->arguments[0]);
    for (size_t i = 0; i < ids->count; i++)
        if (!crowd_find(call, ((const int64_t *)ids->items)[i]))
            return false;
    return true;
}

static member *member_at(const gd_call *call, const gd_span *ids, size_t index) {
    return crowd_find(call, ((const int64_t *)ids->items)[index]);
}

/* An argument of `count` items, all floats. An optional one may be empty, and is then NULL. */
typedef struct column {
    int argument;
    GDExtensionVariantType type;
    const char *name;
    bool is_optional;
} column;

static bool read_column(const gd_call *call, column wanted, size_t count, const float **floats) {
    gd_span given = gd_read_packed(wanted.type, call->arguments[wanted.argument]);
    *floats = given.items;
    if (given.count == count || (wanted.is_optional && !given.count))
        return true;
    gd_fail(call, "%s has %lld items, and should have %lld", wanted.name, (long long)given.count,
            (long long)count);
    return false;
}

static bool read_places(const gd_call *call, int first, size_t count, const float **positions,
                        const float **headings) {
    if (!read_column(call, (column){first, GD_TYPE(PACKED_VECTOR3_ARRAY), "positions", false},
                     count, positions) ||
        !read_column(call, (column){first + 1, GD_TYPE(PACKED_FLOAT32_ARRAY), "headings", true},
                     count, headings))
        return false;
    for (size_t i = 0; i < count; i++) {
        mw_matrix transform =
            matrix_at(*positions + 3 * i, *headings ? (*headings)[i] : 0, unscaled);
        if (!member_check_transform(call, &transform))
            return false;
    }
    return true;
}

/* ---- Adding and placing ---- */

static gd_variant add_instances(const gd_call *call) {
    size_t count = gd_read_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), call->arguments[0]).count;
    const float *positions;
    const float *headings;
    if (!read_places(call, 0, count, &positions, &headings) || !crowd_reserve(call, count))
        return GD_NIL;
    void *items;
    gd_variant ids = gd_packed(GD_TYPE(PACKED_INT64_ARRAY), count, &items);
    for (size_t i = 0; items && i < count; i++) {
        mw_matrix transform = matrix_at(positions + 3 * i, headings ? headings[i] : 0, unscaled);
        ((int64_t *)items)[i] = crowd_add(call, &transform)->id;
    }
    return ids;
}

static gd_variant remove_instances(const gd_call *call) {
    gd_span ids;
    if (!read_ids(call, &ids))
        return GD_NIL;
    for (size_t i = 0; i < ids.count; i++) {
        member *leaving = member_at(call, &ids, i); /* NULL if it is listed twice */
        if (leaving)
            crowd_remove(call->self, leaving);
    }
    return GD_NIL;
}

static gd_variant place_instances(const gd_call *call) {
    gd_span ids;
    const float *positions;
    const float *headings;
    if (!read_ids(call, &ids) || !read_places(call, 1, ids.count, &positions, &headings))
        return GD_NIL;
    for (size_t i = 0; i < ids.count; i++) {
        member *placed = member_at(call, &ids, i);
        if (headings)
            placed->transform = matrix_at(positions + 3 * i, headings[i], placed->scales);
        for (size_t axis = 0; axis < 3; axis++)
            placed->transform.rows[axis][3] = positions[3 * i + axis];
    }
    return GD_NIL;
}

static gd_variant get_positions(const gd_call *call) {
    gd_span ids;
    if (!read_ids(call, &ids))
        return GD_NIL;
    void *items;
    gd_variant positions = gd_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), ids.count, &items);
    for (size_t i = 0; items && i < ids.count; i++) {
        const member *placed = member_at(call, &ids, i);
        for (size_t axis = 0; axis < 3; axis++)
            ((float *)items)[3 * i + axis] = placed->transform.rows[axis][3];
    }
    return positions;
}

/* A MultiMesh's buffer has the layout of mw_matrix. */
static gd_variant set_transforms(const gd_call *call) {
    gd_span ids;
    const float *floats;
    if (!read_ids(call, &ids) ||
        !read_column(call, (column){1, GD_TYPE(PACKED_FLOAT32_ARRAY), "buffer", false},
                     ids.count * MATRIX_FLOATS, &floats))
        return GD_NIL;
    const mw_matrix *transforms = (const mw_matrix *)floats;
    for (size_t i = 0; i < ids.count; i++)
        if (!member_check_transform(call, &transforms[i]))
            return GD_NIL;
    for (size_t i = 0; i < ids.count; i++)
        member_set_transform(member_at(call, &ids, i), &transforms[i]);
    return GD_NIL;
}

static gd_variant set_tints(const gd_call *call) {
    gd_span ids;
    const float *colors;
    if (!read_ids(call, &ids) ||
        !read_column(call, (column){1, GD_TYPE(PACKED_COLOR_ARRAY), "tints", false}, ids.count,
                     &colors))
        return GD_NIL;
    for (size_t i = 0; i < ids.count; i++)
        if (!member_check_tint(call, colors + 4 * i))
            return GD_NIL;
    for (size_t i = 0; i < ids.count; i++)
        member_set_tint(member_at(call, &ids, i), colors + 4 * i);
    return GD_NIL;
}

/* ---- Steering ---- */

static uint32_t find_named(const gd_call *call, asset_find_function *find, const char *kind) {
    const crowd *self = call->self;
    return asset_find(call, self->parts.file->asset, find, kind, call->arguments[1]);
}

static gd_variant play_clips(const gd_call *call, mw_wrap wrap) {
    gd_span ids;
    const float *times;
    const float *speeds;
    if (!read_ids(call, &ids) || !ids.count ||
        !read_column(call, (column){3, GD_TYPE(PACKED_FLOAT32_ARRAY), "times", true}, ids.count,
                     &times) ||
        !read_column(call, (column){4, GD_TYPE(PACKED_FLOAT32_ARRAY), "speeds", true}, ids.count,
                     &speeds))
        return GD_NIL;
    uint32_t clip = find_named(call, mw_asset_find_clip, "clip");
    for (size_t i = 0; clip != MW_NONE && i < ids.count; i++) {
        mw_play_options options =
            playback_make_options(gd_float_at(call, 2), times ? times[i] : 0,
                                  speeds ? speeds[i] : 1, gd_index_at(call, 5));
        options.clip = clip;
        options.wrap = wrap;
        if (!playback_play(call, &member_at(call, &ids, i)->playing, &options))
            break;
    }
    return GD_NIL;
}

static gd_variant play_many(const gd_call *call) {
    return play_clips(call, MW_WRAP_LOOP);
}

static gd_variant play_many_once(const gd_call *call) {
    return play_clips(call, MW_WRAP_CLAMP);
}

static gd_variant play_many_in_space(const gd_call *call) {
    gd_span ids;
    const float *positions;
    const float *times;
    if (!read_ids(call, &ids) || !ids.count ||
        !read_column(call, (column){2, GD_TYPE(PACKED_VECTOR2_ARRAY), "positions", false},
                     ids.count, &positions) ||
        !read_column(call, (column){4, GD_TYPE(PACKED_FLOAT32_ARRAY), "times", true}, ids.count,
                     &times))
        return GD_NIL;
    uint32_t space = find_named(call, mw_asset_find_blend_space, "blend_space");
    for (size_t i = 0; space != MW_NONE && i < ids.count; i++)
        if (!playback_play_space(call, &member_at(call, &ids, i)->playing, gd_float_at(call, 3),
                                 times ? times[i] : 0, space, positions + 2 * i))
            break;
    return GD_NIL;
}

static gd_variant set_blend_positions(const gd_call *call) {
    gd_span ids;
    const float *positions;
    if (!read_ids(call, &ids) ||
        !read_column(call, (column){1, GD_TYPE(PACKED_VECTOR2_ARRAY), "positions", false},
                     ids.count, &positions))
        return GD_NIL;
    mw_error error;
    mw_status status = MW_OK;
    for (size_t i = 0; status == MW_OK && i < ids.count; i++)
        status = mw_animator_set_blend_position(member_at(call, &ids, i)->playing.animator, 0,
                                                positions + 2 * i, &error);
    gd_check(call, status, &error);
    return GD_NIL;
}

static gd_variant set_blends(const gd_call *call) {
    gd_span ids;
    if (!read_ids(call, &ids) || !ids.count)
        return GD_NIL;
    mw_clip_weight clips[PLAYBACK_MOST_CLIPS];
    const crowd *self = call->self;
    uint32_t count = playback_find_clips(call, self->parts.file->asset, call->arguments[1], clips);
    const float *weights;
    if (!count || !read_column(call, (column){2, GD_TYPE(PACKED_FLOAT32_ARRAY), "weights", false},
                               ids.count * count, &weights))
        return GD_NIL;
    mw_error error;
    mw_status status = MW_OK;
    for (size_t i = 0; status == MW_OK && i < ids.count; i++) {
        for (size_t k = 0; k < count; k++)
            clips[k].weight = weights[i * count + k];
        status = mw_animator_set_blend(member_at(call, &ids, i)->playing.animator,
                                       gd_index_at(call, 3), clips, count, &error);
    }
    gd_check(call, status, &error);
    return GD_NIL;
}

#define PLAY_PARAMETERS                                                                            \
    "(ids: PackedInt64Array, clip: String, fade_seconds: float = 0, "                              \
    "times: PackedFloat32Array = [], speeds: PackedFloat32Array = [], layer: int = 0) -> void"

const gd_method crowd_packed_methods[] = {
    {"add_instances(positions: PackedVector3Array, headings: PackedFloat32Array = []) -> "
     "PackedInt64Array",
     add_instances},
    {"remove_instances(ids: PackedInt64Array) -> void", remove_instances},
    {"place_instances(ids: PackedInt64Array, positions: PackedVector3Array, "
     "headings: PackedFloat32Array = []) -> void",
     place_instances},
    {"get_instance_positions(ids: PackedInt64Array) -> PackedVector3Array", get_positions},
    {"set_instance_transforms(ids: PackedInt64Array, buffer: PackedFloat32Array) -> void",
     set_transforms},
    {"set_instance_tints(ids: PackedInt64Array, tints: PackedColorArray) -> void", set_tints},
    {"play_many" PLAY_PARAMETERS, play_many},
    {"play_once_many" PLAY_PARAMETERS, play_many_once},
    {"play_blend_space_many(ids: PackedInt64Array, space: String, positions: PackedVector2Array, "
     "fade_seconds: float = 0, times: PackedFloat32Array = []) -> void",
     play_many_in_space},
    {"set_blend_position_many(ids: PackedInt64Array, positions: PackedVector2Array) -> void",
     set_blend_positions},
    {"set_blend_many(ids: PackedInt64Array, clips: PackedStringArray, "
     "weights: PackedFloat32Array, layer: int = 0) -> void",
     set_blends},
    {0}};
