/* Everything that the user can ask of a bake. Flags and recipe files both become one JSON document,
 * which is checked and read into a `recipe`. docs/commands.md describes the keys. */
#ifndef TOOLS_RECIPE_RECIPE_H
#define TOOLS_RECIPE_RECIPE_H

#include "tools/bake/bake.h"
#include "tools/import/import.h"

#include <jansson.h>

typedef struct recipe_list {
    uint32_t count;
    const char **items;
} recipe_list;

/* A name with a frame or a weight. */
typedef struct recipe_pair {
    const char *name;
    double value;
} recipe_pair;

typedef struct recipe_pairs {
    uint32_t count;
    recipe_pair *items;
} recipe_pairs;

typedef struct recipe_event {
    const char *name;
    double frame;
    double end_frame; /* before `frame`, it is in the next loop */
    const char *payload;
    double value;
} recipe_event;

/* The parts of the root's motion to extract. Bit i is axis i of the baked space. */
enum {
    RECIPE_ROOT_X = 1,
    RECIPE_ROOT_Y = 2,
    RECIPE_ROOT_Z = 4,
    RECIPE_ROOT_YAW = 8
};

typedef enum recipe_reference {
    RECIPE_NOT_ADDITIVE,
    RECIPE_REFERENCE_REST,
    RECIPE_REFERENCE_CLIP
} recipe_reference;

/* Frames are numbered as on the source's timeline. NaN: none was given. */
typedef struct recipe_clip {
    const char *name;
    const char *take;
    double first_frame;
    double last_frame;
    bool take_is_index; /* it was a number, which no take's name can override */
    bool loops;
    uint32_t root_parts; /* RECIPE_ROOT_ */
    uint32_t event_count;
    recipe_event *events;
    recipe_reference reference;
    const char *reference_clip; /* a clip of the recipe or, failing that, a take */
    double reference_frame;
    const char *mirrored_name; /* of the other-handed clip to add; or NULL */
} recipe_clip;

typedef struct recipe_mask {
    const char *name;
    recipe_pairs joints; /* each with all that is below it */
    recipe_pairs morphs;
} recipe_mask;

typedef enum recipe_skinning {
    RECIPE_SKINNING_SOURCE,
    RECIPE_SKINNING_LINEAR,
    RECIPE_SKINNING_DUAL_QUATERNION
} recipe_skinning;

typedef enum recipe_textures {
    RECIPE_TEXTURES_KEEP,
    RECIPE_TEXTURES_EMBED,
    RECIPE_TEXTURES_EXTRACT
} recipe_textures;

typedef enum retarget_choice {
    RETARGET_IF_NEEDED,
    RETARGET_ALWAYS,
    RETARGET_NEVER
} retarget_choice;

/* Zeroed, it changes nothing. */
typedef struct recipe {
    const char *model;
    recipe_list clip_files;
    recipe_list characters; /* in place of a model, for a clip library */
    const char *output;
    import_options reading;
    bake_options baking; /* its `recipe` is the document, less paths and what alters no content */
    uint32_t thread_count;
    uint32_t blend_space_count;
    bool takes_clip_lengths;

    /* Each is the value of its key, or NULL. */
    json_t *retarget;
    json_t *source_model;
    json_t *rig_map;
    const char *const *source_models; /* per clip file, over `source_model`; NULL, or some NULL */

    recipe_clip *clips;
    uint32_t clip_count;
    bool drops_other_takes;
    bool takes_sway_as_yaw; /* as release 1.0.0 did, so that its files can be verified */
    const char *root_joint; /* NULL: the highest that moves */
    recipe_list sockets;
    uint32_t mask_count;
    uint32_t spring_count;
    recipe_mask *masks;
    struct recipe_spring *springs;
    struct recipe_blend_space *blend_spaces; /* see playback.h */
    recipe_list meshes;                      /* empty: all */
    recipe_list excluded_meshes;
    bool ignores_lod_names;
    bool drops_morphs;
    bool drops_springs; /* those of a VRM file */
    recipe_skinning skinning;
    scene_space space;
    recipe_textures textures;
} recipe;

#define RECIPE_MAX_BYTES (16u << 20)
#define RECIPE_MAX_THREADS 256u

/* Parses the text of the recipe file `path`, and puts that file's folder before its relative paths.
 * The result lasts as long as `memory`, and is NULL on failure. */
json_t *recipe_parse(byte_span text, const char *path, arena *memory, report *log);

/* Where "rig_map" names a file, puts that file's contents in its place. Call it before recipe_read.
 */
bool recipe_load_rig_map(json_t *document, inputs *files, arena *memory, report *log);

/* Checks every key and value. The result lives in `memory`, and not in `document`. */
bool recipe_read(json_t *document, arena *memory, recipe *result, report *log);

/* Tells a recipe, even a faulty one, from the other JSON files in a folder. */
bool recipe_has_any_key(json_t *document);

/* Whether it names a model, or else a library's characters and clip files. */
bool recipe_check_sources(const recipe *plan, report *log);

/* Whether each clip file that "retarget" and "source_model" name is there. */
bool recipe_check_retargeting(const recipe *plan, report *log);

/* What the recipe says of one of its clip files. The model that it was made on may be NULL. */
retarget_choice recipe_retarget_choice(const recipe *plan, uint32_t clip_file);
const char *recipe_source_model(const recipe *plan, uint32_t clip_file);

/* Copies of `document` that last as long as `memory`: one without its paths, and one with only the
 * keys that a baked file stores. */
json_t *recipe_without_paths(const json_t *document, arena *memory);
json_t *recipe_stored_keys(const json_t *document, arena *memory);

/* Imports the model and its clip files and applies the recipe, apart from its textures.
 * Free the result with scene_free, after a failure too. */
bool recipe_prepare(const recipe *plan, scene *result, report *log);

/* The same for a clip library: a scene for each character, with the clip files' clips alone. */
bool recipe_prepare_characters(const recipe *plan, scene *results, report *log);

/* For `verify`: prepares the model, or each character, again, with every clip that has curves
 * sampled between its frames. `on_frames` is the first result, whose root motion is kept. */
bool recipe_prepare_between_frames(const recipe *plan, const scene *on_frames, scene *results,
                                   report *log);

/* Applies the recipe to a tidy scene. */
bool recipe_apply(const recipe *plan, scene *source, report *log);

#endif
