/* Images for the maps that glTF packs or encodes in its own way. Each function gives the asset's
 * image as it is where that already fits, and an index of MW_NONE where there is none to use. */
#ifndef TOOLS_EXPORT_MAPS_H
#define TOOLS_EXPORT_MAPS_H

#include "tools/export/images.h"

typedef struct packed_map {
    image_entry image;
    mw_map placed_as; /* whose UV set, wrapping and transform it has */
    bool holds_metalness;
    bool holds_factor; /* of roughness or of the normal, so glTF's is 1 */
} packed_map;

typedef struct map_source {
    exporter *work;
    image_table *images;
    const mw_material_info *material;
} map_source;

packed_map maps_plain(const map_source *from, mw_map map);
/* The opacity map goes in alpha. */
packed_map maps_base_color(const map_source *from);
/* Roughness goes in green, and metalness in blue. Glossiness becomes roughness. */
packed_map maps_metal_roughness(const map_source *from);
/* Heights become normals. */
packed_map maps_normal(const map_source *from);

#endif
