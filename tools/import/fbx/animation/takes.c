#include "tools/import/fbx/animation/takes.h"

#include "tools/import/fbx/animation/ignored_keys.h"
#include "tools/import/fbx/animation/user_properties.h"
#include "tools/import/fbx/mesh/meshes.h"

static const fbx_layer base_layer = {.blend = FBX_BLEND_REPLACE, .weight_percent = 100};

static void begin_take(const fbx_import *import, const char *name, fbx_take *take) {
    const scene *result = import->result;
    *take = (fbx_take){.name = name, .memory = arena_beside(&result->memory)};
    take->targets = ARENA_NEW(&take->memory, fbx_drivers, result->node_count + result->morph_count);
}

/* The first real range wins. From 0 to 0 is what a file says when it has none. */
static void offer_range(const fbx_import *import, double start_ticks, double stop_ticks,
                        fbx_take *take) {
    if (take->has_range || stop_ticks < start_ticks || (start_ticks == 0 && stop_ticks == 0))
        return;
    take->has_range = true;
    take->start_seconds = start_ticks / import->ticks_per_second;
    take->stop_seconds = stop_ticks / import->ticks_per_second;
}

static void offer_recorded_ranges(const fbx_import *import, const fbx_record *record,
                                  fbx_take *take) {
    const fbx_record *local = fbx_child(record, "LocalTime");
    const fbx_record *reference = fbx_child(record, "ReferenceTime");
    offer_range(import, fbx_number(local, 0, 0), fbx_number(local, 1, 0), take);
    offer_range(import, fbx_number(reference, 0, 0), fbx_number(reference, 1, 0), take);
}

/* The list for a property, or NULL if it is of no use. */
static fbx_drivers *find_drivers(const fbx_import *import, const fbx_object *owner,
                                 const char *property, fbx_term *term, fbx_take *take) {
    *term = fbx_find_term(property);
    if (*term != FBX_TERM_COUNT && fbx_is(owner, "Model", NULL))
        return &take->targets[owner->index];
    *term = FBX_TRANSLATION;
    uint32_t morph = fbx_find_morph(import, owner, property);
    return morph != SCENE_NONE ? &take->targets[import->result->node_count + morph]
                               : fbx_find_user_drivers(owner, property, take);
}

static void add_driver(fbx_import *import, const fbx_object *owner, const char *property,
                       fbx_driver driver, fbx_take *take) {
    for (int axis = 0; axis < 3; axis++)
        take->has_keys |= fbx_has_keys(driver.records[axis]);
    fbx_drivers *list = find_drivers(import, owner, property, &driver.term, take);
    if (!list) {
        fbx_check_unused_driver(import, owner, property, &driver, take);
        return;
    }
    fbx_driver *kept = arena_copy(&take->memory, &driver, 1, sizeof driver);
    *(list->last ? &list->last->next : &list->first) = kept;
    list->last = kept;
}

/* A channel is "X" or "d|X", and so on. A lone one has its property's name, and counts as x. */
static int axis_of(const char *channel) {
    if (!strncmp(channel, "d|", 2))
        channel += 2;
    return !strcmp(channel, "Y") ? 1 : !strcmp(channel, "Z") ? 2 : 0;
}

static fbx_driver read_curve_node(const fbx_object *node, const fbx_layer *layer) {
    fbx_driver driver = {.layer = layer, .defaults = {NAN, NAN, NAN}};
    FBX_EACH_CHILD (property, node->properties, "P") {
        double value = fbx_number(property, fbx_property_start(property), NAN);
        if (!isnan(value))
            driver.defaults[axis_of(fbx_text(property, 0))] = value;
    }
    FBX_EACH_PART (link, node, "AnimationCurve", NULL) {
        driver.records[axis_of(link->property)] = link->object->record;
    }
    return driver;
}

static const fbx_layer *read_layer(fbx_import *import, const fbx_object *object, arena *memory) {
    double mode = fbx_property_number(object, "BlendMode", 0);
    fbx_layer *layer = ARENA_NEW(memory, fbx_layer, 1);
    layer->blend = mode == 0 ? FBX_BLEND_ADD : mode == 2 ? FBX_BLEND_MIX : FBX_BLEND_REPLACE;
    layer->composes_rotations = fbx_property_number(object, "RotationAccumulationMode", 0) == 0;
    layer->multiplies_scales = fbx_property_number(object, "ScaleAccumulationMode", 0) == 0;
    layer->weight_percent = fbx_property_number(object, "Weight", 100);
    FBX_EACH_PART (link, object, "AnimationCurveNode", NULL) {
        if (!strcmp(link->property, "Weight"))
            layer->weight_curve =
                fbx_read_curve(&import->file, read_curve_node(link->object, layer).records[0],
                               import->ticks_per_second, memory);
    }
    return layer;
}

static void add_layer(fbx_import *import, const fbx_object *object, const fbx_layer *layer,
                      fbx_take *take) {
    FBX_EACH_PART (node, object, "AnimationCurveNode", NULL) {
        if (*node->property)
            continue;
        fbx_driver driver = read_curve_node(node->object, layer);
        for (const fbx_link *link = node->object->owners.first; link; link = link->next)
            if (*link->property)
                add_driver(import, link->object, link->property, driver, take);
    }
}

static bool is_switched(const fbx_object *layer, const char *name) {
    return fbx_property_number(layer, name, 0) != 0;
}

/* Solo leaves out the other layers. Tools differ on whether the base is one of those. */
static void add_layers(fbx_import *import, const fbx_object *stack, fbx_take *take) {
    const fbx_object *base = fbx_first_part(stack, "AnimationLayer", NULL);
    const fbx_object *solo = NULL;
    FBX_EACH_PART (link, stack, "AnimationLayer", NULL) {
        if (!solo && is_switched(link->object, "Solo") && !is_switched(link->object, "Mute"))
            solo = link->object;
    }
    FBX_EACH_PART (link, stack, "AnimationLayer", NULL) {
        const fbx_object *layer = link->object;
        bool is_muted = is_switched(layer, "Mute");
        bool is_beside_solo = solo && !is_switched(layer, "Solo");
        if (is_muted || (is_beside_solo && layer != base)) {
            report_note(import->file.log, "layer '%s' of take '%s' is left out, since %s",
                        layer->name, take->name, is_muted ? "it is muted" : "another is solo");
            continue;
        }
        if (is_beside_solo)
            report_warn(import->file.log,
                        "layer '%s' of take '%s' is solo, and is played over the base layer; if "
                        "it should play alone, mute the base layer",
                        solo->name, take->name);
        add_layer(import, layer,
                  layer == base ? &base_layer : read_layer(import, layer, &take->memory), take);
    }
}

void fbx_read_stack(fbx_import *import, const fbx_object *stack, fbx_take *take) {
    begin_take(import, stack->name, take);
    offer_range(import, fbx_property_number(stack, "LocalStart", 0),
                fbx_property_number(stack, "LocalStop", 0), take);
    offer_range(import, fbx_property_number(stack, "ReferenceStart", 0),
                fbx_property_number(stack, "ReferenceStop", 0), take);
    FBX_EACH_CHILD (record, fbx_child(&import->file.root, "Takes"), "Take") {
        if (!take->has_range && !strcmp(fbx_text(record, 0), stack->name))
            offer_recorded_ranges(import, record, take);
    }
    add_layers(import, stack, take);
}

/* A channel holds a curve, or a channel for each axis. */
static void add_channel(fbx_import *import, const fbx_object *owner, const char *property,
                        const fbx_record *channel, fbx_take *take) {
    fbx_driver driver = {.layer = &base_layer,
                         .records = {channel},
                         .defaults = {fbx_number(fbx_child(channel, "Default"), 0, NAN), NAN, NAN}};
    FBX_EACH_CHILD (part, channel, "Channel") {
        int axis = axis_of(fbx_text(part, 0));
        driver.records[axis] = part;
        driver.defaults[axis] = fbx_number(fbx_child(part, "Default"), 0, NAN);
    }
    add_driver(import, owner, property, driver, take);
}

static void add_channels(fbx_import *import, const fbx_object *owner, const fbx_record *parent,
                         fbx_take *take) {
    bool in_transform = !strcmp(parent->name, "Channel");
    FBX_EACH_CHILD (channel, parent, "Channel") {
        const char *name = fbx_text(channel, 0);
        if (in_transform)
            name = !strcmp(name, "T")   ? "Lcl Translation"
                   : !strcmp(name, "R") ? "Lcl Rotation"
                   : !strcmp(name, "S") ? "Lcl Scaling"
                                        : name;
        if (!strcmp(name, "Transform"))
            add_channels(import, owner, channel, take);
        else
            add_channel(import, owner, name, channel, take);
    }
}

void fbx_read_take(fbx_import *import, const fbx_record *record, fbx_take *take) {
    begin_take(import, fbx_text(record, 0), take);
    offer_recorded_ranges(import, record, take);
    for (const fbx_record *entry = record->first_child; entry; entry = entry->next) {
        const fbx_object *owner = fbx_find_object(&import->objects, entry, 0);
        if (owner)
            add_channels(import, owner, entry, take);
    }
}
