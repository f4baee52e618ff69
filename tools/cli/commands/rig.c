/* `marrow rig`: prints the body that retargeting finds in each file, as a rig map. */
#include "tools/base/json.h"
#include "tools/base/path.h"
#include "tools/base/suggest.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/flags.h"
#include "tools/retarget/body/rig_map.h"

#include <string.h>

static struct poptOption options[] = {
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, rig_map_flags, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, reading_flags, 0, NULL, NULL},
    POPT_TABLEEND};

/* By its number where its name would not tell it from the others. */
static json_t *describe_joint(const scene *source, uint32_t node) {
    const char *name = source->nodes[node].name;
    return known_find(KNOWN_NAMES(source->nodes, source->node_count), name) == node
               ? cli_json_text(name)
               : json_integer(node);
}

static void add_joint(json_t *lists, const char *key, json_t *joint) {
    if (!json_object_get(lists, key))
        json_object_set_new(lists, key, json_array());
    json_array_append_new(json_object_get(lists, key), joint);
}

static json_t *describe_rig(const mapped_rig *rig, const char *path, arena *memory) {
    const body_map *body = &rig->body;
    json_t *chains = json_object();
    json_t *twists = json_object();
    for (const body_chain *chain = body->chains; chain != END_OF(body->chains, body->chain_count);
         chain++)
        for (uint32_t k = 0; k < chain->node_count; k++) {
            add_joint(chains, chain->name, describe_joint(rig->source, chain->nodes[k]));
            for (uint32_t i = 0; i < body->twist_count; i++)
                if (body->twists[i].bone == chain->nodes[k])
                    add_joint(twists,
                              arena_format(memory, "%s.%s", chain->name, k ? "lower" : "upper"),
                              describe_joint(rig->source, body->twists[i].node));
        }
    return json_pack("{so so so so}", "file", cli_json_text(path_file_name(path)), "hips",
                     describe_joint(rig->source, body->hips), "chains", chains, "twists", twists);
}

static bool add_rig(cli *call, const recipe *plan, rig_map *map, const char *path, json_t *rigs) {
    scene source;
    mapped_rig rig;
    report unheard = report_create(arena_beside(&call->memory));
    bool ok = import_sources(&path, 1, &plan->reading, &source, &unheard) ||
              report_pass_on(&unheard, &call->log);
    call->log.file = path;
    ok = ok && rig_map_apply(map, &source, path, &call->memory, &rig, &call->log) &&
         (!rig.fault || rig_map_refuse(&rig, "it", &call->log));
    call->log.file = NULL;
    if (ok)
        json_array_append_new(rigs, describe_rig(&rig, path, &call->memory));
    scene_free(&source);
    report_free(&unheard);
    return ok;
}

static int run(cli *call) {
    if (!flags_check(call))
        return CLI_USAGE;
    json_t *document = arena_parse_json(&call->memory, "{}", 2, 0, NULL);
    flags_apply(document, &call->memory);
    recipe plan;
    rig_map map;
    if (!recipe_load_rig_map(document, NULL, &call->memory, &call->log) ||
        !recipe_read(document, &call->memory, &plan, &call->log) ||
        !rig_map_read(plan.rig_map, &call->memory, &map, &call->log))
        return CLI_FAILURE;
    plan.reading.isolates_assimp = true;
    json_t *rigs = json_array();
    bool ok = true;
    for (uint32_t i = 0; i < call->operand_count; i++)
        ok &= add_rig(call, &plan, &map, call->operands[i], rigs);
    ok = ok && rig_map_check_used(&map, &call->log);
    if (ok)
        cli_print_json(json_pack("{sO}", "rigs", rigs));
    json_decref(rigs);
    return ok ? CLI_SUCCESS : CLI_FAILURE;
}

const cli_command rig_command = {"rig",
                                 "FILE... [--rig-map MAP.json]",
                                 "Print which joints are which parts of the body",
                                 options,
                                 1,
                                 UINT32_MAX,
                                 run};
