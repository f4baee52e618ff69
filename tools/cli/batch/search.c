/* Finds the models and recipes in folders. */
#include "tools/cli/batch/batch.h"

#include "tools/base/path.h"
#include "tools/system/identity.h"
#include "tools/system/system.h"

#include <errno.h>
#include <string.h>

#define WANTED_EXTENSIONS " 3ds ase dae fbx glb gltf json x "

typedef struct search {
    arena *memory;
    batch_files found;
    json_t *seen; /* as a set of identities */
} search;

static bool is_first_visit(search *state, const char *identity) {
    bool is_new = !json_object_get(state->seen, identity);
    json_object_set_new_nocheck(state->seen, identity, json_true());
    return is_new;
}

static void add_file(search *state, batch_file file) {
    if (is_first_visit(state, path_entry_identity(file.path, state->memory)))
        *ARENA_PUSH(state->memory, state->found.items, state->found.count) = file;
}

/* Adds its files, and appends its folders to `pending`. */
static void list_folder(search *state, batch_file folder, batch_files *pending) {
    arena *memory = state->memory;
    const char **names;
    uint32_t count;
    /* Links may lead in a circle. */
    if (!is_first_visit(state, path_join(path_identity(folder.path, memory), "", memory)))
        return;
    if (!system_list_folder(folder.path, memory, &names, &count)) {
        folder.fault = arena_format(memory, "cannot be listed: %s", strerror(errno));
        add_file(state, folder);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (*names[i] == '.')
            continue;
        const char *path = path_join(folder.path, names[i], memory);
        if (system_file_status(path).kind == SYSTEM_FOLDER)
            *ARENA_PUSH(memory, pending->items, pending->count) = (batch_file){
                .path = path,
                .subfolder = arena_format(memory, "%s%s/", folder.subfolder, names[i])};
        else if (path_has_extension(names[i], WANTED_EXTENSIONS))
            add_file(state, (batch_file){.path = path, .subfolder = folder.subfolder});
    }
}

static void search_folder(search *state, batch_file root) {
    batch_files pending = {0};
    *ARENA_PUSH(state->memory, pending.items, pending.count) = root;
    for (uint32_t i = 0; i < pending.count; i++)
        list_folder(state, pending.items[i], &pending);
}

batch_files batch_search(cli *call) {
    search state = {.memory = &call->memory, .seen = json_object()};
    for (uint32_t i = 0; i < call->operand_count; i++) {
        batch_file named = {.path = call->operands[i], .subfolder = "", .is_named = true};
        system_file_kind kind = system_file_status(named.path).kind;
        named.fault = kind == SYSTEM_ABSENT ? "there is no such file or folder" : NULL;
        if (kind == SYSTEM_FOLDER)
            search_folder(&state, named);
        else
            add_file(&state, named);
    }
    json_decref(state.seen);
    return state.found;
}
