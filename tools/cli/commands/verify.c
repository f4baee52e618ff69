#include "tools/verify/verify.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/sources.h"
#include "tools/verify/library.h"

static const char *describe(cli *call, const mw_asset *asset, const verify_worst *worst,
                            uint32_t row) {
    const char *when = row ? arena_format(&call->memory, "clip \"%s\", frame %u",
                                          mw_asset_get_clip(asset, row - 1)->name, worst->frame)
                           : "the rest pose";
    if (worst->mesh == MW_NONE)
        return arena_format(&call->memory, "%s, socket \"%s\"", when,
                            mw_asset_get_joint(asset, worst->vertex)->name);
    return arena_format(&call->memory, "%s, vertex %u of mesh \"%s\"", when, worst->vertex,
                        mw_asset_get_mesh(asset, 0, worst->mesh)->name);
}

/* What --json prints under "measurements": one for the model, or for each character. */
static json_t *measurements;

static bool prints_text(void) {
    return !cli_reports.is_quiet && !cli_reports.wants_json;
}

static void record(const cli *call, const char *model, const verify_worst *rows, uint32_t worst) {
    json_t *clips = json_array();
    const mw_clip_info *clip;
    for (uint32_t i = 0; (clip = mw_asset_get_clip(call->asset, i)); i++)
        json_array_append_new(clips, json_pack("{so so}", "name", cli_json_text(clip->name),
                                               "max_error_meters",
                                               cli_json_number(rows[i + 1].error_meters)));
    json_array_append_new(
        measurements, json_pack("{so so so so}", "model", cli_json_text(model), "max_error_meters",
                                cli_json_number(rows[worst].error_meters), "rest_error_meters",
                                cli_json_number(rows[0].error_meters), "clips", clips));
}

/* `asset` is the file, or a character that is linked to it. */
static bool measure(cli *call, const mw_asset *asset, const scene *source, const char *model) {
    const mw_asset_info *info = mw_asset_get_info(call->asset);
    verify_worst *rows = ARENA_NEW(&call->memory, verify_worst, info->clip_count + 1);
    if (!verify_asset(asset, source, rows, &call->log))
        return false;
    uint32_t worst = 0;
    for (uint32_t i = 0; i <= info->clip_count; i++) {
        const char *name = i ? mw_asset_get_clip(call->asset, i - 1)->name : "(rest pose)";
        if (prints_text())
            printf("  %-32s %9.4f mm\n", cli_printable(&call->memory, name),
                   rows[i].error_meters * 1000);
        worst = rows[i].error_meters > rows[worst].error_meters ? i : worst;
    }
    record(call, model, rows, worst);
    const char *place = describe(call, asset, &rows[worst], worst);
    double error_mm = rows[worst].error_meters * 1000;
    double tolerance_mm = info->tolerance_meters * 1000.0;
    if (prints_text())
        printf("Worst: %.4g mm at %s. The tolerance is %.4g mm.\n", error_mm,
               cli_printable(&call->memory, place), tolerance_mm);
    return error_mm <= tolerance_mm ||
           report_fail(
               &call->log,
               "%.4g mm off at %s, past its tolerance of %.4g mm; bake it again from these sources",
               error_mm, place, tolerance_mm);
}

/* Bakes the character without clips, links the library to it, and measures the result. */
static bool measure_on_character(cli *call, const recipe *plan, scene *source, const char *model) {
    bake_options options = {.tolerance_meters = plan->baking.tolerance_meters,
                            .socket_distance_meters = plan->baking.socket_distance_meters};
    scene meshes_alone = *source;
    meshes_alone.clip_count = 0;
    baked_file file;
    if (!bake_scene(&meshes_alone, &options, &call->memory, &file, &call->log))
        return false;
    mw_asset *character = NULL;
    mw_asset *linked = NULL;
    mw_error error;
    bool ok =
        (mw_asset_open_memory(file.bytes, file.size_bytes, NULL, &character, &error) == MW_OK &&
         mw_asset_link(character, call->asset, &linked, &error) == MW_OK) ||
        report_fail(&call->log, "%s", error.message);
    ok = ok && verify_prepare_library(call->asset, plan->takes_clip_lengths, source, &call->log) &&
         measure(call, linked, source, model);
    mw_asset_close(linked);
    mw_asset_close(character);
    return ok;
}

static bool measure_library(cli *call, const recipe *plan) {
    scene *sources = ARENA_NEW(&call->memory, scene, plan->characters.count);
    bool is_ready = recipe_prepare_characters(plan, sources, &call->log);
    bool ok = is_ready;
    for (uint32_t i = 0; i < plan->characters.count; i++) {
        const char *path = plan->characters.items[i];
        if (is_ready) {
            if (prints_text())
                printf("On %s:\n", cli_printable(&call->memory, path));
            call->log.file = arena_format(&call->memory, "%s on %s", call->operands[0], path);
            ok &= measure_on_character(call, plan, &sources[i], path);
        }
        scene_free(&sources[i]);
    }
    return ok;
}

static bool measure_sources(cli *call, const recipe *plan) {
    bool is_library = mw_asset_get_info(call->asset)->lod_count == 0;
    if (is_library != (plan->characters.count > 0))
        return report_fail(
            &call->log,
            is_library ? "it is a clip library; give its clip files, and a model with --character"
                       : "it is not a clip library; give its model without --character");
    if (is_library)
        return measure_library(call, plan);
    scene source;
    bool ok = recipe_prepare(plan, &source, &call->log);
    if (report_find(&call->log, REPORT_ERROR, "there is no take"))
        report_note(&call->log, "give every clip file that it was baked from, or its recipe");
    ok = ok && measure(call, call->asset, &source, plan->model);
    scene_free(&source);
    return ok;
}

static bool check(cli *call) {
    if (!cli_open(call, MW_ISA_AUTO))
        return false;
    if (prints_text())
        printf("%s: structure and checksum are sound.\n",
               cli_printable(&call->memory, call->operands[0]));
    if (call->operand_count == 1 && !flags_name_sources())
        return true;
    recipe plan;
    return sources_recall(call, &plan) && measure_sources(call, &plan) && cli_check_warnings(call);
}

static int run(cli *call) {
    if (!sources_check(call, 1))
        return CLI_USAGE;
    if (call->operand_count == 1 && !flags_name_sources() && flags_choose_reading())
        return cli_misuse(call, "that option is for reading the sources; name them too");
    measurements = json_array();
    bool ok = check(call);
    double tolerance = call->asset ? mw_asset_get_info(call->asset)->tolerance_meters : NAN;
    if (cli_reports.wants_json)
        cli_print_json(json_pack("{ss ss so so sO so}", "marrow_version", mw_version_string(),
                                 "status", ok ? "passed" : "failed", "file",
                                 cli_json_text(call->operands[0]), "tolerance_meters",
                                 cli_json_number(tolerance), "measurements", measurements,
                                 "messages", cli_json_messages(&call->log)));
    json_decref(measurements);
    return ok ? CLI_SUCCESS : CLI_FAILURE;
}

static struct poptOption options[] = {
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, source_flags, 0, "Sources:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, cli_report_flags, 0, "Reports:", NULL},
    POPT_TABLEEND};

const cli_command verify_command = {"verify",
                                    "FILE [MODEL [CLIP_FILE...] | RECIPE.json] [OPTION...]",
                                    "Check a baked file and, given its sources, measure its error",
                                    options,
                                    1,
                                    UINT32_MAX,
                                    run};
