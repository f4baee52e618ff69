// A build of the shared library, loaded so that another can run beside it in one process.
#ifndef TESTS_BENCH_LIBRARY_HPP
#define TESTS_BENCH_LIBRARY_HPP

#include <dlfcn.h>
#include <marrow/crowd.h>
#include <stdexcept>

inline mw_error failure;

inline void check(mw_status status) {
    if (status != MW_OK)
        throw std::runtime_error(failure.message);
}

inline void *require_loaded(void *found) {
    if (!found)
        throw std::runtime_error(dlerror());
    return found;
}

// All of these are in release 1.0.0.
struct library {
    const char *path;
    void *handle = require_loaded(dlopen(path, RTLD_NOW | RTLD_LOCAL)); // stays loaded
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FUNCTION(name)                                                                             \
    decltype(&mw_##name) name =                                                                    \
        reinterpret_cast<decltype(&mw_##name)>(require_loaded(dlsym(handle, "mw_" #name)))
    // NOLINTEND(bugprone-macro-parentheses)
    FUNCTION(isa_name);
    FUNCTION(asset_open_file);
    FUNCTION(asset_close);
    FUNCTION(asset_get_info);
    FUNCTION(asset_get_clip);
    FUNCTION(asset_get_lod);
    FUNCTION(pose_size_bytes);
    FUNCTION(pose_init);
    FUNCTION(pose_sample);
    FUNCTION(pose_compute);
    FUNCTION(pose_compute_bounds);
    FUNCTION(skin_options_set_layout);
    FUNCTION(skin);
    FUNCTION(animator_play_blend);
    FUNCTION(pool_create);
    FUNCTION(pool_destroy);
    FUNCTION(detail_choose);
    FUNCTION(crowd_create);
    FUNCTION(crowd_destroy);
    FUNCTION(crowd_add);
    FUNCTION(crowd_get_animator);
    FUNCTION(crowd_set_visible);
    FUNCTION(crowd_set_detail);
    FUNCTION(crowd_refresh);
    FUNCTION(crowd_update);
    FUNCTION(crowd_finish);
    FUNCTION(crowd_get_result);
    FUNCTION(crowd_read_statistics);
#undef FUNCTION
};

// Zeroes, but for the size.
template <typename Options> Options sized() {
    Options options = {};
    options.struct_size = sizeof options;
    return options;
}

#endif
