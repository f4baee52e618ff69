/* Takes the place of draco.c in a build without libdraco. */
#include "tools/import/gltf/primitive.h"

bool gltf_unpack_draco(gltf_document *document, const json_t *packing, gltf_primitive *part) {
    (void)packing;
    (void)part;
    return report_fail(document->log,
                       "is packed with Draco, and this marrow was built without libdraco; export "
                       "it without Draco, or build marrow with -Ddraco=enabled");
}
