#include "tools/import/assimp/collada/channels.h"

#include "tools/scene/shear.h"

#include <string.h>

#define WHOLE UINT32_MAX
#define NO_MEMBER 1000000

/* Which number a selection such as ".ANGLE" or "(3)(0)" picks; NO_MEMBER if it is unknown. */
static uint32_t member_index(const char *member) {
    static const char *const named[] = {".X", ".Y", ".Z", ".ANGLE"};
    if (!*member)
        return WHOLE;
    for (uint32_t i = 0; i < COUNT_OF(named); i++)
        if (!strcmp(member, named[i]))
            return i;
    uint32_t index = 0;
    /* Exporters put a matrix's column before its row. */
    for (uint32_t step = 1; step <= 4 && *member == '('; step *= 4) {
        uint32_t number = 0;
        for (member++; *member >= '0' && *member <= '9' && number < NO_MEMBER; member++)
            number = number * 10 + (uint32_t)(*member - '0');
        index += number * step;
        member += *member == ')';
    }
    return *member ? NO_MEMBER : index;
}

/* Follows "id/sid/sid.MEMBER" as far as it leads. `*member` is NULL unless that is all the way. */
static xml_element *follow_target(collada_document *document, const char *target,
                                  const char **member) {
    arena *scratch = &document->scratch;
    size_t length = strcspn(target, strchr(target, '/') ? "/" : ".(");
    const char *id = arena_text(scratch, target, length);
    xml_element *at = collada_find(document, id, "node", NULL);
    at = at ? at : collada_find(document, id, NULL, NULL);
    *member = NULL;
    for (target += length; *target == '/'; target += length) {
        target++;
        length = strcspn(target, "/");
        /* A sid should hold no dot, but some do. */
        xml_element *next = collada_find_sid(at, arena_text(scratch, target, length));
        if (!next && !target[length]) {
            const char *dot = strrchr(target, '.');
            length = strchr(target, '(') || !dot ? strcspn(target, "(") : (size_t)(dot - target);
            next = collada_find_sid(at, arena_text(scratch, target, length));
        }
        if (!next)
            return at;
        at = next;
    }
    *member = target;
    return at;
}

static bool is_in_camera_or_light(xml_element *element) {
    for (; element; element = xml_parent(element))
        if (!strcmp(xml_name(element), "camera") || !strcmp(xml_name(element), "light"))
            return true;
    return false;
}

bool collada_channel_moves(const collada_channel *channel) {
    const collada_array *values = &channel->values;
    for (size_t i = values->stride; i < (size_t)values->count * values->stride; i++)
        if (values->numbers ? values->numbers[i] != values->numbers[i - values->stride]
                            : strcmp(values->words[i], values->words[i - values->stride]) != 0)
            return true;
    return false;
}

void collada_warn_of_channel(collada_document *document, const collada_channel *channel,
                             const char *loss) {
    for (uint32_t i = 0; i < document->loss_count; i++)
        if (!strcmp(document->losses[i], loss))
            return;
    *ARENA_PUSH(&document->scratch, document->losses, document->loss_count) = loss;
    report_warn(document->log, "has keys, such as those of '%s', %s",
                xml_attribute(channel->element, "target"), loss);
}

static void aim(collada_document *document, collada_channel *channel) {
    const char *member;
    xml_element *target =
        follow_target(document, xml_attribute(channel->element, "target"), &member);
    uint32_t room = member ? collada_transform_width(target) : 0;
    uint32_t first = member ? member_index(member) : 0;
    bool is_array = !strcmp(xml_name(target), "float_array");
    const collada_weight *weight =
        collada_find_weight(document, is_array ? xml_parent(target) : target,
                            first == WHOLE && channel->values.stride == 1 ? 0 : first);
    if (member && weight) {
        channel->transform = weight->translate;
        channel->width = 1;
        return;
    }
    /* One number for a whole rotation is its angle. */
    if (first == WHOLE && room == 4 && channel->values.stride == 1)
        first = 3;
    channel->first = first == WHOLE ? 0 : first;
    channel->width = first != WHOLE                  ? 1
                     : channel->values.stride < room ? channel->values.stride
                                                     : room;
    if (channel->first < room)
        channel->transform = target;
    else if (collada_channel_moves(channel) && !is_in_camera_or_light(target))
        collada_warn_of_channel(
            document, channel,
            "that drive neither a node's transform nor one morph weight, and are "
            "lost; check how its clips look");
}

static bool keys_are_sound(const collada_channel *channel) {
    if (!channel->times.numbers || !channel->values.numbers ||
        channel->times.count != channel->values.count)
        return false;
    for (uint32_t key = 0; key < channel->times.count; key++) {
        double seconds = collada_key_seconds(channel, key);
        if (!isfinite(seconds) || (key && seconds < collada_key_seconds(channel, key - 1)))
            return false;
        for (uint32_t i = 0; i < channel->width; i++)
            if (!isfinite(collada_key_value(channel, key)[i]))
                return false;
    }
    return true;
}

/* Short decimals leave a little shear in every matrix. */
static bool keys_shear(const collada_channel *channel) {
    for (uint32_t key = 0; channel->width == 16 && key < channel->values.count; key++) {
        affine matrix = collada_matrix(collada_key_value(channel, key));
        if (shear_of(&matrix) > SHEAR_THAT_SHOWS)
            return true;
    }
    return false;
}

/* An uneven scale shears what a later <rotate> has turned off its axes, as with a scale pivot. */
static bool keys_scale_askew(const collada_channel *channel) {
    if (strcmp(xml_name(channel->transform), "scale") != 0 || !collada_channel_moves(channel))
        return false;
    bool is_even = channel->width == 3;
    for (uint32_t key = 0; is_even && key < channel->times.count; key++) {
        const double *scale = collada_key_value(channel, key);
        is_even = fabs(scale[0] - scale[1]) + fabs(scale[0] - scale[2]) <=
                  SHEAR_THAT_SHOWS * fabs(scale[0]);
    }
    for (xml_element *later = channel->transform;
         !is_even && (later = xml_sibling(later, "rotate"));) {
        double numbers[4];
        if (xml_read_numbers(xml_text(later), numbers, 4) == 4 &&
            fabs(remainder(numbers[3], 90)) > 0.1)
            return true;
    }
    return false;
}

static collada_array read_input(collada_document *document, const collada_channel *channel,
                                const char *semantic) {
    return collada_read_array(document, collada_input(document, channel->sampler, semantic));
}

static collada_array read_tangents(collada_document *document, const collada_channel *channel,
                                   const char *semantic) {
    collada_array tangents = read_input(document, channel, semantic);
    bool fits = tangents.numbers && tangents.count >= channel->times.count &&
                tangents.stride >= channel->width;
    return fits ? tangents : (collada_array){0};
}

bool collada_read_channel(collada_document *document, xml_element *element,
                          collada_channel *channel) {
    *channel = (collada_channel){
        .element = element,
        .sampler = collada_find(document, xml_attribute(element, "source"), "sampler", element)};
    xml_element *times = collada_input(document, channel->sampler, "INPUT");
    if (times && !*xml_text(collada_array_element(document, times)))
        return true;
    channel->times = collada_read_array(document, times);
    channel->values = read_input(document, channel, "OUTPUT");
    aim(document, channel);
    if (!channel->transform)
        return true;
    if (!keys_are_sound(channel))
        return report_fail(document->log,
                           "is damaged: the keys of '%s' are missing, NaN or out of order; export "
                           "it again",
                           xml_attribute(element, "target"));
    channel->kinds = read_input(document, channel, "INTERPOLATION");
    channel->in_tangents = read_tangents(document, channel, "IN_TANGENT");
    channel->out_tangents = read_tangents(document, channel, "OUT_TANGENT");
    if (keys_shear(channel) || keys_scale_askew(channel))
        collada_warn_of_channel(document, channel,
                                "whose shear is lost; scale their nodes along their own axes");
    return true;
}
