#include "tools/import/assimp/collada/animations.h"

#include "tools/import/assimp/collada/polyline.h"
#include "tools/import/sampling/keys.h"

#include <stdlib.h>
#include <string.h>

/* Assimp's time for a channel grows with the square of its keys, so a clip that gains more than
 * this many is written in pieces. */
#define ADDED_KEYS_PER_PIECE 256

const char *animation_target(collada_document *document, const collada_channel *channel) {
    const char *whole = collada_stand_in_for(document, channel->transform);
    /* Assimp takes a column and a row as the place of a number in any transform. */
    return channel->width > 1 ? whole
                              : arena_format(&document->scratch, "%s(%u)(%u)", whole,
                                             channel->first % 4, channel->first / 4);
}

/* Gives the URL of a fresh id, which is the id after a '#'. */
static const char *make_url(animation_writer *writer) {
    return arena_format(&writer->document->scratch, "#" COLLADA_STAND_IN "keys%u",
                        writer->id_count++);
}

static void write_input(animation_writer *writer, xml_element *sampler, const char *semantic,
                        const double *numbers, uint32_t count, uint32_t width) {
    collada_document *document = writer->document;
    arena *scratch = &document->scratch;
    const char *url = make_url(writer);
    xml_element *input = collada_add(document, sampler, "input", "semantic", semantic);
    collada_set(document, input, "source", url);
    xml_element *source = collada_add(document, xml_parent(sampler), "source", "id", url + 1);
    url = make_url(writer);
    xml_element *array = collada_add(document, source, "float_array", "id", url + 1);
    collada_set(document, array, "count", arena_format(scratch, "%zu", (size_t)count * width));
    collada_set_numbers(document, array, numbers, (size_t)count * width);
    xml_element *common = collada_add(document, source, "technique_common", NULL, NULL);
    xml_element *accessor = collada_add(document, common, "accessor", "source", url);
    collada_set(document, accessor, "count", arena_format(scratch, "%u", count));
    collada_set(document, accessor, "stride", arena_format(scratch, "%u", width));
    for (uint32_t i = 0; i < width; i++)
        collada_add(document, accessor, "param", "type", "float");
}

static void write_channel(animation_writer *writer, xml_element *animation, const char *target,
                          const polyline *line) {
    collada_document *document = writer->document;
    const char *url = make_url(writer);
    xml_element *sampler = collada_add(document, animation, "sampler", "id", url + 1);
    write_input(writer, sampler, "INPUT", line->seconds, line->count, 1);
    write_input(writer, sampler, "OUTPUT", line->values, line->count, line->width);
    collada_set(document, collada_add(document, animation, "channel", "source", url), "target",
                target);
}

static int compare_parts(const void *left, const void *right) {
    const animation_part *a = left;
    const animation_part *b = right;
    double sooner = collada_key_seconds(a->channel, 0) - collada_key_seconds(b->channel, 0);
    int order = strcmp(a->target, b->target);
    if (order || sooner != 0)
        return order ? order : sooner < 0 ? -1 : 1;
    return (a->channel > b->channel) - (a->channel < b->channel);
}

/* Writes the range into `animation`, unless that is NULL. Gives the most keys added to a channel.
 */
static uint32_t trace_parts(animation_writer *writer, const animation_part *parts, uint32_t count,
                            polyline_range range, xml_element *animation) {
    uint32_t most_added = 0;
    for (uint32_t i = 0; i < count;) {
        arena scratch = arena_beside(&writer->document->scratch);
        const char *target = parts[i].target;
        uint32_t end = i + 1;
        while (end < count && !strcmp(parts[end].target, target))
            end++;
        const collada_channel **run = ARENA_NEW(&scratch, const collada_channel *, end - i);
        uint32_t run_count = 0;
        for (; i < end; i++) {
            const collada_channel *last = run_count ? run[run_count - 1] : NULL;
            const collada_channel *next = parts[i].channel;
            if (!last || (!animation_overlaps(last, next) && last->width == next->width))
                run[run_count++] = next;
            else if (last != next)
                collada_warn_of_channel(writer->document, next,
                                        "for what others in their clip already drive, which are "
                                        "lost; export each take as a clip of its own");
        }
        polyline line = polyline_trace(writer->document, run, run_count, range, &scratch);
        most_added = line.added_count > most_added ? line.added_count : most_added;
        if (animation)
            write_channel(writer, animation, target, &line);
        arena_free(&scratch);
    }
    return most_added;
}

static int compare_seconds(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The keys of one node count together, as Assimp would have given them. `parts` are sorted. */
static double find_timeline_rate(const animation_part *parts, uint32_t count, arena *scratch) {
    keyed_clip keyed = {0};
    for (uint32_t i = 0; i < count;) {
        xml_element *node = xml_parent(parts[i].channel->transform);
        double *seconds = NULL;
        uint32_t key_count = 0;
        for (; i < count && xml_parent(parts[i].channel->transform) == node; i++)
            for (uint32_t key = 0; key < parts[i].channel->times.count; key++)
                *ARENA_PUSH(scratch, seconds, key_count) =
                    collada_key_seconds(parts[i].channel, key);
        if (seconds)
            qsort(seconds, key_count, sizeof *seconds, compare_seconds);
        *ARENA_PUSH(scratch, keyed.curves, keyed.curve_count) =
            (key_curve){.key_count = key_count, .seconds = seconds};
    }
    return keys_timeline_rate(&keyed);
}

void animation_write_clip(animation_writer *writer, collada_clip clip, animation_part *parts,
                          uint32_t part_count) {
    collada_document *document = writer->document;
    if (!writer->library) {
        writer->library = collada_add(document, document->root, "library_animations", NULL, NULL);
        writer->clock = animation_target(
            document, &(collada_channel){.transform = collada_add_clock(document), .width = 1});
    }
    qsort(parts, part_count, sizeof *parts, compare_parts);
    arena scratch = arena_beside(&document->scratch);
    clip.frames_per_second = find_timeline_rate(parts, part_count, &scratch);
    arena_free(&scratch);
    double end_seconds = clip.start_seconds + clip.duration_seconds;
    polyline_range range = {clip.start_seconds, clip.start_seconds, end_seconds};
    uint32_t pieces =
        1 + trace_parts(writer, parts, part_count, range, NULL) / ADDED_KEYS_PER_PIECE;
    /* Whole seconds are on a frame at any usual rate. */
    double piece_seconds = floor(clip.duration_seconds / pieces) + 1;
    double zero = 0;
    do {
        range.end_seconds = fmin(range.start_seconds + piece_seconds, end_seconds);
        xml_element *animation = collada_add(document, writer->library, "animation", NULL, NULL);
        write_channel(writer, animation, writer->clock,
                      &(polyline){.count = 1, .width = 1, .seconds = &zero, .values = &zero});
        trace_parts(writer, parts, part_count, range, animation);
        clip.animation_count++;
        range.start_seconds = range.end_seconds;
    } while (range.start_seconds < end_seconds);
    *ARENA_PUSH(document->memory, document->copy->clips, document->copy->clip_count) = clip;
}
