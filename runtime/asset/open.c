#include "runtime/asset/asset.h"
#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/options.h"

#include <inttypes.h>
#include <string.h>

#define DEFAULT_MAX_MEMORY_BYTES (UINT64_C(1) << 30)

static void release_storage(mw_asset_storage *storage) {
    if (storage->mapped.bytes)
        mw_file_unmap(storage->mapped);
    mw_release(&storage->allocator, (void *)storage->copied.bytes, storage->copied.size_bytes);
    mw_release(&storage->allocator, (void *)storage->unpacked.bytes, storage->unpacked.size_bytes);
}

static mw_status begin_open(const mw_asset_options *given, mw_asset_options *options,
                            const mw_kernels **kernels, mw_asset_storage *storage, mw_asset **asset,
                            mw_error *error) {
    if (!asset)
        return mw_fail(error, MW_ERROR_ARGUMENT, "there is nowhere to put the asset");
    *asset = NULL;
    mw_status status = mw_options_read(options, sizeof *options, given, "mw_asset_options", error);
    if (status != MW_OK)
        return status;
    if (options->flags & ~(uint32_t)(MW_OPEN_VERIFY_CHECKSUM | MW_OPEN_COPY) || options->reserved)
        return mw_fail(error, MW_ERROR_ARGUMENT, "mw_asset_options sets an unknown flag");
    status = mw_kernels_choose((mw_isa)options->isa, kernels, error);
    if (status != MW_OK)
        return status;
    if (options->max_memory_bytes == 0)
        options->max_memory_bytes = DEFAULT_MAX_MEMORY_BYTES;
    return mw_allocator_choose(options->allocator, &storage->allocator, error);
}

/* Takes over `storage`, whether it succeeds or not. */
static mw_status finish_open(mw_file_bytes file, const mw_asset_options *options,
                             const mw_kernels *kernels, mw_asset_storage *storage,
                             mw_asset **result, mw_error *error) {
    mwf_contents contents;
    mw_status status =
        mw_contents_load(file, options, &storage->allocator, &contents, &storage->unpacked, error);
    mw_asset *asset =
        status == MW_OK ? mw_asset_describe(&contents, &storage->allocator, error) : NULL;
    if (!asset) {
        release_storage(storage);
        return status == MW_OK ? MW_ERROR_MEMORY : status;
    }
    asset->storage = *storage;
    asset->kernels = kernels;
    asset->info.isa = kernels->isa;
    asset->info.file_bytes = contents.file_bytes;
    asset->info.flags |= storage->unpacked.bytes ? MW_ASSET_COMPRESSED : 0;
    *result = asset;
    return MW_OK;
}

mw_status mw_asset_open_file(const char *path, const mw_asset_options *options, mw_asset **asset,
                             mw_error *error) {
    mw_asset_options chosen;
    const mw_kernels *kernels;
    mw_asset_storage storage = {0};
    mw_status status = begin_open(options, &chosen, &kernels, &storage, asset, error);
    if (status != MW_OK)
        return status;
    if (!path)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the path is NULL");
    bool copies = chosen.flags & MW_OPEN_COPY;
    mw_file_bytes *file = copies ? &storage.copied : &storage.mapped;
    status = copies ? mw_file_read(path, &storage.allocator, chosen.max_memory_bytes, file, error)
                    : mw_file_map(path, file, error);
    if (status != MW_OK)
        return status;
    mw_error cause = {0};
    status = finish_open(*file, &chosen, kernels, &storage, asset, &cause);
    if (status == MW_OK)
        return MW_OK;
    /* A long path must not push the cause out of the message. */
    size_t room = sizeof cause.message - 8 - strlen(cause.message);
    const char *tail = path;
    while (*tail && (strlen(tail) > room || (*tail & 0xC0) == 0x80))
        tail++;
    return mw_fail(error, status, "%s%s: %s", tail == path ? "" : "...", tail, cause.message);
}

mw_status mw_asset_open_memory(const void *bytes, size_t size_bytes,
                               const mw_asset_options *options, mw_asset **asset, mw_error *error) {
    mw_asset_options chosen;
    const mw_kernels *kernels;
    mw_asset_storage storage = {0};
    mw_status status = begin_open(options, &chosen, &kernels, &storage, asset, error);
    if (status != MW_OK)
        return status;
    if (!bytes && size_bytes)
        return mw_fail(error, MW_ERROR_ARGUMENT, "the bytes are NULL");
    if (chosen.flags & MW_OPEN_COPY && size_bytes) {
        if (size_bytes > chosen.max_memory_bytes)
            return mw_fail(error, MW_ERROR_LIMIT,
                           "a copy would take %zu bytes, and max_memory_bytes is %" PRIu64,
                           size_bytes, chosen.max_memory_bytes);
        void *copy = mw_allocate(&storage.allocator, size_bytes, error);
        if (!copy)
            return MW_ERROR_MEMORY;
        bytes = memcpy(copy, bytes, size_bytes);
        storage.copied = (mw_file_bytes){bytes, size_bytes};
    } else if (size_bytes && (uintptr_t)bytes % MWF_ALIGNMENT) {
        return mw_fail(error, MW_ERROR_ARGUMENT,
                       "the bytes are not 64-byte aligned; align them or pass MW_OPEN_COPY");
    }
    return finish_open((mw_file_bytes){bytes, size_bytes}, &chosen, kernels, &storage, asset,
                       error);
}

void mw_asset_close(mw_asset *asset) {
    if (!asset)
        return;
    mw_asset_storage storage = asset->storage;
    mw_release(&storage.allocator, asset, asset->size_bytes);
    release_storage(&storage);
}
