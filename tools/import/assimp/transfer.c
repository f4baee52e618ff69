/* One walk serves both directions, so that they cannot disagree. Structs travel as they are; each
 * pointer that is not NULL is followed by what it points to, and replaced on arrival. */
#include "tools/import/assimp/transfer.h"

#include <string.h>

typedef struct channel {
    FILE *stream;
    arena *memory; /* NULL when sending */
    bool broken;   /* from then on, everything that arrives is zero */
} channel;

static void move_bytes(channel *link, void *bytes, size_t size_bytes) {
    if (!link->memory) {
        link->broken |= fwrite(bytes, 1, size_bytes, link->stream) != size_bytes;
    } else if (link->broken || fread(bytes, 1, size_bytes, link->stream) != size_bytes) {
        link->broken = true;
        memset(bytes, 0, size_bytes);
    }
}

static void *move_array(channel *link, const void *items, size_t count, size_t item_bytes,
                        bool growable) {
    if (!items)
        return NULL;
    size_t capacity = growable ? 1 : count;
    while (capacity < count)
        capacity *= 2;
    void *here = link->memory ? arena_allocate(link->memory, capacity, item_bytes) : (void *)items;
    move_bytes(link, here, count * item_bytes);
    return here;
}

#define MOVE_ARRAY(link, items, count)                                                             \
    ((items) = move_array(link, items, count, sizeof *(items), false))
/* Leaves the room that ARENA_PUSH counts on. */
#define MOVE_LIST(link, items, count)                                                              \
    ((items) = move_array(link, items, count, sizeof *(items), true))

static void move_text(channel *link, const char **text) {
    size_t length = link->memory ? 0 : strlen(*text);
    move_bytes(link, &length, sizeof length);
    char *here = link->memory ? arena_allocate(link->memory, length + 1, 1) : (char *)*text;
    move_bytes(link, here, length);
    *text = here;
}

static void move_mesh(channel *link, scene_mesh *mesh) {
    size_t corner_count = (size_t)mesh->triangle_count * 3;
    move_text(link, &mesh->name);
    MOVE_ARRAY(link, mesh->points, mesh->point_count);
    MOVE_ARRAY(link, mesh->first_influence, (size_t)mesh->point_count + 1);
    MOVE_ARRAY(link, mesh->influences,
               mesh->first_influence ? mesh->first_influence[mesh->point_count] : 0);
    MOVE_LIST(link, mesh->bindings, mesh->binding_count);
    MOVE_ARRAY(link, mesh->dual_quaternion_shares, mesh->point_count);
    MOVE_LIST(link, mesh->shapes, mesh->shape_count);
    for (uint32_t i = 0; mesh->shapes && i < mesh->shape_count; i++) {
        scene_shape *shape = &mesh->shapes[i];
        MOVE_ARRAY(link, shape->points, shape->point_count);
        MOVE_ARRAY(link, shape->position_deltas, shape->point_count);
        MOVE_ARRAY(link, shape->normal_deltas, shape->point_count);
        MOVE_ARRAY(link, shape->tangent_deltas, shape->point_count);
        MOVE_ARRAY(link, shape->gaps, shape->gap_count);
    }
    MOVE_ARRAY(link, mesh->triangle_materials, mesh->triangle_count);
    MOVE_ARRAY(link, mesh->corner_points, corner_count);
    MOVE_ARRAY(link, mesh->normals, corner_count);
    MOVE_ARRAY(link, mesh->tangents, corner_count);
    for (int set = 0; set < SCENE_MAX_UV_SETS; set++)
        MOVE_ARRAY(link, mesh->uvs[set], corner_count);
    for (int set = 0; set < SCENE_MAX_COLOR_SETS; set++)
        MOVE_ARRAY(link, mesh->colors[set], corner_count);
}

static void move_clip(channel *link, scene_clip *clip) {
    move_text(link, &clip->name);
    MOVE_ARRAY(link, clip->frame_seconds, clip->frame_count);
    MOVE_LIST(link, clip->tracks, clip->track_count);
    for (uint32_t i = 0; clip->tracks && i < clip->track_count; i++) {
        MOVE_ARRAY(link, clip->tracks[i].samples, clip->tracks[i].sample_count);
        MOVE_ARRAY(link, clip->tracks[i].holds, clip->tracks[i].sample_count);
    }
    MOVE_LIST(link, clip->morph_tracks, clip->morph_track_count);
    for (uint32_t i = 0; clip->morph_tracks && i < clip->morph_track_count; i++) {
        MOVE_ARRAY(link, clip->morph_tracks[i].samples, clip->morph_tracks[i].sample_count);
        MOVE_ARRAY(link, clip->morph_tracks[i].holds, clip->morph_tracks[i].sample_count);
    }
    MOVE_LIST(link, clip->curves, clip->curve_count);
    for (uint32_t i = 0; clip->curves && i < clip->curve_count; i++) {
        move_text(link, &clip->curves[i].name);
        MOVE_ARRAY(link, clip->curves[i].samples, clip->curves[i].sample_count);
        MOVE_ARRAY(link, clip->curves[i].holds, clip->curves[i].sample_count);
    }
}

static void move_scene(channel *link, scene *whole) {
    arena own_memory = whole->memory;
    move_bytes(link, whole, sizeof *whole);
    whole->memory = own_memory;
    MOVE_LIST(link, whole->nodes, whole->node_count);
    for (uint32_t i = 0; whole->nodes && i < whole->node_count; i++)
        move_text(link, &whole->nodes[i].name);
    MOVE_LIST(link, whole->meshes, whole->mesh_count);
    for (uint32_t i = 0; whole->meshes && i < whole->mesh_count; i++)
        move_mesh(link, &whole->meshes[i]);
    MOVE_LIST(link, whole->materials, whole->material_count);
    for (uint32_t i = 0; whole->materials && i < whole->material_count; i++)
        move_text(link, &whole->materials[i].name);
    MOVE_LIST(link, whole->textures, whole->texture_count);
    for (uint32_t i = 0; whole->textures && i < whole->texture_count; i++) {
        move_text(link, &whole->textures[i].path);
        MOVE_ARRAY(link, whole->textures[i].bytes, whole->textures[i].size_bytes);
    }
    MOVE_LIST(link, whole->morphs, whole->morph_count);
    for (uint32_t i = 0; whole->morphs && i < whole->morph_count; i++)
        move_text(link, &whole->morphs[i].name);
    MOVE_LIST(link, whole->clips, whole->clip_count);
    for (uint32_t i = 0; whole->clips && i < whole->clip_count; i++)
        move_clip(link, &whole->clips[i]);
}

/* The files that the reader opened by itself, such as an OBJ's materials. */
static void move_inputs(channel *link, inputs *read) {
    const input_file *files = link->memory || !read ? NULL : read->files;
    uint32_t count = files ? read->count : 0;
    move_bytes(link, &count, sizeof count);
    for (uint32_t i = 0; i < count && !link->broken; i++) {
        input_file file = files ? files[i] : (input_file){.path = ""};
        move_text(link, &file.path);
        move_bytes(link, &file.hash, sizeof file.hash);
        if (link->memory && !link->broken)
            inputs_add(read, file);
    }
}

void transfer_send(FILE *stream, scene *source, inputs *read, report *log, uint32_t first_message) {
    channel link = {.stream = stream};
    uint32_t header[2] = {log->message_count - first_message, source != NULL};
    move_bytes(&link, header, sizeof header);
    for (uint32_t i = first_message; i < log->message_count; i++) {
        move_bytes(&link, &log->messages[i].level, sizeof(report_level));
        move_text(&link, &log->messages[i].text);
    }
    move_inputs(&link, read);
    if (source)
        move_scene(&link, source);
    fflush(stream);
}

transfer_outcome transfer_receive(FILE *stream, scene *result, inputs *read, report *log) {
    channel link = {.stream = stream, .memory = &log->memory};
    uint32_t header[2] = {0};
    move_bytes(&link, header, sizeof header);
    for (uint32_t i = 0; i < header[0] && !link.broken; i++) {
        report_message message = {0};
        move_bytes(&link, &message.level, sizeof message.level);
        move_text(&link, &message.text);
        if (!link.broken)
            *ARENA_PUSH(&log->memory, log->messages, log->message_count) = message;
    }
    move_inputs(&link, read);
    link.memory = &result->memory;
    if (header[1])
        move_scene(&link, result);
    if (link.broken)
        return TRANSFER_BROKEN;
    return header[1] ? TRANSFER_SCENE : TRANSFER_NO_SCENE;
}
