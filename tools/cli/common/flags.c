#include "tools/cli/common/flags.h"

#include "tools/base/path.h"
#include "tools/system/program_heap.h"
#include "tools/system/system.h"

#include <stdlib.h>
#include <string.h>

/* Sets `key` of `document`, or of one of its clips or masks, from one use of a flag. What cannot be
 * parsed is stored as text, for recipe_read to refuse. It may cut `text` up. */
typedef void flag_setter(json_t *document, const char *key, char *text);

/* Ends `text` at the last `mark`, and gives what follows it; NULL if there is none. */
static char *split_at(char *text, char mark) {
    char *at = strrchr(text, mark);
    if (!at)
        return NULL;
    *at = 0;
    return at + 1;
}

/* Takes the next item off a list with commas. */
static char *next_item(char **list) {
    char *item = *list;
    *list = strchr(item, ',');
    if (*list)
        *(*list)++ = 0;
    return item;
}

static json_t *number_or_text(const char *text) {
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !isfinite(number))
        return cli_json_text(text);
    return fabs(number) < 1e9 && number == floor(number) ? json_integer((json_int_t)number)
                                                         : json_real(number);
}

/* The value of `key`, which becomes `empty` if there is none. */
static json_t *member(json_t *object, const char *key, json_t *empty) {
    if (!json_object_get(object, key))
        json_object_set(object, key, empty);
    json_decref(empty);
    return json_object_get(object, key);
}

static void set_text(json_t *document, const char *key, char *text) {
    json_object_set_new(document, key, json_string_nocheck(text));
}

static void set_number(json_t *document, const char *key, char *text) {
    json_object_set_new(document, key, number_or_text(text));
}

static void set_level(json_t *document, const char *key, char *text) {
    json_object_set_new(document, key,
                        strcmp(text, "default") ? number_or_text(text) : json_true());
}

static void add_name(json_t *document, const char *key, char *text) {
    json_array_append_new(member(document, key, json_array()), json_string_nocheck(text));
}

/* Saying something of one clip does not leave the other takes out. */
static json_t *clip_named(json_t *document, const char *name) {
    if (!json_object_get(document, "clips"))
        member(document, "keep_other_takes", json_true());
    return member(member(document, "clips", json_object()), name, json_object());
}

static void set_clip(json_t *document, const char *key, char *text) {
    (void)key;
    char *range = split_at(text, '@');
    char *take = split_at(text, '=');
    json_t *clip = member(member(document, "clips", json_object()), text, json_object());
    if (take)
        set_text(clip, "take", take);
    if (!range)
        return;
    char *dash = *range ? strchr(range + 1, '-') : NULL;
    if (dash)
        *dash = 0;
    json_object_set_new(clip, "frames",
                        dash ? json_pack("[oo]", number_or_text(range), number_or_text(dash + 1))
                             : json_string(range));
}

static void set_loop(json_t *document, const char *key, char *text) {
    json_object_set_new(clip_named(document, text), key, json_true());
}

static void set_mirror(json_t *document, const char *key, char *text) {
    char *name = split_at(text, '=');
    json_object_set_new(clip_named(document, text), key, name ? json_string(name) : json_true());
}

/* For one clip file, or for all that have none of their own. */
static void set_source_model(json_t *document, const char *key, char *text) {
    char *model = system_file_status(text).kind == SYSTEM_ABSENT ? split_at(text, '=') : NULL;
    json_t *before = json_object_get(document, key);
    if (!json_is_object(before))
        json_object_set_new(document, key, json_pack("{sO*}", "*", before));
    json_object_set_new_nocheck(json_object_get(document, key), model ? path_file_name(text) : "*",
                                json_string_nocheck(model ? model : text));
}

static void set_root_motion(json_t *document, const char *key, char *text) {
    char *parts = split_at(text, '=');
    json_t *clip = clip_named(document, text);
    json_object_set_new(clip, key, parts ? json_array() : json_true());
    while (parts)
        add_name(clip, key, next_item(&parts));
}

static void set_additive(json_t *document, const char *key, char *text) {
    char *frame = split_at(text, '@');
    char *reference = split_at(text, '=');
    json_t *clip = clip_named(document, text);
    if (reference && !frame && strcmp(reference, "rest") == 0) {
        set_text(clip, key, reference);
        return;
    }
    json_object_set_new(clip, key, json_object());
    if (reference)
        set_text(json_object_get(clip, key), "clip", reference);
    if (frame)
        set_number(json_object_get(clip, key), "frame", frame);
}

static void set_event(json_t *document, const char *key, char *text) {
    char *frames = split_at(text, '@');
    char *name = split_at(text, '=');
    json_t *clip = clip_named(document, text);
    if (!frames || !name) {
        set_text(clip, key, text);
        return;
    }
    json_t *list = member(member(clip, key, json_object()), name, json_array());
    while (frames)
        json_array_append_new(list, number_or_text(next_item(&frames)));
}

static void set_mask(json_t *document, const char *key, char *text) {
    char *names = split_at(text, '=');
    json_t *mask = member(member(document, "masks", json_object()), text, json_object());
    member(mask, key, names ? json_object() : json_string(text));
    while (names) {
        char *name = next_item(&names);
        char *weight = split_at(name, '@');
        json_object_set_new(json_object_get(mask, key), name,
                            number_or_text(weight ? weight : "1"));
    }
}

static void set_spring(json_t *document, const char *key, char *text) {
    char *settings = split_at(text, '@');
    if (!json_is_object(json_object_get(document, key)))
        json_object_del(document, key);
    json_t *spring = member(member(document, key, json_object()), text, json_object());
    while (settings && *settings) {
        char *name = next_item(&settings);
        char *value = split_at(name, '=');
        if (value && strcmp(name, "colliders") == 0) {
            json_object_set_new(spring, name, json_array());
            for (char *joint = strtok(value, "+"); joint; joint = strtok(NULL, "+"))
                add_name(spring, name, joint);
        } else {
            json_object_set_new(spring, name, number_or_text(value ? value : ""));
        }
    }
}

/* Name, letter, the recipe's key, setter, what it takes, help. */
#define CHARACTER_FLAG(FLAG)                                                                       \
    FLAG(character, "character", 0, "characters", add_name, "MODEL",                               \
         "a character that plays a clip library; the other files are then clip files")
#define SOURCE_MODEL_FLAG(FLAG)                                                                    \
    FLAG(source_model, "source-model", 0, "source_model", set_source_model, "[CLIP_FILE=]MODEL",   \
         "the character that the clips to retarget were made on")
#define RIG_MAP_FLAG(FLAG)                                                                         \
    FLAG(rig_map, "rig-map", 0, "rig_map", set_text, "MAP.json",                                   \
         "which joints are which parts of the body, as `marrow rig` prints")
#define OUTPUT_FLAG(FLAG)                                                                          \
    FLAG(output, "output", 'o', "output", set_text, "OUT.marrow", "the file to write")
#define READING_FLAGS(FLAG)                                                                        \
    FLAG(importer, "importer", 0, "importer", set_text, "auto|fbx|assimp",                         \
         "the reader to use (default: auto, by the contents)")                                     \
    FLAG(rate, "rate", 0, "rate", set_number, "FPS",                                               \
         "frames a second to sample (default: as each clip needs)")                                \
    FLAG(name_encoding, "name-encoding", 0, "name_encoding", set_text, "NAME",                     \
         "of names that are not UTF-8, such as GBK or Shift-JIS")
#define FILE_FLAGS(FLAG)                                                                           \
    FLAG(tolerance, "tolerance", 0, "tolerance", set_text, "LENGTH",                               \
         "how far any vertex may stray, such as 0.1mm (default: 0.005% of the model's diagonal)")  \
    FLAG(zstd, "zstd", 0, "zstd", set_level, "LEVEL",                                              \
         "compress for download, at level 1 to 22; a bare --zstd is level 19")                     \
    FLAG(lods, "lods", 0, "lods", set_number, "N",                                                 \
         "levels of detail, the full mesh included (default: the source's, or 1)")                 \
    FLAG(threads, "threads", 0, "threads", set_number, "N",                                        \
         "threads to compress clips on (default: all)")                                            \
    FLAG(units, "units", 0, "units", set_text, "m|cm|mm|in|ft", "of the baked file (default: m)")  \
    FLAG(up, "up", 0, "up", set_text, "y|z", "its up axis (default: y)")                           \
    FLAG(handedness, "handedness", 0, "handedness", set_text, "right|left",                        \
         "of its axes; left makes front faces clockwise (default: right)")                         \
    FLAG(forward, "forward", 0, "forward", set_text, "+x|-x|+y|-y|+z|-z",                          \
         "the axis that the character faces (default: +z, as --up and --handedness move it)")      \
    FLAG(uv_origin, "uv-origin", 0, "uv_origin", set_text, "bottom|top",                           \
         "the edge of an image where v is 0 (default: bottom)")
#define CLIP_FLAGS(FLAG)                                                                           \
    FLAG(clip, "clip", 0, "clips", set_clip, "NAME[=TAKE][@FIRST-LAST]",                           \
         "keep only the clips given this way, renamed or cut to those frames; TAKE is a name or "  \
         "an index")                                                                               \
    FLAG(loop, "loop", 0, "loop", set_loop, "CLIP", "mark a clip as a loop")                       \
    FLAG(root_motion, "root-motion", 0, "root_motion", set_root_motion, "CLIP[=x,y,z,yaw]",        \
         "extract root motion (default: along the ground, and yaw)")                               \
    FLAG(root_joint, "root-joint", 0, "root_joint", set_text, "JOINT",                             \
         "what root motion follows (default: the highest joint that moves)")                       \
    FLAG(additive, "additive", 0, "additive", set_additive, "CLIP[=rest|OTHER][@FRAME]",           \
         "measure a clip from a pose (default: its own first frame)")                              \
    FLAG(mirror, "mirror", 0, "mirror", set_mirror, "CLIP[=NAME]",                                 \
         "add the other-handed clip (default name: CLIP_mirrored)")                                \
    FLAG(bone_lengths, "bone-lengths", 0, "bone_lengths", set_text, "own|clips",                   \
         "in a library, whose lengths count where no clip moves a bone (default: own)")            \
    FLAG(event, "event", 0, "events", set_event, "CLIP=NAME@FRAME,...", "add an event")
#define MODEL_FLAGS(FLAG)                                                                          \
    FLAG(socket, "socket", 0, "sockets", add_name, "JOINT", "keep a joint for attachments")        \
    FLAG(socket_distance, "socket-distance", 0, "socket_distance", set_text, "LENGTH",             \
         "the tolerance holds this far from a socket (default: 0.5m)")                             \
    FLAG(mask, "mask", 0, "joints", set_mask, "MASK=JOINT[@WEIGHT],...",                           \
         "a mask of those joints and all below them")                                              \
    FLAG(mask_morphs, "mask-morphs", 0, "morphs", set_mask, "MASK=MORPH[@WEIGHT],...",             \
         "the morphs of a mask; * is all of them")                                                 \
    FLAG(spring, "spring", 0, "springs", set_spring, "JOINT[@KEY=VALUE,...]",                      \
         "make a joint and all below it swing, as hair or a cape")                                 \
    FLAG(mesh, "mesh", 0, "meshes", add_name, "NAME", "keep only the meshes given this way")       \
    FLAG(exclude_mesh, "exclude-mesh", 0, "exclude_meshes", add_name, "NAME", "leave a mesh out")  \
    FLAG(skinning, "skinning", 0, "skinning", set_text, "source|linear|dual-quaternion",           \
         "how joints blend (default: source)")                                                     \
    FLAG(textures, "textures", 0, "textures", set_text, "keep|embed|extract",                      \
         "put images in the file, or beside it (default: keep, as the source has them)")
#define PATH_FLAGS(FLAG) CHARACTER_FLAG(FLAG) SOURCE_MODEL_FLAG(FLAG) RIG_MAP_FLAG(FLAG)
#define ALL_FLAGS(FLAG)                                                                            \
    PATH_FLAGS(FLAG)                                                                               \
    OUTPUT_FLAG(FLAG) READING_FLAGS(FLAG) FILE_FLAGS(FLAG) CLIP_FLAGS(FLAG) MODEL_FLAGS(FLAG)

#define AS_FIELD(field, name, letter, key, set, takes, help) const char **field;
#define AS_OPTION(field, name, letter, key, set, takes, help)                                      \
    {name, letter, POPT_ARG_ARGV, &given.field, 0, help, takes},
#define AS_ROW(field, name, letter, key, set, takes, help) {name, key, set, takes, &given.field},

static struct {
    ALL_FLAGS(AS_FIELD)
    char *recipe;
    int no_morphs;
    int no_springs;
    int no_lod_names;
    int no_zstd;
    int keep_other_takes;
    int retarget;
    int no_retarget;
} given;

typedef struct flag {
    const char *name;
    const char *key;
    flag_setter *set;
    const char *takes;
    const char ***uses; /* NULL-terminated; or NULL */
} flag;

static const flag flags[] = {ALL_FLAGS(AS_ROW)};

/* The flags without a value. */
static const struct {
    const char *name;
    const char *key;
    bool value;
    const int *is_given;
} switches[] = {{"no-morphs", "morphs", false, &given.no_morphs},
                {"no-springs", "springs", false, &given.no_springs},
                {"no-lod-names", "lod_names", false, &given.no_lod_names},
                {"no-zstd", "zstd", false, &given.no_zstd},
                {"retarget", "retarget", true, &given.retarget},
                {"no-retarget", "retarget", false, &given.no_retarget},
                {"keep-other-takes", "keep_other_takes", true, &given.keep_other_takes}};

/* clang-format off */
struct poptOption source_flags[] = {
    {"recipe", 0, POPT_ARG_STRING, &given.recipe, 0,
     "a file of sources and options, which flags override", "RECIPE.json"},
    CHARACTER_FLAG(AS_OPTION)
    SOURCE_MODEL_FLAG(AS_OPTION)
    READING_FLAGS(AS_OPTION)
    POPT_TABLEEND};

struct poptOption reading_flags[] = {READING_FLAGS(AS_OPTION) POPT_TABLEEND};
struct poptOption rig_map_flags[] = {RIG_MAP_FLAG(AS_OPTION) POPT_TABLEEND};
struct poptOption output_flags[] = {OUTPUT_FLAG(AS_OPTION) POPT_TABLEEND};

static struct poptOption file_flags[] = {
    FILE_FLAGS(AS_OPTION)
    {"no-zstd", 0, POPT_ARG_NONE, &given.no_zstd, 0,
     "do not compress, whatever a recipe says", NULL},
    POPT_TABLEEND};

static struct poptOption clip_flags[] = {
    CLIP_FLAGS(AS_OPTION)
    {"keep-other-takes", 0, POPT_ARG_NONE, &given.keep_other_takes, 0,
     "also keep the takes that no clip is cut from", NULL},
    POPT_TABLEEND};

static struct poptOption retargeting_flags[] = {
    {"retarget", 0, POPT_ARG_NONE, &given.retarget, 0,
     "fit the clip files to the model's body, even where their joints match by name", NULL},
    {"no-retarget", 0, POPT_ARG_NONE, &given.no_retarget, 0,
     "bind the clip files by name, even where that looks wrong", NULL},
    RIG_MAP_FLAG(AS_OPTION)
    POPT_TABLEEND};

static struct poptOption model_flags[] = {
    MODEL_FLAGS(AS_OPTION)
    {"no-morphs", 0, POPT_ARG_NONE, &given.no_morphs, 0, "leave morph targets out", NULL},
    {"no-springs", 0, POPT_ARG_NONE, &given.no_springs, 0, "leave spring bones out", NULL},
    {"no-lod-names", 0, POPT_ARG_NONE, &given.no_lod_names, 0,
     "do not take names such as body_LOD1 for levels of detail", NULL},
    POPT_TABLEEND};
/* clang-format on */

struct poptOption content_flags[] = {
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, file_flags, 0, "The baked file:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, clip_flags, 0, "Clips:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, retargeting_flags, 0, "Clips of other rigs:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, model_flags, 0, "Joints and meshes:", NULL},
    POPT_TABLEEND};

static void refuse_use(cli *call, const flag *which, const char *text, const char *complaint) {
    /* A flag that sets one value wants just what its key does. */
    const char *wanted = strstr(complaint, "\" takes ");
    const char *end = wanted ? strstr(wanted, ", not ") : NULL;
    bool is_plain = which->set == set_text || which->set == set_number || which->set == set_level;
    if (strcmp(which->takes, "LENGTH") == 0)
        cli_misuse(call,
                   "--%s takes a length above 0 with its unit, such as 0.1mm, not \"%s\"; the "
                   "units are um, mm, cm, m, in and ft",
                   which->name, text);
    else if (is_plain && end)
        cli_misuse(call, "--%s%.*s, not \"%s\"", which->name, (int)(end - wanted - 1), wanted + 1,
                   text);
    else if (is_plain || strstr(complaint, "an object in braces"))
        cli_misuse(call, "--%s takes %s, not \"%s\"", which->name, which->takes, text);
    else
        cli_misuse(call, "--%s takes %s, not \"%s\" (%s)", which->name, which->takes, text,
                   complaint);
}

static bool check_use(cli *call, const flag *which, const char *text) {
    json_t *as_utf8 = json_string(text);
    bool is_path = which->uses == &given.output || which->uses == &given.character ||
                   which->uses == &given.source_model || which->uses == &given.rig_map;
    if (!as_utf8 && !is_path) {
        cli_misuse(call, "--%s takes UTF-8 text", which->name);
        return false;
    }
    json_decref(as_utf8);
    json_t *alone = json_object();
    /* Whether it suits the up axis is known only with the whole recipe. */
    if (which->uses == &given.forward && strchr(text, 'y'))
        json_object_set_new(alone, "up", json_string("z"));
    which->set(alone, which->key, arena_format(&call->memory, "%s", text));
    recipe plan;
    report log = report_create(program_arena());
    bool ok = recipe_read(alone, &call->memory, &plan, &log);
    if (!ok)
        refuse_use(call, which, text, log.messages[0].text);
    report_free(&log);
    json_decref(alone);
    return ok;
}

static const char *clip_name(const char *use, arena *memory) {
    char *name = arena_format(memory, "%s", use);
    split_at(name, '@');
    split_at(name, '=');
    return name;
}

static bool check_clip_names(cli *call) {
    for (const char **use = given.clip; use && *use; use++) {
        const char *name = clip_name(*use, &call->memory);
        for (const char **earlier = given.clip; earlier < use; earlier++) {
            if (strcmp(name, clip_name(*earlier, &call->memory)) != 0)
                continue;
            cli_misuse(call, "two clips would be named \"%s\"; rename one with --clip NAME=TAKE",
                       name);
            return false;
        }
    }
    return true;
}

bool flags_check(cli *call) {
    if (given.zstd && given.no_zstd) {
        cli_misuse(call, "give --zstd or --no-zstd, not both");
        return false;
    }
    if (given.retarget && given.no_retarget) {
        cli_misuse(call, "give --retarget or --no-retarget, not both");
        return false;
    }
    for (const flag *which = flags; which < flags + COUNT_OF(flags); which++)
        for (const char **use = *which->uses; use && *use; use++)
            if (!check_use(call, which, *use))
                return false;
    return check_clip_names(call);
}

/* --clip chooses afresh, but a clip that the recipe has too keeps its settings. */
static void choose_clips(json_t *document, arena *memory) {
    json_t *chosen = json_object();
    for (const char **use = given.clip; *use; use++) {
        const char *name = clip_name(*use, memory);
        json_t *known = json_object_get(json_object_get(document, "clips"), name);
        json_object_set_new(chosen, name, known ? json_incref(known) : json_object());
    }
    json_object_set_new(document, "clips", chosen);
    json_object_del(document, "keep_other_takes");
}

/* Uses of one flag add up, so the recipe's own list has to go before the first of them. */
static void forget_list(json_t *document, const flag *which, char *text) {
    if (which->set == add_name) {
        json_object_del(document, which->key);
    } else if (which->set == set_mask) {
        split_at(text, '=');
        json_object_del(json_object_get(json_object_get(document, "masks"), text), which->key);
    } else if (which->set == set_event) {
        split_at(text, '@');
        const char *name = split_at(text, '=');
        json_t *clip = json_object_get(json_object_get(document, "clips"), text);
        json_object_del(json_object_get(clip, which->key), name);
    }
}

/* Objects keep their order, so the clips past those that were chosen came from other flags. */
static const char *find_unchosen_clip(json_t *document, size_t chosen_count, arena *memory) {
    json_t *clips = json_object_get(document, "clips");
    void *at = json_object_iter(clips);
    for (size_t i = 0; at && i < chosen_count; i++)
        at = json_object_iter_next(clips, at);
    if (!at || json_is_true(json_object_get(document, "keep_other_takes")))
        return NULL;
    return arena_format(memory, "%s", json_object_iter_key(at));
}

const char *flags_apply(json_t *document, arena *memory) {
    if (given.clip)
        choose_clips(document, memory);
    size_t chosen_count = json_object_size(json_object_get(document, "clips"));
    for (const flag *which = flags; which < flags + COUNT_OF(flags); which++) {
        for (const char **use = *which->uses; use && *use; use++)
            forget_list(document, which, arena_format(memory, "%s", *use));
        for (const char **use = *which->uses; use && *use; use++)
            which->set(document, which->key, arena_format(memory, "%s", *use));
    }
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (*switches[i].is_given)
            json_object_set_new(document, switches[i].key, json_boolean(switches[i].value));
    return find_unchosen_clip(document, chosen_count, memory);
}

recipe_list flags_repeat(arena *memory) {
    recipe_list words = {0};
    for (const flag *which = flags; which < flags + COUNT_OF(flags); which++)
        for (const char **use = *which->uses; use && *use && which->uses != &given.threads; use++)
            *ARENA_PUSH(memory, words.items, words.count) =
                arena_format(memory, "--%s=%s", which->name, *use);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (*switches[i].is_given)
            *ARENA_PUSH(memory, words.items, words.count) =
                arena_format(memory, "--%s", switches[i].name);
    return words;
}

const char *flags_recipe_path(void) {
    return given.recipe;
}

bool flags_choose_reading(void) {
    return given.importer || given.rate || given.name_encoding;
}

bool flags_name_sources(void) {
    return given.recipe || given.character;
}
