#include "crowd.h"

#include <inttypes.h>
#include <stdlib.h>

/* An id is a serial number above the member's place. No two crowds share a serial number. */
#define PLACE_BITS 24
#define PLACE_MASK ((1u << PLACE_BITS) - 1)
#define FIRST_CAPACITY 64u
/* The tallest texture that desktop drivers allow. */
#define MOST_ROWS 16384u

static atomic_int_least64_t last_serial;
static mw_pool *pool; /* for all crowds; if NULL, they work on the calling thread */

/* ---- Building ---- */

static void release_parts(crowd_parts *parts) {
    /* First, since it waits for the work that reads the asset. */
    mw_crowd_destroy(parts->crowd);
    poser_release(&parts->posing);
    free(parts->batch_memory);
    free(parts->items);
    free(parts->places);
    free(parts->members);
    asset_release(parts->file);
    *parts = (crowd_parts){0};
}

static void note_event(void *context, mw_instance instance, const mw_event *event) {
    const crowd *self = context;
    if (self->notices)
        playback_note_event(self->notices,
                            self->parts.members[self->parts.places[instance.index]].id, event);
}

static mw_status make_parts(crowd *self, open_asset *file, uint32_t capacity, crowd_parts *parts,
                            mw_error *error) {
    const mw_asset *assets[] = {file->asset};
    mw_gpu_batch_options batch = {.struct_size = sizeof batch,
                                  .capacity = capacity,
                                  .assets = assets,
                                  .asset_count = 1,
                                  .max_row_count = MOST_ROWS};
    size_t batch_bytes = mw_gpu_batch_size_bytes(&batch);
    *parts = (crowd_parts){.file = asset_hold(file),
                           .capacity = capacity,
                           .members = calloc(capacity, sizeof(member)),
                           .places = calloc(capacity, sizeof(uint32_t)),
                           .items = calloc(capacity, sizeof(mw_gpu_item)),
                           .batch_memory = malloc(batch_bytes + 1),
                           .bounds = sphere_around_clips(file->asset)};
    if (!parts->members || !parts->places || !parts->items || !parts->batch_memory) {
        *error = (mw_error){MW_ERROR_MEMORY, "out of memory for so many instances"};
        return error->status;
    }
    mw_crowd_options options = {.struct_size = sizeof options,
                                .capacity = capacity,
                                .assets = assets,
                                .asset_count = 1,
                                .pool = pool,
                                .on_event = note_event,
                                .event_context = self};
    mw_status status = mw_crowd_create(&options, &parts->crowd, error);
    if (status == MW_OK)
        status = mw_gpu_batch_init(&batch, parts->batch_memory, batch_bytes, &parts->batch, error);
    return status == MW_OK ? poser_init(&parts->posing, file->asset, error) : status;
}

/* Gives a member an instance, at rest. There is always room. */
static void enrol(crowd_parts *parts, uint32_t place) {
    member *joining = &parts->members[place];
    mw_instance_options options = {.struct_size = sizeof options,
                                   .flags = MW_INSTANCE_PALETTE | MW_INSTANCE_SHOW_AT_ONCE |
                                            MW_INSTANCE_NO_BOUNDS,
                                   .asset = parts->file->asset};
    mw_crowd_add(parts->crowd, &options, &joining->instance, NULL);
    parts->places[joining->instance.index] = place;
    joining->playing.animator = mw_crowd_get_animator(parts->crowd, joining->instance);
    joining->detail = options.detail;
    joining->change_counter = 0;
    joining->hidden_meshes = 0;
    joining->is_posed = true;
}

static void carry_hidden_meshes(const crowd_parts *from, crowd_parts *to, uint32_t place) {
    uint64_t hidden = from->members[place].hidden_meshes;
    member *moved = &to->members[place];
    for (uint32_t i = 0; hidden; i++, hidden >>= 1) {
        if (!(hidden & 1))
            continue;
        const char *name = mw_asset_get_mesh(from->file->asset, 0, i)->name;
        uint32_t mesh = mw_asset_find_mesh(to->file->asset, name);
        if (mesh < MW_CROWD_MAX_HIDEABLE_MESHES) {
            moved->hidden_meshes |= UINT64_C(1) << mesh;
            mw_crowd_set_mesh_visible(to->crowd, moved->instance, mesh, false, NULL);
        }
    }
}

static bool rebuild(const gd_call *call, open_asset *file, uint32_t capacity) {
    crowd *self = call->owner;
    crowd_parts parts;
    mw_error error;
    if (!gd_check(call, make_parts(self, file, capacity, &parts, &error), &error)) {
        release_parts(&parts);
        return false;
    }
    uint32_t stopped_count = 0;
    for (uint32_t i = 0; i < self->place_count; i++) {
        parts.members[i] = self->parts.members[i];
        if (!parts.members[i].id)
            continue;
        mw_animator animator = *parts.members[i].playing.animator;
        stopped_count += !playback_carry_over(&animator, file->asset, &error);
        enrol(&parts, i);
        mw_animator_copy(parts.members[i].playing.animator, &animator);
        carry_hidden_meshes(&self->parts, &parts, i);
    }
    if (stopped_count)
        gd_warn(call, "%" PRIu32 " instances have stopped, since the new asset differs: %s",
                stopped_count, error.message);
    release_parts(&self->parts);
    self->parts = parts;
    return true;
}

static void release(void *state) {
    crowd *self = state;
    release_parts(&self->parts);
    self->member_count = self->place_count = 0;
}

static gd_variant set_asset(const gd_call *call) {
    crowd *self = call->self;
    open_asset *file = asset_at(call, 0);
    uint32_t capacity = self->parts.capacity ? self->parts.capacity : FIRST_CAPACITY;
    if (!file || (file != self->parts.file && !rebuild(call, file, capacity)))
        release(self);
    return gd_bool(self->parts.file != NULL);
}

/* ---- Members ---- */

bool crowd_reserve(const gd_call *call, size_t more_count) {
    const crowd *self = call->owner;
    size_t count = self->member_count + more_count;
    if (!self->parts.file) {
        gd_fail(call, "the crowd has no asset; set one first");
        return false;
    }
    if (count > MW_CROWD_MAX_INSTANCES) {
        gd_fail(call, "a crowd holds at most %u instances", MW_CROWD_MAX_INSTANCES);
        return false;
    }
    uint32_t capacity = self->parts.capacity;
    while (capacity < count)
        capacity *= 2;
    return capacity == self->parts.capacity || rebuild(call, self->parts.file, capacity);
}

member *crowd_add(const gd_call *call, const mw_matrix *transform) {
    crowd *self = call->owner;
    bool has_gap = self->member_count++ < self->place_count;
    uint32_t place = has_gap ? self->first_free : self->place_count++;
    member *joining = &self->parts.members[place];
    self->first_free = joining->next_free;
    int64_t serial = atomic_fetch_add(&last_serial, 1) + 1;
    *joining = (member){.id = serial << PLACE_BITS | place, .tint = UINT32_MAX};
    member_set_transform(joining, transform);
    enrol(&self->parts, place);
    return joining;
}

void crowd_remove(crowd *self, member *leaving) {
    mw_crowd_remove(self->parts.crowd, leaving->instance, NULL);
    *leaving = (member){.next_free = self->first_free};
    self->first_free = (uint32_t)(leaving - self->parts.members);
    self->member_count--;
}

static member *look_up(const crowd *self, int64_t id) {
    uint32_t place = (uint32_t)id & PLACE_MASK;
    bool is_live = id && place < self->place_count && self->parts.members[place].id == id;
    return is_live ? &self->parts.members[place] : NULL;
}

member *crowd_find(const gd_call *call, int64_t id) {
    member *found = look_up(call->owner, id);
    if (!found)
        gd_fail(call, "there is no instance %" PRId64 "; it was removed, or is another crowd's",
                id);
    return found;
}

static void *find_member(const gd_call *call) {
    return crowd_find(call, gd_int_at(call, 0));
}

static gd_variant add_instance(const gd_call *call) {
    mw_matrix transform = gd_read_transform(call->arguments[0]);
    if (!member_check_transform(call, &transform) || !crowd_reserve(call, 1))
        return GD_NIL;
    return gd_int(crowd_add(call, &transform)->id);
}

static gd_variant has_instance(const gd_call *call) {
    return gd_bool(look_up(call->self, gd_int_at(call, 0)) != NULL);
}

static gd_variant count_instances(const gd_call *call) {
    return gd_int(((crowd *)call->self)->member_count);
}

static gd_variant list_instances(const gd_call *call) {
    const crowd *self = call->self;
    void *items;
    gd_variant ids = gd_packed(GD_TYPE(PACKED_INT64_ARRAY), self->member_count, &items);
    int64_t *next = items;
    for (uint32_t i = 0; next && i < self->place_count; i++)
        if (self->parts.members[i].id)
            *next++ = self->parts.members[i].id;
    return ids;
}

/* ---- The class ---- */

static const gd_class crowd_class = {"MarrowCrowdCore", "Node3D", sizeof(crowd), release};

void crowd_register(void) {
    static const gd_method methods[] = {
        {"_set_asset(asset: Object) -> bool", set_asset},
        {"add_instance(transform: Transform3D = IDENTITY) -> int", add_instance},
        {"has_instance(id: int) -> bool", has_instance},
        {"get_instance_count() -> int", count_instances},
        {"get_instances() -> PackedInt64Array", list_instances},
        {0}};
    static const gd_subject by_id = {"id: int", find_member};
    mw_error error;
    if (mw_pool_create(NULL, &pool, &error) != MW_OK)
        gd_warn(&(gd_call){.method = "_start"}, "crowds will use one thread: %s", error.message);
    gd_register_class(&crowd_class);
    gd_register_methods(&crowd_class, methods, NULL);
    gd_register_methods(&crowd_class, crowd_member_methods, &by_id);
    gd_register_methods(&crowd_class, playback_methods, &by_id);
    gd_register_methods(&crowd_class, crowd_packed_methods, NULL);
    gd_register_methods(&crowd_class, crowd_frame_methods, NULL);
    gd_register_methods(&crowd_class, crowd_raycast_methods, NULL);
}

void crowd_unregister(void) {
    gd_unregister_class(&crowd_class);
    mw_pool_destroy(pool);
    pool = NULL;
}
