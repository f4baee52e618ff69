#include "tools/cli/commands/info.h"

#include "tools/cli/common/commands.h"
#include "tools/cli/common/stored.h"

#include <inttypes.h>
#include <marrow/blend_space.h>
#include <marrow/curve.h>
#include <marrow/spring.h>

static int wants_json;

static struct poptOption options[] = {{"json", 0, POPT_ARG_NONE, &wants_json, 0,
                                       "print JSON, with every joint, morph and event", NULL},
                                      POPT_TABLEEND};

static void count_bytes(const stored_file *file, info_share *shares) {
    uint64_t rest = file->header->file_bytes;
    for (uint32_t i = 0; i < file->header->section_count; i++) {
        mwf_kind kind = mwf_section_kind(&file->table[i]);
        if (kind == MWF_KIND_COUNT)
            continue;
        shares[kind].name = mwf_kinds[kind].name;
        shares[kind].tag = mwf_kinds[kind].tag;
        shares[kind].stored_bytes += file->table[i].stored_bytes;
        shares[kind].unpacked_bytes += file->table[i].size_bytes;
        rest -= file->table[i].stored_bytes;
    }
    shares[MWF_KIND_COUNT] = (info_share){"header and padding", NULL, rest, rest};
}

static void print_parts(cli *call) {
    const mw_asset *asset = call->asset;
    const mw_mesh_info *mesh;
    for (uint32_t i = 0; (mesh = mw_asset_get_mesh(asset, 0, i)); i++)
        printf("%s  %-32s %8u vertices\n", i ? "" : "\nMeshes\n",
               cli_printable(&call->memory, mesh->name), mesh->vertex_count);
    const mw_lod_info *lod;
    for (uint32_t i = 1; (lod = mw_asset_get_lod(asset, i)); i++)
        printf("%s  %u: %7u vertices, %7u triangles, %3u joints, %.1f mm from full detail\n",
               i > 1 ? "" : "\nLODs\n", i, lod->vertex_count, lod->index_count / 3,
               lod->joint_count, lod->error_meters * 1000);
    info_print_materials(asset, &call->memory);
}

static void print_clips(cli *call, const uint64_t *bytes) {
    uint64_t total = 0;
    const mw_clip_info *clip;
    for (uint32_t i = 0; (clip = mw_asset_get_clip(call->asset, i)); i++) {
        if (i == 0)
            printf("\n%-34s %8s %7s %9s %9s %9s\n", "Clips", "seconds", "frames", "bytes",
                   "error mm", "between");
        const char *between =
            clip->between_error_meters != 0
                ? arena_format(&call->memory, "%.4f", clip->between_error_meters * 1000)
                : "unknown";
        printf("  %-32s %8.3f %7u %9" PRIu64 " %9.4f %9s%s%s%s%s%s\n",
               cli_printable(&call->memory, clip->name), clip->duration_seconds, clip->frame_count,
               bytes[i], clip->max_error_meters * 1000, between,
               clip->flags & MW_CLIP_LOOPS ? "  loops" : "",
               clip->flags & MW_CLIP_ADDITIVE ? "  additive" : "",
               clip->flags & MW_CLIP_HAS_ROOT_MOTION ? "  root motion" : "",
               clip->event_count ? "  events" : "",
               mw_clip_get_curve_name(call->asset, i, 0) ? "  curves" : "");
        total += bytes[i];
    }
    if (mw_asset_get_info(call->asset)->clip_count > 1)
        printf("  %-49s %9" PRIu64 "\n", "(all)", total);
}

static void print_blend_spaces(cli *call) {
    const mw_asset *asset = call->asset;
    mw_blend_space_info space = {.struct_size = sizeof space};
    mw_blend_point point = {.struct_size = sizeof point};
    for (uint32_t i = 0; mw_asset_read_blend_space(asset, i, &space, NULL) == MW_OK; i++) {
        printf("\nBlend space %s, with %u feet\n", cli_printable(&call->memory, space.name),
               space.foot_count);
        for (uint32_t k = 0; mw_asset_read_blend_point(asset, i, k, &point, NULL) == MW_OK; k++) {
            printf("  %-32s",
                   cli_printable(&call->memory, mw_asset_get_clip(asset, point.clip)->name));
            for (uint32_t axis = 0; axis < space.dimension_count; axis++)
                printf(" %8.3f", point.position[axis]);
            puts(point.cycle_count ? "  in step" : "");
        }
    }
}

static void print_springs(cli *call) {
    uint32_t joint;
    for (uint32_t i = 0; (joint = mw_asset_get_spring_joint(call->asset, i)) != MW_NONE; i++)
        printf("%s  %s\n", i ? "" : "\nSprings\n",
               cli_printable(&call->memory, mw_asset_get_joint(call->asset, joint)->name));
}

static void print_retargeting(cli *call, const mwf_contents *contents) {
    mwf_span span = contents->spans[0][MWF_RETARGETING];
    if (span.count)
        printf("\n%-34s %12s %12s %12s\n", "Retargeted, in mm at the skin", "foot slide",
               "floor gap", "penetration");
    for (uint32_t i = 0; i < span.count; i++) {
        const mwf_retargeting *fit = (const mwf_retargeting *)span.records + i;
        printf("  %-32s %12.1f %12.1f %12.1f\n",
               cli_printable(&call->memory, mw_asset_get_clip(call->asset, fit->clip)->name),
               fit->slide_meters * 1000, fit->gap_meters * 1000, fit->penetration_meters * 1000);
    }
}

static void print_text(cli *call, const info_facts *facts) {
    const mw_asset_info *info = mw_asset_get_info(call->asset);
    bool compressed = info->flags & MW_ASSET_COMPRESSED;
    printf("%s: %" PRIu64 " bytes%s, baked to within %.3g mm\n",
           cli_printable(&call->memory, call->operands[0]), info->file_bytes,
           compressed ? " with zstd" : "", info->tolerance_meters * 1000);
    printf("%u vertices, %u triangles, %u joints, %u morphs%s\n", facts->full.vertex_count,
           facts->full.index_count / 3, info->joint_count, info->morph_count,
           info->flags & MW_ASSET_HAS_DUAL_QUATERNIONS ? ", dual quaternions" : "");
    print_parts(call);
    print_clips(call, facts->clip_bytes);
    print_blend_spaces(call);
    print_springs(call);
    print_retargeting(call, facts->contents);
    printf("\n%-34s %9s %6s%s\n", "Where the bytes go", "bytes", "share",
           compressed ? "  unpacked" : "");
    for (const info_share *share = facts->shares; share <= facts->shares + MWF_KIND_COUNT;
         share++) {
        if (!share->stored_bytes)
            continue;
        printf("  %-32s %9" PRIu64 " %5.1f%%", share->name, share->stored_bytes,
               100 * (double)share->stored_bytes / (double)info->file_bytes);
        if (compressed)
            printf(" %9" PRIu64, share->unpacked_bytes);
        putchar('\n');
    }
}

static int run(cli *call) {
    stored_file file;
    if (!cli_open(call, MW_ISA_AUTO) ||
        !stored_load(call->operands[0], &call->memory, &file, &call->log))
        return CLI_FAILURE;
    info_facts facts = {.asset = call->asset,
                        .contents = &file.contents,
                        .options = file.contents.spans[0][MWF_RECIPE],
                        .clip_bytes = stored_clip_bytes(&file, &call->memory)};
    if (mw_asset_get_lod(call->asset, 0))
        facts.full = *mw_asset_get_lod(call->asset, 0);
    count_bytes(&file, facts.shares);
    if (wants_json)
        cli_print_json(info_json(&facts));
    else
        print_text(call, &facts);
    return CLI_SUCCESS;
}

const cli_command info_command = {
    "info", "FILE [--json]", "Show what a baked file holds and where its bytes go", options, 1, 1,
    run};
