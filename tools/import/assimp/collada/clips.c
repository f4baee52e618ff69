/* Decides which channels, over which times, make each clip. Assimp ignores an <animation_clip>'s
 * range, and without those makes a clip of each <animation>, although they share one timeline. */
#include "tools/import/assimp/collada/animations.h"
#include "tools/scene/check.h"

#include <string.h>

typedef struct clip_planner {
    collada_document *document;
    animation_writer writer;
    uint32_t count;
    collada_channel *channels; /* in the file's order, so those of an <animation> lie together */
    animation_part *parts;     /* per channel, as are these */
    uint32_t *rivals; /* one more than the last channel before it with its target and time; or 0 */
    bool *is_used;
} clip_planner;

static bool read_channels(clip_planner *plan) {
    collada_document *document = plan->document;
    arena *scratch = &document->scratch;
    XML_EACH_CHILD (library, document->root, "library_animations")
        XML_EACH_INSIDE (element, library, "channel") {
            collada_channel channel;
            if (!collada_read_channel(document, element, &channel))
                return false;
            if (channel.transform)
                *ARENA_PUSH(scratch, plan->channels, plan->count) = channel;
        }
    plan->parts = ARENA_NEW(scratch, animation_part, plan->count);
    plan->is_used = ARENA_NEW(scratch, bool, plan->count);
    for (uint32_t i = 0; i < plan->count; i++)
        plan->parts[i] =
            (animation_part){animation_target(document, &plan->channels[i]), &plan->channels[i]};
    return true;
}

static bool is_inside(xml_element *element, xml_element *outer) {
    while (element && element != outer)
        element = xml_parent(element);
    return element != NULL;
}

/* Whether the file asks for more than holding the first or last key. Collada 1.5 says so on the
 * sampler, and Maya in an <extra>. */
static bool extrapolates(const collada_channel *channel, const char *attribute, const char *tag) {
    xml_element *source = xml_parent(channel->sampler);
    const char *manner = xml_attribute(channel->sampler, attribute);
    manner = *manner ? manner : xml_text(xml_following(source, source, tag));
    return *manner && strcmp(manner, "CONSTANT") != 0 && strcmp(manner, "UNDEFINED") != 0 &&
           collada_channel_moves(channel);
}

/* A NaN end is that of the last key. */
static bool write_clip(clip_planner *plan, const char *name, double start_seconds,
                       double end_seconds, animation_part *parts, uint32_t count) {
    collada_document *document = plan->document;
    if (!(end_seconds >= start_seconds)) {
        end_seconds = start_seconds;
        for (uint32_t i = 0; i < count; i++)
            end_seconds = fmax(end_seconds, collada_last_seconds(parts[i].channel));
    }
    collada_clip clip = {.name = arena_format(document->memory, "%s", name),
                         .start_seconds = start_seconds,
                         .duration_seconds = end_seconds - start_seconds};
    if (!(fabs(start_seconds) < 1e9))
        return report_fail(document->log, "clip '%s' starts at no real time; export it again",
                           name);
    if (!scene_check_clip_size(name, clip.duration_seconds, 1, 0, document->log))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const collada_channel *channel = parts[i].channel;
        if ((collada_key_seconds(channel, 0) > start_seconds + 1e-3 &&
             extrapolates(channel, "pre_behavior", "pre_infinity")) ||
            (collada_last_seconds(channel) < end_seconds - 1e-3 &&
             extrapolates(channel, "post_behavior", "post_infinity")))
            collada_warn_of_channel(document, channel,
                                    "that should cycle or carry on past their ends, and stop there "
                                    "instead; export it with a key on every frame");
    }
    animation_write_clip(&plan->writer, clip, parts, count);
    return true;
}

static bool write_named_clip(clip_planner *plan, xml_element *clip) {
    collada_document *document = plan->document;
    animation_part *parts = NULL;
    uint32_t count = 0;
    xml_element *instance = xml_child(clip, "instance_animation");
    /* A clip that names no animation is a range of them all. */
    do {
        xml_element *animation =
            instance ? collada_find(document, xml_attribute(instance, "url"), "animation", NULL)
                     : document->root;
        for (uint32_t i = 0; animation && i < plan->count; i++)
            if (is_inside(plan->channels[i].element, animation)) {
                *ARENA_PUSH(&document->scratch, parts, count) = plan->parts[i];
                plan->is_used[i] = true;
            }
        instance = xml_sibling(instance, "instance_animation");
    } while (instance);
    const char *name = xml_attribute(clip, *xml_attribute(clip, "name") ? "name" : "id");
    if (!*name)
        name = arena_format(&document->scratch, "animation_%u", document->copy->clip_count);
    if (count)
        return write_clip(plan, name, collada_number(clip, "start", 0),
                          collada_number(clip, "end", NAN), parts, count);
    report_note(document->log, "dropped take '%s', which has no curves", name);
    return true;
}

static void find_rivals(clip_planner *plan) {
    arena *scratch = &plan->document->scratch;
    name_list targets = NAME_LIST_OF(plan->parts, plan->count, scratch);
    plan->rivals = ARENA_NEW(scratch, uint32_t, plan->count);
    for (uint32_t i = 0; i < plan->count; i++) {
        const name_entry *own = &targets.entries[i];
        for (uint32_t k = i; k-- && !strcmp(targets.entries[k].name, own->name);) {
            uint32_t other = targets.entries[k].index;
            if (animation_overlaps(&plan->channels[own->index], &plan->channels[other])) {
                plan->rivals[own->index] = other + 1;
                break;
            }
        }
    }
}

/* The largest <animation> that starts with channel `first` and can be played all at once; failing
 * that, the channel alone. Sets `*end` to the channel after it. */
static xml_element *find_group(const clip_planner *plan, uint32_t first, uint32_t *end) {
    xml_element *group = plan->channels[first].element;
    *end = first + 1;
    for (xml_element *outer = xml_parent(group); !strcmp(xml_name(outer), "animation");
         outer = xml_parent(outer)) {
        uint32_t next = *end;
        if (first && is_inside(plan->channels[first - 1].element, outer))
            break;
        for (; next < plan->count && is_inside(plan->channels[next].element, outer); next++)
            if (plan->rivals[next] > first)
                return group;
        group = outer;
        *end = next;
    }
    return group;
}

/* All is one clip, but for animations that drive the same thing at the same time: some exporters
 * write takes so, and each starts another clip. */
static bool write_timelines(clip_planner *plan) {
    find_rivals(plan);
    for (uint32_t first = 0, end; first < plan->count; first = end) {
        const char *name = xml_attribute(find_group(plan, first, &end), "name");
        for (bool fits = true; fits && end < plan->count;) {
            uint32_t next;
            find_group(plan, end, &next);
            for (uint32_t i = end; i < next; i++)
                fits &= plan->rivals[i] <= first;
            end = fits ? next : end;
        }
        double start_seconds = 0;
        for (uint32_t i = first; i < end; i++)
            start_seconds = fmin(start_seconds, collada_key_seconds(&plan->channels[i], 0));
        if (!write_clip(plan, *name ? name : "animation", start_seconds, NAN, plan->parts + first,
                        end - first))
            return false;
    }
    return true;
}

static bool write_clips(clip_planner *plan) {
    XML_EACH_CHILD (library, plan->document->root, "library_animation_clips")
        XML_EACH_CHILD (clip, library, "animation_clip")
            if (!write_named_clip(plan, clip))
                return false;
    if (!plan->document->copy->clip_count)
        return write_timelines(plan);
    for (uint32_t i = 0; i < plan->count; i++)
        if (!plan->is_used[i] && collada_channel_moves(&plan->channels[i]))
            collada_warn_of_channel(plan->document, &plan->channels[i],
                                    "that are in none of its clips, and are lost; add them to one");
    return true;
}

bool collada_mend_clips(collada_document *document) {
    xml_element *root = document->root;
    clip_planner plan = {.document = document, .writer.document = document};
    if (!read_channels(&plan) || !write_clips(&plan))
        return false;
    for (xml_element *library = xml_child(root, NULL), *next; library; library = next) {
        next = xml_sibling(library, NULL);
        if (library != plan.writer.library &&
            (!strcmp(xml_name(library), "library_animations") ||
             !strcmp(xml_name(library), "library_animation_clips")))
            xml_remove(library);
    }
    return true;
}
