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
    mw_lod_info full; /* LOD 0; zero in a clip library */
    const uint64_t *clip_bytes;
    mwf_span options;                      /* as JSON text */
    info_share shares[MWF_KIND_COUNT + 1]; /* the last is everything else */
} info_facts;

extern const char *const info_alpha_names[3]; /* by mw_alpha_mode */
extern const char *const info_map_names[MWF_MAP_COUNT];

json_t *info_json(const info_facts *facts);

#endif
