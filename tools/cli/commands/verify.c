#include "tools/verify/verify.h"
#include "tools/cli/common/commands.h"
#include "tools/cli/common/sources.h"
#include "tools/scene/between.h"
#include "tools/verify/library.h"

/* The importer's frames, joined, may miss the curves by ten tolerances without a warning, and the
 * baked clip may miss those. */
#define CURVE_TOLERANCES (10 + SCENE_BETWEEN_TOLERANCES)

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

/* A clip without curves has its row of `between` in `curves` too. */
typedef struct error_tables {
    error_table frames;  /* against the source's frames */
    error_table between; /* at any time, against those frames joined the short way */
    error_table curves;  /* at any time, against the source's own curves */
} error_tables;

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

static json_t *describe_errors(const char *key, const char *name, double frames, double between,
                               double curves) {
    return json_pack("{so so so so}", key, cli_json_text(name), "max_error_meters",
                     cli_json_number(frames), "between_error_meters", cli_json_number(between),
                     "curve_error_meters", cli_json_number(curves));
}

static void record(const cli *call, const char *model, const error_tables *all) {
    json_t *clips = json_array();
    const mw_clip_info *clip;
    for (uint32_t i = 1; (clip = mw_asset_get_clip(call->asset, i - 1)); i++)
        json_array_append_new(clips,
                              describe_errors("name", clip->name, all->frames.rows[i].error_meters,
                                              all->between.rows[i].error_meters,
                                              all->curves.rows[i].error_meters));
    json_t *item = describe_errors("model", model, worst_meters(&all->frames),
                                   worst_meters(&all->between), worst_meters(&all->curves));
    json_object_set_new(item, "rest_error_meters",
                        cli_json_number(all->frames.rows[0].error_meters));
    json_object_set_new(item, "clips", clips);
    json_array_append_new(measurements, item);
}

static void print_rows(cli *call, const error_tables *all, bool has_curves) {
    uint32_t clip_count = mw_asset_get_info(call->asset)->clip_count;
    if (clip_count)
        printf("%-34s %12s %15s%s\n", "Error", "on frames", "between frames",
               has_curves ? "     from curves" : "");
    for (uint32_t i = 0; i <= clip_count; i++) {
        const char *name = i ? mw_asset_get_clip(call->asset, i - 1)->name : "(rest pose)";
        printf("  %-32s %9.4f mm", cli_printable(&call->memory, name),
               all->frames.rows[i].error_meters * 1000);
        if (i)
            printf(" %12.4f mm", all->between.rows[i].error_meters * 1000);
        if (i && has_curves)
            printf(" %12.4f mm", all->curves.rows[i].error_meters * 1000);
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

/* Such a file records no error between frames, and promised none. */
static bool is_from_first_release(const mw_asset *asset) {
    const mw_clip_info *first = mw_asset_get_clip(asset, 0);
    return first && first->between_error_meters == 0;
}

static bool judge_between(cli *call, const mw_asset *asset, const error_table *between,
                          double tolerance_mm) {
    if (!mw_asset_get_clip(call->asset, 0))
        return true;
    bool is_promised = !is_from_first_release(call->asset);
    const char *place = describe(call, asset, between, false);
    double error_mm = worst_meters(between) * 1000;
    double bound_mm = SCENE_BETWEEN_TOLERANCES * tolerance_mm;
    if (prints_text())
        printf("Worst between frames: %.4g mm at %s. %s\n", error_mm,
               cli_printable(&call->memory, place),
               is_promised ? arena_format(&call->memory, "The bound is %.4g mm.", bound_mm)
                           : "It was baked with no bound there.");
    return error_mm <= bound_mm || !is_promised ||
           report_fail(&call->log,
                       "%.4g mm off between frames at %s, past twice its tolerance of %.4g mm; "
                       "bake it again from these sources, and see the warnings",
                       error_mm, place, tolerance_mm);
}

static bool measure_tables(cli *call, const mw_asset *asset, const reference *truth,
                           error_tables *all) {
    uint32_t row_count = mw_asset_get_info(call->asset)->clip_count + 1;
    all->frames.rows = ARENA_NEW(&call->memory, verify_worst, row_count);
    if (!verify_asset(asset, truth->on_frames, all->frames.rows, &call->log))
        return false;
    all->between.rows =
        arena_copy(&call->memory, all->frames.rows, row_count, sizeof(verify_worst));
    if (!verify_between(asset, truth->on_frames, all->between.rows, &call->log))
        return false;
    all->curves.rows =
        arena_copy(&call->memory, all->between.rows, row_count, sizeof(verify_worst));
    if (truth->between_frames &&
        !verify_curves(asset, truth->between_frames, all->curves.rows, &call->log))
        return false;
    find_worst(&all->frames, row_count);
    find_worst(&all->between, row_count);
    find_worst(&all->curves, row_count);
    return true;
}

/* `asset` is the file, or a character that is linked to it. */
static bool measure(cli *call, const mw_asset *asset, const reference *truth) {
    error_tables all = {0};
    if (!measure_tables(call, asset, truth, &all))
        return false;
    record(call, truth->model, &all);
    const char *place = describe(call, asset, &all.frames, true);
    double error_mm = worst_meters(&all.frames) * 1000;
    double tolerance_mm = mw_asset_get_info(call->asset)->tolerance_meters * 1000.0;
    if (prints_text()) {
        print_rows(call, &all, truth->between_frames);
        printf("Worst: %.4g mm at %s. The tolerance is %.4g mm.\n", error_mm,
               cli_printable(&call->memory, place), tolerance_mm);
    }
    if (!(error_mm <= tolerance_mm))
        return report_fail(
            &call->log,
            "%.4g mm off at %s, past its tolerance of %.4g mm; bake it again from these sources",
            error_mm, place, tolerance_mm);
    bool ok = judge_between(call, asset, &all.between, tolerance_mm);
    if (truth->between_frames)
        judge_curves(call, asset, &all.curves, tolerance_mm);
    return ok;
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
    bool takes_lengths = plan->takes_clip_lengths;
    ok = ok && verify_prepare_library(call->asset, takes_lengths, truth->on_frames, &call->log) &&
         (!truth->between_frames ||
          verify_prepare_library(call->asset, takes_lengths, truth->between_frames, &call->log));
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
         report_pass_on(&repeated, &call->log);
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
    if (!sources_recall(call, &plan))
        return false;
    plan.takes_sway_as_yaw = is_from_first_release(call->asset);
    if (is_from_first_release(call->asset))
        plan.retarget = json_false();
    if (measure_sources(call, &plan))
        return cli_check_warnings(call);
    if (!plan.source_model && report_find(&call->log, REPORT_NOTE, "is retargeted"))
        report_note(&call->log, "if it was baked with --source-model, give that again");
    return false;
}

static json_t *compose_report(const cli *call, bool ok) {
    double tolerance = call->asset ? mw_asset_get_info(call->asset)->tolerance_meters : NAN;
    return json_pack("{ss ss so so sO so}", "marrow_version", mw_version_string(), "status",
                     ok ? "passed" : "failed", "file", cli_json_text(call->operands[0]),
                     "tolerance_meters", cli_json_number(tolerance), "measurements", measurements,
                     "messages", cli_json_messages(&call->log));
}

static int run(cli *call) {
    if (!sources_check(call, 1))
        return CLI_USAGE;
    if (call->operand_count == 1 && !flags_name_sources() && flags_choose_reading())
        return cli_misuse(call, "that option is for reading the sources; name them too");
    measurements = json_array();
    cli_prepare_for_no_memory(call, compose_report(call, false));
    bool ok = check(call);
    if (cli_reports.wants_json)
        cli_print_json(compose_report(call, ok));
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
