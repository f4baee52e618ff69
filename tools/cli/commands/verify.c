#include "tools/verify/verify.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/sources.h"
#include "tools/verify/library.h"

/* The importer leaves a miss of up to ten tolerances without a warning, and baking adds to it. */
#define CURVE_TOLERANCES 12

/* What one model is measured against. */
typedef struct reference {
    const char *model;
    scene *on_frames;
    scene *between_frames; /* NULL unless some clip has curves */
} reference;

/* Row 0 is the rest pose, and the clips follow. */
typedef struct error_table {
    verify_worst *rows;
    uint32_t worst;
} error_table;

static const char *describe(cli *call, const mw_asset *asset, const error_table *table,
                            bool is_on_frame) {
    const verify_worst *worst = &table->rows[table->worst];
    const char *when = "the rest pose";
    if (table->worst) {
        const char *clip = mw_asset_get_clip(asset, table->worst - 1)->name;
        when = is_on_frame
                   ? arena_format(&call->memory, "clip \"%s\", frame %u", clip, worst->frame)
                   : arena_format(&call->memory, "clip \"%s\", %.4g s", clip, worst->seconds);
    }
    if (worst->mesh == MW_NONE)
        return arena_format(&call->memory, "%s, socket \"%s\"", when,
                            mw_asset_get_joint(asset, worst->vertex)->name);
    const char *lod = worst->lod ? arena_format(&call->memory, " in LOD %u", worst->lod) : "";
    return arena_format(&call->memory, "%s, vertex %u of mesh \"%s\"%s", when, worst->vertex,
                        mw_asset_get_mesh(asset, 0, worst->mesh)->name, lod);
}

/* What --json prints under "measurements": one for the model, or for each character. */
static json_t *measurements;

static bool prints_text(void) {
    return !cli_reports.is_quiet && !cli_reports.wants_json;
}

static double worst_meters(const error_table *table) {
    return table->rows[table->worst].error_meters;
}

static void record(const cli *call, const char *model, const error_table *frames,
                   const error_table *curves) {
    json_t *clips = json_array();
    const mw_clip_info *clip;
    for (uint32_t i = 0; (clip = mw_asset_get_clip(call->asset, i)); i++)
        json_array_append_new(clips, json_pack("{so so so}", "name", cli_json_text(clip->name),
                                               "max_error_meters",
                                               cli_json_number(frames->rows[i + 1].error_meters),
                                               "curve_error_meters",
                                               cli_json_number(curves->rows[i + 1].error_meters)));
    json_array_append_new(measurements,
                          json_pack("{so so so so so}", "model", cli_json_text(model),
                                    "max_error_meters", cli_json_number(worst_meters(frames)),
                                    "curve_error_meters", cli_json_number(worst_meters(curves)),
                                    "rest_error_meters",
                                    cli_json_number(frames->rows[0].error_meters), "clips", clips));
}

static void print_rows(cli *call, const error_table *frames, const error_table *curves) {
    for (uint32_t i = 0; i <= mw_asset_get_info(call->asset)->clip_count; i++) {
        const char *name = i ? mw_asset_get_clip(call->asset, i - 1)->name : "(rest pose)";
        printf("  %-32s %9.4f mm", cli_printable(&call->memory, name),
               frames->rows[i].error_meters * 1000);
        if (curves->rows[i].error_meters > frames->rows[i].error_meters)
            printf(", and %.4f mm from its curves", curves->rows[i].error_meters * 1000);
        printf("\n");
    }
}

static void find_worst(error_table *table, uint32_t row_count) {
    for (uint32_t i = 0; i < row_count; i++)
        if (table->rows[i].error_meters > worst_meters(table))
            table->worst = i;
}

static void judge_curves(cli *call, const mw_asset *asset, const error_table *curves,
                         double tolerance_mm) {
    const char *place = describe(call, asset, curves, false);
    double error_mm = worst_meters(curves) * 1000;
    if (prints_text())
        printf("Worst from the source's curves: %.4g mm at %s.\n", error_mm,
               cli_printable(&call->memory, place));
    if (error_mm > CURVE_TOLERANCES * tolerance_mm)
        report_warn(&call->log,
                    "%.4g mm from the source's curves at %s; bake it at a higher --rate", error_mm,
                    place);
}

/* `asset` is the file, or a character that is linked to it. */
static bool measure(cli *call, const mw_asset *asset, const reference *truth) {
    const mw_asset_info *info = mw_asset_get_info(call->asset);
    uint32_t row_count = info->clip_count + 1;
    error_table frames = {ARENA_NEW(&call->memory, verify_worst, row_count), 0};
    if (!verify_asset(asset, truth->on_frames, frames.rows, &call->log))
        return false;
    error_table curves = {arena_copy(&call->memory, frames.rows, row_count, sizeof(verify_worst)),
                          0};
    if (truth->between_frames &&
        !verify_curves(asset, truth->between_frames, curves.rows, &call->log))
        return false;
    find_worst(&frames, row_count);
    find_worst(&curves, row_count);
    record(call, truth->model, &frames, &curves);
    const char *place = describe(call, asset, &frames, true);
    double error_mm = worst_meters(&frames) * 1000;
    double tolerance_mm = info->tolerance_meters * 1000.0;
    if (prints_text()) {
        print_rows(call, &frames, &curves);
        printf("Worst: %.4g mm at %s. The tolerance is %.4g mm.\n", error_mm,
               cli_printable(&call->memory, place), tolerance_mm);
    }
    if (worst_meters(&curves) > worst_meters(&frames))
        judge_curves(call, asset, &curves, tolerance_mm);
    return error_mm <= tolerance_mm ||
           report_fail(
               &call->log,
               "%.4g mm off at %s, past its tolerance of %.4g mm; bake it again from these sources",
               error_mm, place, tolerance_mm);
}

/* Bakes the character without clips, links the library to it, and measures the result. */
static bool measure_on_character(cli *call, const recipe *plan, const reference *truth) {
    bake_options options = {.tolerance_meters = plan->baking.tolerance_meters,
                            .socket_distance_meters = plan->baking.socket_distance_meters};
    scene meshes_alone = *truth->on_frames;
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
    scene *sources[] = {truth->on_frames, truth->between_frames};
    for (size_t i = 0; ok && i < COUNT_OF(sources) && sources[i]; i++)
        ok = verify_prepare_library(call->asset, plan->takes_clip_lengths, sources[i], &call->log);
    ok = ok && measure(call, linked, truth);
    mw_asset_close(linked);
    mw_asset_close(character);
    return ok;
}

static bool has_curves(const scene *source) {
    for (uint32_t i = 0; i < source->clip_count; i++)
        if (source->clips[i].has_curves)
            return true;
    return false;
}

/* Fills a scene of each kind for the model, or for each character. */
static bool read_sources(cli *call, const recipe *plan, scene *on_frames, scene *between_frames) {
    bool ok = plan->characters.count ? recipe_prepare_characters(plan, on_frames, &call->log)
                                     : recipe_prepare(plan, on_frames, &call->log);
    if (report_find(&call->log, REPORT_ERROR, "there is no take"))
        report_note(&call->log, "give every clip file that it was baked from, or its recipe");
    if (!ok || !has_curves(on_frames))
        return ok;
    report repeated = report_create(arena_beside(&call->memory));
    ok = recipe_prepare_between_frames(plan, on_frames, between_frames, &repeated) ||
         report_fail(&call->log, "%s", report_find(&repeated, REPORT_ERROR, ""));
    report_free(&repeated);
    return ok;
}

static bool measure_model(cli *call, const recipe *plan, const reference *truth) {
    if (!plan->characters.count)
        return measure(call, call->asset, truth);
    if (prints_text())
        printf("On %s:\n", cli_printable(&call->memory, truth->model));
    call->log.file = arena_format(&call->memory, "%s on %s", call->operands[0], truth->model);
    return measure_on_character(call, plan, truth);
}

static bool measure_sources(cli *call, const recipe *plan) {
    bool is_library = mw_asset_get_info(call->asset)->lod_count == 0;
    if (is_library != (plan->characters.count > 0))
        return report_fail(
            &call->log,
            is_library ? "it is a clip library; give its clip files, and a model with --character"
                       : "it is not a clip library; give its model without --character");
    uint32_t count = is_library ? plan->characters.count : 1;
    scene *on_frames = ARENA_NEW(&call->memory, scene, count);
    scene *between_frames = ARENA_NEW(&call->memory, scene, count);
    bool is_ready = read_sources(call, plan, on_frames, between_frames);
    bool ok = is_ready;
    for (uint32_t i = 0; is_ready && i < count; i++)
        ok &= measure_model(call, plan,
                            &(reference){is_library ? plan->characters.items[i] : plan->model,
                                         &on_frames[i],
                                         between_frames[i].clip_count ? &between_frames[i] : NULL});
    for (uint32_t i = 0; i < count; i++) {
        scene_free(&on_frames[i]);
        scene_free(&between_frames[i]);
    }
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
