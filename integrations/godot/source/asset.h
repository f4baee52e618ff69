/* MarrowAsset: a baked file as a resource. */
#ifndef MARROW_GODOT_ASSET_H
#define MARROW_GODOT_ASSET_H

#include "bind.h"

#include <marrow/asset.h>

#include <stdatomic.h>

/* An open file. Nodes hold it too, so it outlives a resource that is freed or given new data. */
typedef struct open_asset {
    atomic_uint holder_count;
    mw_asset *asset;
} open_asset;

extern const gd_class asset_class;

void asset_register(void);

/* The file of a MarrowAsset argument; NULL if that is null or empty. */
open_asset *asset_at(const gd_call *call, int index);
/* Both ignore NULL. */
open_asset *asset_hold(open_asset *file);
void asset_release(open_asset *file);

typedef uint32_t asset_find_function(const mw_asset *asset, const char *name);

/* The index of what a String names. Otherwise it logs that there is no such `kind` of thing, and
 * gives MW_NONE. */
uint32_t asset_find(const gd_call *call, const mw_asset *asset, asset_find_function *find,
                    const char *kind, const void *name);

/* In asset_meshes.c and asset_materials.c. Their subject is the mw_asset. */
extern const gd_method asset_mesh_methods[];
extern const gd_method asset_material_methods[];

#endif
