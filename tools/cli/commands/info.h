/* What `marrow info` prints, as text or as JSON. */
#ifndef TOOLS_CLI_COMMANDS_INFO_H
#define TOOLS_CLI_COMMANDS_INFO_H

#include "format/validate.h"
#include "tools/cli/common/cli.h"

/* One kind of section, over all LODs. */
typedef struct info_share {
    const char *name;
    const char *tag; /* four letters with no NUL; NULL for what is in no section */
    uint64_t stored_bytes;
    uint64_t unpacked_bytes;
} info_share;

typedef struct info_facts {
    const mw_asset *asset;
    const mwf_contents *contents;
    mw_lod_info full; /* LOD 0; zero in a clip library */
    const uint64_t *clip_bytes;
    mwf_span options;                      /* as JSON text */
    info_share shares[MWF_KIND_COUNT + 1]; /* the last is everything else */
} info_facts;

void info_print_materials(const mw_asset *asset, arena *memory);
json_t *info_materials_json(const mw_asset *asset);

json_t *info_json(const info_facts *facts);

#endif
