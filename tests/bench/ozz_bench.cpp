// marrow beside ozz-animation 0.16: one process, one thread, the same character, times and output.
#include "tests/bench/ozz_character.hpp"
#include "tests/bench/playback.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <marrow/skin.h>
#include <memory>
#include <stdexcept>
#include <string>
#include <unistd.h>

namespace {

constexpr const char *usage = "usage: bench_ozz BAKED MODEL [CLIP_FILE...] [--clip NAME] "
                              "[--rounds N] [--stores auto|cached|streaming]";
// ozz keeps translations in half floats and rotations in 15 bits, which sets how close it can be.
constexpr double max_position_gap = 2e-3; // of the rest pose's diagonal
constexpr double max_normal_gap = 0.02;

struct request {
    std::vector<const char *> paths; // the baked file, then its sources
    const char *clip_name = nullptr;
    size_t round_count = 15;
    std::string stores = "auto";
};

using asset_handle = std::unique_ptr<mw_asset, decltype(&mw_asset_close)>;
mw_error failure;

void check(mw_status status) {
    if (status != MW_OK)
        throw std::runtime_error(failure.message);
}

asset_handle open_asset(const char *path, uint32_t flags) {
    mw_asset_options options = {};
    options.struct_size = sizeof options;
    options.flags = flags;
    mw_asset *asset = nullptr;
    check(mw_asset_open_file(path, &options, &asset, &failure));
    return {asset, mw_asset_close};
}

// Instances of one clip, each at its own time, that either library can pose and skin.
class crowd : public playback {
  public:
    crowd(const mw_asset *asset, ozz_character &rival, uint32_t clip, size_t count,
          const std::string &stores)
        : playback(count, mw_asset_get_clip(asset, clip)->duration_seconds), rival_(rival),
          clip_(clip), vertex_count_(mw_asset_get_lod(asset, 0)->vertex_count),
          pose_memory_(count * mw_pose_size_bytes(asset)), poses_(count), contexts_(count),
          palettes_(count, ozz_character::palette(mw_asset_get_info(asset)->palette_count)),
          output_(output_bytes() / sizeof(cache_line)),
          is_streaming_(stores == "auto" ? output_bytes() > cached_bytes : stores == "streaming") {
        const size_t pose_bytes = mw_pose_size_bytes(asset);
        for (size_t i = 0; i < count; i++) {
            check(mw_pose_init(asset, &pose_memory_[i * pose_bytes], pose_bytes, &poses_[i],
                               &failure));
            contexts_[i].Resize(int(mw_asset_get_info(asset)->joint_count));
            pose_marrow(i, time_of(i, 0));
            pose_ozz(i, i, time_of(i, 0));
        }
    }

    // Each poses into the memory of instance `slot`.
    void pose_marrow(size_t slot, double time_seconds) {
        check(mw_pose_sample(poses_[slot], clip_, time_seconds, &failure));
        check(mw_pose_compute(poses_[slot], 0, nullptr, &failure));
    }
    void pose_ozz(size_t instance, size_t slot, double time_seconds) {
        rival_.pose(clip_, time_seconds, contexts_[instance], palettes_[slot]);
    }

    void bound_marrow(size_t slot) {
        mw_bounds bounds;
        check(mw_pose_compute_bounds(poses_[slot], &bounds, &failure));
    }

    void skin_marrow(size_t instance, size_t slot, uint32_t flags = MW_SKIN_RAW_NORMALS) {
        mw_skin_options options = {};
        options.struct_size = sizeof options;
        options.flags = flags | (is_streaming_ ? MW_SKIN_STREAMING : 0);
        check(mw_skin_options_set_layout(&options, MW_LAYOUT_POSITION_NORMAL, vertices(instance),
                                         vertex_count_ * sizeof(output_vertex), 0, &failure));
        check(mw_skin(poses_[slot], &options, &failure));
    }
    void skin_ozz(size_t instance, size_t slot) {
        rival_.skin(palettes_[slot], vertices(instance));
    }

    output_vertex *vertices(size_t instance) {
        return reinterpret_cast<output_vertex *>(output_.data()) + instance * vertex_count_;
    }
    size_t output_bytes() const {
        return count() * vertex_count_ * sizeof(output_vertex);
    }
    bool is_streaming() const {
        return is_streaming_;
    }

  private:
    ozz_character &rival_;
    uint32_t clip_;
    size_t vertex_count_;
    std::vector<char> pose_memory_;
    std::vector<mw_pose *> poses_;
    std::vector<ozz_character::context> contexts_;
    std::vector<ozz_character::palette> palettes_;
    std::vector<cache_line> output_;
    bool is_streaming_;
};

double distance(const float a[3], const float b[3], double b_scale = 1) {
    return std::hypot(a[0] - b[0] * b_scale, a[1] - b[1] * b_scale, a[2] - b[2] * b_scale);
}

double length(const float a[3]) {
    return std::hypot(a[0], a[1], a[2]);
}

// Compares every vertex on every frame of the clip, and throws if the two disagree.
void check_agreement(const mw_asset *asset, ozz_character &rival, const subject &source,
                     uint32_t clip, const char *stores) {
    const mw_asset_info &info = *mw_asset_get_info(asset);
    crowd pair(asset, rival, clip, 2, stores);
    double position_gap = 0;
    double normal_gap = 0;
    const auto widen = [](double &gap, double value) {
        gap = std::isnan(value) ? HUGE_VAL : std::max(gap, value);
    };
    for (uint32_t frame = 0; frame < source.clips[clip].frame_count; frame++) {
        pair.pose_marrow(0, source.clips[clip].frame_seconds[frame]);
        pair.skin_marrow(0, 0);
        pair.pose_ozz(1, 1, source.clips[clip].frame_seconds[frame]);
        pair.skin_ozz(1, 1);
        for (size_t i = 0; i < source.vertex_count; i++) {
            const output_vertex &ours = pair.vertices(0)[rival.baked_indices()[i]];
            const output_vertex &theirs = pair.vertices(1)[i];
            widen(position_gap, distance(ours.position, theirs.position));
            const double scale = info.flags & MW_ASSET_NEEDS_EXACT_NORMALS
                                     ? length(ours.normal) / length(theirs.normal)
                                     : 1;
            widen(normal_gap, distance(ours.normal, theirs.normal, scale) / length(ours.normal));
        }
    }
    if (position_gap > max_position_gap * distance(info.rest_bounds.min, info.rest_bounds.max) ||
        normal_gap > max_normal_gap)
        throw std::runtime_error("the outputs differ by " + std::to_string(position_gap) +
                                 " in positions and " + std::to_string(normal_gap) +
                                 " in normals; ozz has no morphs, dual quaternions or root motion");
    std::printf("%s stores: outputs agree within %.3f mm, and %.4f in normals\n", stores,
                position_gap * info.meters_per_unit * 1e3, normal_gap);
}

void print_row(const std::string &name, const timings &ours, const timings &theirs, double scale,
               const char *unit) {
    std::printf("%-28s %9.3f %9.3f %-10s %6.2fx", name.c_str(), median(ours) * scale,
                median(theirs) * scale, unit, median_ratio(theirs, ours));
}

void compare_crowd(crowd &all, size_t joint_count, size_t vertex_count, size_t round_count) {
    const std::string name = std::to_string(all.count()) + " instances: ";
    const double per_instance = 1e9 / double(all.count());
    size_t our_frame = 0;
    size_t their_frame = 0;
    size_t default_frame = 0;
    // Skinning comes first, while each instance still holds a pose of its own.
    std::vector<contender> skinners = fills(all.vertices(0), all.output_bytes());
    skinners.insert(skinners.begin(),
                    {all.playing(our_frame, 1, [&](size_t i, double) { all.skin_marrow(i, i); }),
                     all.playing(their_frame, 1, [&](size_t i, double) { all.skin_ozz(i, i); })});
    const auto skin = alternate(skinners, round_count);
    const auto frame = alternate({all.playing(our_frame, 1,
                                              [&](size_t i, double time) {
                                                  all.pose_marrow(0, time);
                                                  all.skin_marrow(i, 0);
                                              }),
                                  all.playing(their_frame, 1,
                                              [&](size_t i, double time) {
                                                  all.pose_ozz(i, 0, time);
                                                  all.skin_ozz(i, 0);
                                              }),
                                  all.playing(default_frame, 1,
                                              [&](size_t i, double time) {
                                                  all.pose_marrow(0, time);
                                                  all.bound_marrow(0);
                                                  all.skin_marrow(i, 0, 0);
                                              })},
                                 round_count);
    const auto pose = alternate(
        {all.playing(our_frame, 4, [&](size_t, double time) { all.pose_marrow(0, time); }),
         all.playing(their_frame, 4, [&](size_t i, double time) { all.pose_ozz(i, 0, time); })},
        round_count);
    const timings &fill = fastest(skin, 2);
    print_row(name + "frame", frame[0], frame[1], 1e3, "ms");
    std::printf("  %s stores, %.0f MB\n", all.is_streaming() ? "streaming" : "cached",
                double(all.output_bytes()) / 1e6);
    print_row(name + "default", frame[2], frame[1], 1e3, "ms");
    std::printf("  marrow alone makes unit normals and bounds\n");
    print_row(name + "pose", pose[0], pose[1], per_instance / double(joint_count), "ns/joint");
    std::printf("\n");
    print_row(name + "skin", skin[0], skin[1], per_instance / double(vertex_count), "ns/vertex");
    std::printf("  %.2f of the best plain write (%.3f)\n", median_ratio(skin[0], fill),
                median(fill) * per_instance / double(vertex_count));
}

// Both files are in the page cache, and neither library's closing is timed.
void compare_opening(const char *path, const ozz_character &rival, size_t round_count) {
    std::string archive_path = std::filesystem::temp_directory_path() / "bench_ozz_XXXXXX";
    const int descriptor = mkstemp(archive_path.data());
    if (descriptor < 0)
        throw std::runtime_error("cannot create " + archive_path + "; set TMPDIR");
    close(descriptor);
    rival.save(archive_path.c_str());
    const auto opening = [path](uint32_t flags) {
        return [=] {
            asset_handle asset(nullptr, mw_asset_close);
            return thread_seconds([&] { asset = open_asset(path, flags); });
        };
    };
    const auto loading = [&] {
        ozz_character::archive loaded;
        return thread_seconds([&] { rival.load(archive_path.c_str(), loaded); });
    };
    const auto open =
        alternate({loading, opening(0), opening(MW_OPEN_VERIFY_CHECKSUM)}, round_count * 5);
    print_row("open, mapped and checked", open[1], open[0], 1e6, "us");
    std::printf("  %ju bytes, mesh included; ozz %ju\n", std::filesystem::file_size(path),
                std::filesystem::file_size(archive_path));
    print_row("open, and verify checksum", open[2], open[0], 1e6, "us");
    std::printf("\n");
    std::filesystem::remove(archive_path);
}

// The clip of that name, or else the longest.
uint32_t choose_clip(const mw_asset *asset, const char *name) {
    uint32_t chosen = name ? mw_asset_find_clip(asset, name) : 0;
    for (uint32_t i = 0; !name && i < mw_asset_get_info(asset)->clip_count; i++)
        if (mw_asset_get_clip(asset, i)->duration_seconds >
            mw_asset_get_clip(asset, chosen)->duration_seconds)
            chosen = i;
    const mw_clip_info *clip = mw_asset_get_clip(asset, chosen);
    if (!clip || clip->duration_seconds <= 0 || !mw_asset_get_lod(asset, 0))
        throw std::runtime_error("the file needs a mesh and that clip, longer than one frame; "
                                 "`marrow info` lists what it has");
    return chosen;
}

void compare(const request &asked) {
    const asset_handle asset = open_asset(asked.paths[0], 0);
    const mw_asset_info &info = *mw_asset_get_info(asset.get());
    const uint32_t clip = choose_clip(asset.get(), asked.clip_name);
    subject source;
    const bool is_loaded =
        subject_load(asset.get(), &asked.paths[1], uint32_t(asked.paths.size() - 1), &source);
    const std::unique_ptr<subject, decltype(&subject_free)> owner(&source, subject_free);
    if (!is_loaded)
        throw std::runtime_error("the sources could not be used");
    ozz_character rival(asset.get(), source);
    std::printf("%s on %s: %u joints, %u matrices, %u vertices (%u padded), tolerance %.3f mm\n",
                mw_asset_get_clip(asset.get(), clip)->name, mw_isa_name(mw_isa(info.isa)),
                info.joint_count, info.palette_count, source.vertex_count,
                mw_asset_get_lod(asset.get(), 0)->vertex_count, info.tolerance_meters * 1e3);
    if (info.flags & MW_ASSET_NEEDS_EXACT_NORMALS)
        std::printf("uneven scale: marrow corrects and renormalises normals, and ozz does not\n");
    check_agreement(asset.get(), rival, source, clip, "cached");
    check_agreement(asset.get(), rival, source, clip, "streaming");
    std::printf("%-28s %9s %9s %18s\n", "medians", "marrow", "ozz", "ozz/marrow");
    for (const size_t count : {101U, 1000U}) {
        crowd all(asset.get(), rival, clip, count, asked.stores);
        compare_crowd(all, info.joint_count, source.vertex_count, asked.round_count);
    }
    compare_opening(asked.paths[0], rival, asked.round_count);
}

bool parse(int count, char **words, request &asked) {
    for (int i = 1; i < count; i++) {
        const std::string word = words[i];
        const bool has_value = i + 1 < count;
        if (word == "--clip" && has_value)
            asked.clip_name = words[++i];
        else if (word == "--rounds" && has_value)
            asked.round_count = size_t(std::max(std::atoi(words[++i]), 0));
        else if (word == "--stores" && has_value)
            asked.stores = words[++i];
        else if (word[0] != '-')
            asked.paths.push_back(words[i]);
        else
            return false;
    }
    return asked.paths.size() >= 2 && asked.round_count > 0 &&
           (asked.stores == "auto" || asked.stores == "cached" || asked.stores == "streaming");
}

} // namespace

int main(int count, char **words) try {
    request asked;
    if (!parse(count, words, asked)) {
        std::fprintf(stderr, "%s\n", usage);
        return 2;
    }
    compare(asked);
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "bench_ozz: %s\n", error.what());
    return 1;
}
