/* Usage: write_files RECIPE_FOLDER
 * Writes a release's baked files and their expected values into the current folder. Each row of
 * files.txt names the expected values, a file, and a library to link to it or "-". */
#include "tests/stability/writer/edits.h"
#include "tests/stability/writer/expected.h"
#include "tools/bake/library/library.h"
#include "tools/import/common/load.h"
#include "tools/recipe/recipe.h"
#include "tools/system/program_heap.h"

#include <stdlib.h>

typedef struct example {
    const char *name;
    void (*edit)(scene *source);
    bool has_exact_normals;
    bool has_zstd_twin;
} example;

static const example examples[] = {
    {"character", edit_decorate, .has_zstd_twin = true},
    {"library", .edit = NULL}, /* for "character" */
    {"gaits", .edit = NULL},
    {"dual", .edit = NULL},
    {"distorted", edit_distort, .has_exact_normals = true},
    {"attributes", .edit = edit_add_attributes},
};

static report messages;
static arena memory;

static void require(bool ok) {
    if (ok)
        return;
    for (uint32_t i = 0; i < messages.message_count; i++)
        fprintf(stderr, "%s\n", messages.messages[i].text);
    exit(1);
}

static FILE *create(const char *name, const char *extension) {
    const char *path = arena_format(&memory, "%s.%s", name, extension);
    FILE *file = fopen(path, "wbx");
    require(file || report_fail(&messages, "cannot create %s", path));
    return file;
}

static void finish(FILE *file) {
    require((!ferror(file) && fclose(file) == 0) || report_fail(&messages, "a write failed"));
}

static void bake(const char *name, const recipe *plan, scene *source) {
    baked_file baked;
    library_characters characters = {.count = 1, .scenes = source, .names = plan->characters.items};
    require(plan->model ? bake_scene(source, &plan->baking, &memory, &baked, &messages)
                        : library_bake(&characters, &plan->baking, &memory, &baked, &messages));
    FILE *file = create(name, "marrow");
    fwrite(baked.bytes, 1, baked.size_bytes, file);
    finish(file);
}

static void write_example(const example *wanted, const char *recipe_folder, FILE *list) {
    const char *name = wanted->name;
    const char *path = arena_format(&memory, "%s/%s.json", recipe_folder, name);
    byte_span text;
    require(load_bytes(NULL, path, &text, &memory, &messages));
    json_t *document = recipe_parse(text, path, &memory, &messages);
    recipe plan = {0};
    require(document && recipe_read(document, &memory, &plan, &messages));
    scene source;
    require(plan.model ? recipe_prepare(&plan, &source, &messages)
                       : recipe_prepare_characters(&plan, &source, &messages));
    edit_crop(&source);
    if (wanted->edit)
        wanted->edit(&source);

    bake(name, &plan, &source);
    if (plan.model)
        fprintf(list, "%s.txt %s.marrow -\n", name, name);
    else
        fprintf(list, "%s.txt character.marrow %s.marrow\n", name, name);
    if (wanted->has_zstd_twin) {
        plan.baking.zstd_level = BAKE_DEFAULT_ZSTD_LEVEL;
        bake(arena_format(&memory, "%s-zstd", name), &plan, &source);
        fprintf(list, "%s.txt %s-zstd.marrow -\n", name, name);
    }

    FILE *file = create(name, "txt");
    if (plan.model)
        expected_write_contents(file, &source);
    expected_write_poses(file, &source, &plan.baking, wanted->has_exact_normals);
    finish(file);
    scene_free(&source);
}

int main(int argument_count, char **arguments) {
    memory = program_arena();
    messages = report_create(program_arena());
    require(argument_count == 2 || report_fail(&messages, "usage: write_files RECIPE_FOLDER"));
    FILE *list = create("files", "txt");
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        write_example(&examples[i], arguments[1], list);
    finish(list);
    report_free(&messages);
    arena_free(&memory);
    return 0;
}
