/* Materials, their textures and their samplers. Only those that are drawn are added. */
#ifndef TOOLS_EXPORT_MATERIALS_H
#define TOOLS_EXPORT_MATERIALS_H

#include "tools/export/exporter.h"

typedef struct material_table material_table;

material_table *material_table_create(exporter *work);

/* Adds one of the asset's materials, once, and gives its index in the file. */
uint32_t material_table_add(material_table *materials, uint32_t material);

#endif
