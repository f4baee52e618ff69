#include "tools/retarget/body/rig_map.h"

#include "tools/base/path.h"
#include "tools/base/suggest.h"
#include "tools/retarget/body/find.h"
#include "tools/retarget/body/parts.h"
#include "tools/retarget/body/vrm.h"

#include <string.h>

#define MAX_CHAINS 256
#define MAX_CHAIN_NODES 256

static bool is_joint(const json_t *value) {
    return json_is_string(value) || json_is_integer(value);
}

static bool check_lists(json_t *lists, const char *key, const char *place, report *log) {
    bool ok = !lists || (json_is_object(lists) && json_object_size(lists) <= MAX_CHAINS);
    const char *name;
    json_t *list;
    json_object_foreach(lists, name, list) {
        ok = ok && json_is_array(list) && json_array_size(list) <= MAX_CHAIN_NODES;
        for (size_t i = 0; ok && i < json_array_size(list); i++)
            ok = is_joint(json_array_get(list, i));
    }
    return ok || report_fail(log,
                             "%s: \"%s\" takes up to %d lists of up to %d joints, such as "
                             "{\"left_arm\": [\"arm_l\", \"forearm_l\", \"hand_l\"]}",
                             place, key, MAX_CHAINS, MAX_CHAIN_NODES);
}

static bool check_keys(json_t *object, known_names keys, const char *place, report *log) {
    if (!json_is_object(object))
        return report_fail(log, "%s: must be an object in braces, as `marrow rig` prints", place);
    const char *key;
    json_t *value;
    uint32_t index;
    json_object_foreach(object, key, value) {
        if (!known_require(keys, key, place, "key", &index, log))
            return false;
    }
    return true;
}

static const char *place_of(size_t index, report *log) {
    return arena_format(&log->memory, "rig %zu of the rig map", index + 1);
}

static bool check_rig(json_t *rig, const char *place, report *log) {
    static const char *const keys[] = {"file", "hips", "chains", "twists", "comment"};
    if (!check_keys(rig, KNOWN_NAMES(keys, COUNT_OF(keys)), place, log))
        return false;
    json_t *file = json_object_get(rig, "file");
    json_t *hips = json_object_get(rig, "hips");
    if ((file && !json_is_string(file)) || (hips && !is_joint(hips)))
        return report_fail(log, "%s: \"file\" and \"hips\" each take a name in quotes", place);
    return check_lists(json_object_get(rig, "chains"), "chains", place, log) &&
           check_lists(json_object_get(rig, "twists"), "twists", place, log);
}

bool rig_map_read(json_t *document, arena *memory, rig_map *map, report *log) {
    static const char *const keys[] = {"rigs", "comment"};
    json_t *rigs = json_object_get(document, "rigs");
    *map = (rig_map){rigs, ARENA_NEW(memory, bool, json_array_size(rigs)), false};
    if (!document)
        return true;
    if (!check_keys(document, KNOWN_NAMES(keys, COUNT_OF(keys)), "the rig map", log))
        return false;
    if (!json_is_array(rigs))
        return report_fail(log, "the rig map needs a list of \"rigs\", as `marrow rig` prints");
    for (size_t i = 0; i < json_array_size(rigs); i++)
        if (!check_rig(json_array_get(rigs, i), place_of(i, log), log))
            return false;
    return true;
}

bool rig_map_check_used(const rig_map *map, report *log) {
    size_t count = json_array_size(map->rigs);
    bool is_any_used = count && memchr(map->is_used, true, count);
    for (size_t i = 0; map->was_asked && i < count; i++) {
        const char *file = json_string_value(json_object_get(json_array_get(map->rigs, i), "file"));
        if (map->is_used[i])
            continue;
        if (!file)
            return report_fail(log,
                               "%s fits none of the files; give it the \"file\" that it is for, to "
                               "be told which joint is missing there",
                               place_of(i, log));
        report_add(log, is_any_used ? REPORT_NOTE : REPORT_ERROR,
                   "%s is for \"%s\", and fits none of the files", place_of(i, log), file);
    }
    return !map->was_asked || !count || is_any_used;
}

/* ---- One rig ---- */

typedef struct rig_reader {
    const scene *source;
    const char *place;
    arena *memory;
    report *log;
} rig_reader;

/* A number counts the file's nodes, for names that are repeated. */
static bool read_joint(const rig_reader *from, const json_t *value, uint32_t *node) {
    const scene *source = from->source;
    if (json_is_string(value))
        return known_require(KNOWN_NAMES(source->nodes, source->node_count),
                             json_string_value(value), from->place, "joint", node, from->log);
    *node = (uint32_t)json_integer_value(value);
    return (json_integer_value(value) >= 0 && json_integer_value(value) < source->node_count) ||
           report_fail(from->log, "%s: there is no joint %lld; the file has %u, counted from 0",
                       from->place, (long long)json_integer_value(value), source->node_count);
}

static void remove_chain(body_map *body, const char *name) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < body->chain_count; i++)
        if (strcmp(body->chains[i].name, name) != 0)
            body->chains[kept++] = body->chains[i];
    body->chain_count = kept;
}

static bool read_chains(const rig_reader *from, json_t *chains, body_map *body) {
    const char *name;
    json_t *list;
    json_object_foreach(chains, name, list) {
        body_chain chain = body_name_chain(name, from->memory);
        for (size_t i = 0; i < json_array_size(list); i++)
            if (!read_joint(from, json_array_get(list, i),
                            ARENA_PUSH(from->memory, chain.nodes, chain.node_count)))
                return false;
        remove_chain(body, name);
        if (chain.node_count)
            *ARENA_PUSH(from->memory, body->chains, body->chain_count) = chain;
    }
    return true;
}

/* Each key is a limb and one of its bones: "left_arm.lower". */
static bool read_twists(const rig_reader *from, json_t *twists, body_map *body) {
    const char *key;
    json_t *list;
    json_object_foreach(twists, key, list) {
        size_t length = strcspn(key, ".");
        body_chain limb = body_name_chain(arena_text(from->memory, key, length), from->memory);
        uint32_t place = strcmp(key + length, ".lower") == 0 ? LIMB_LOWER : LIMB_UPPER;
        if ((limb.role != BODY_ARM && limb.role != BODY_LEG) ||
            (place == LIMB_UPPER && strcmp(key + length, ".upper") != 0) ||
            body_node(body, limb.role, limb.side, place + 1) == SCENE_NONE)
            return report_fail(from->log,
                               "%s: \"%s\" is no bone of an arm or leg; twists have keys such as "
                               "\"left_arm.lower\" and \"right_leg.upper\"",
                               from->place, key);
        for (size_t i = 0; i < json_array_size(list); i++) {
            body_twist *twist = ARENA_PUSH(from->memory, body->twists, body->twist_count);
            twist->bone = body_node(body, limb.role, limb.side, place);
            if (!read_joint(from, json_array_get(list, i), &twist->node))
                return false;
        }
    }
    return true;
}

static bool claim(const rig_reader *from, uint32_t node, bool *is_taken) {
    if (is_taken[node])
        return report_fail(from->log, "%s: joint \"%s\" is in it twice; keep one", from->place,
                           from->source->nodes[node].name);
    is_taken[node] = true;
    return true;
}

static bool check_body(const rig_reader *from, const body_map *body) {
    bool *is_taken = ARENA_NEW(from->memory, bool, from->source->node_count);
    bool ok = claim(from, body->hips, is_taken);
    for (uint32_t i = 0; ok && i < body->chain_count; i++)
        for (uint32_t k = 0; ok && k < body->chains[i].node_count; k++)
            ok = claim(from, body->chains[i].nodes[k], is_taken);
    for (uint32_t i = 0; ok && i < body->twist_count; i++)
        ok = claim(from, body->twists[i].node, is_taken);
    return ok;
}

/* With "hips" it is the whole body. Without, it corrects the one that was found. */
static bool read_rig(const rig_reader *from, json_t *rig, mapped_rig *result) {
    body_map *body = &result->body;
    json_t *hips = json_object_get(rig, "hips");
    json_t *twists = json_object_get(rig, "twists");
    if (!hips && result->fault)
        return report_fail(from->log, "%s needs \"hips\" and every chain, since %s", from->place,
                           result->fault);
    if (hips)
        *body = (body_map){0};
    body->twists = NULL;
    body->twist_count = 0;
    if ((hips && !read_joint(from, hips, &body->hips)) ||
        !read_chains(from, json_object_get(rig, "chains"), body) ||
        !read_twists(from, twists, body) || !check_body(from, body))
        return false;
    if (!hips && !twists)
        body_find_twists(&result->tree, body, from->memory);
    result->fault = NULL;
    return true;
}

/* Numbers mean nothing in another file, and any file has the few joints of a correction. */
static bool may_serve_others(json_t *rig) {
    json_t *hips = json_object_get(rig, "hips");
    return hips ? json_is_string(hips) : !json_object_get(rig, "file");
}

/* The rig that is named for the file or, failing that, the first whose joints it has. */
static size_t choose_rig(const rig_map *map, const char *path, const mapped_rig *found,
                         arena *memory) {
    size_t count = json_array_size(map->rigs);
    for (size_t i = 0; i < count; i++) {
        const char *file = json_string_value(json_object_get(json_array_get(map->rigs, i), "file"));
        if (file && strcmp(path_file_name(file), path_file_name(path)) == 0)
            return i;
    }
    for (size_t i = 0; i < count; i++) {
        report unheard = report_create(arena_beside(memory));
        mapped_rig trial = *found;
        trial.body.chains = NULL;
        trial.body.chain_count = 0;
        for (uint32_t k = 0; k < found->body.chain_count; k++)
            *ARENA_PUSH(memory, trial.body.chains, trial.body.chain_count) = found->body.chains[k];
        json_t *rig = json_array_get(map->rigs, i);
        bool fits = may_serve_others(rig) &&
                    read_rig(&(rig_reader){found->source, "", memory, &unheard}, rig, &trial);
        report_free(&unheard);
        if (fits)
            return i;
    }
    return count;
}

bool rig_map_apply(rig_map *map, const scene *source, const char *path, arena *memory,
                   mapped_rig *result, report *log) {
    *result = (mapped_rig){.source = source, .tree = tree_build(source, memory)};
    if (body_from_vrm(source, &result->body, memory))
        body_find_twists(&result->tree, &result->body, memory);
    else
        result->fault = body_find(&result->tree, &result->body, memory);
    map->was_asked = true;
    size_t index = choose_rig(map, path, result, memory);
    if (index < json_array_size(map->rigs)) {
        map->is_used[index] = true;
        rig_reader from = {source, place_of(index, log), memory, log};
        if (!read_rig(&from, json_array_get(map->rigs, index), result))
            return false;
    }
    result->is_humanoid = !result->fault && body_has_four_limbs(&result->body) &&
                          !body_is_on_all_fours(&result->tree, &result->body);
    return true;
}

bool rig_map_refuse(const mapped_rig *rig, const char *subject, report *log) {
    return report_fail(
        log,
        "%s is no humanoid: %s; if it has those, or is an animal, name its joints in a "
        "rig map, and give that with --rig-map",
        subject, rig->fault);
}
