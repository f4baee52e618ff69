// marrow's clips beside ACL's: one process, one thread, the same skeleton, frames and tolerance.
#include "tests/bench/ozz_subject.h"
#include "tests/bench/playback.hpp"

#include <acl/compression/compress.h>
#include <acl/compression/track_array.h>
#include <acl/core/ansi_allocator.h>
#include <acl/decompression/decompress.h>
#include <array>
#include <cmath>
#include <cstdio>
#include <marrow/pose.h>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

// ACL bounds its error only at each joint's shell, so this is a check of the adapter, not of ACL.
constexpr double max_gap = 10; // tolerances
constexpr size_t instance_count = 1000;
constexpr size_t round_count = 15;

using point = std::array<double, 3>;
acl::ansi_allocator allocator;
mw_error failure;

void check(mw_status status) {
    if (status != MW_OK)
        throw std::runtime_error(failure.message);
}

point move_point(const mw_matrix &matrix, const float *from) {
    point to;
    for (size_t i = 0; i < 3; i++) {
        const float *row = matrix.rows[i];
        to[i] =
            row[3] + double(row[0]) * from[0] + double(row[1]) * from[1] + double(row[2]) * from[2];
    }
    return to;
}

rtm::qvvf to_acl(const mw_transform &local) {
    return rtm::qvv_set(rtm::quat_normalize(rtm::quat_load(local.rotation)),
                        rtm::vector_load3(local.translation), rtm::vector_load3(local.scale));
}

struct joint_arrays {
    std::vector<rtm::qvvf> rest;
    std::vector<rtm::qvvf> joints;
};

// ACL stores nothing for a part that stays at rest, and asks for it here.
struct local_pose : acl::track_writer, joint_arrays {
    local_pose(const subject &source, uint32_t joint_count) {
        joints.resize(joint_count);
        for (uint32_t joint = 0; joint < joint_count; joint++)
            rest.push_back(to_acl(source.rest[joint]));
    }
    static constexpr acl::default_sub_track_mode get_default_rotation_mode() {
        return acl::default_sub_track_mode::variable;
    }
    rtm::quatf RTM_SIMD_CALL get_variable_default_rotation(uint32_t joint) const {
        return rest[joint].rotation;
    }
    static constexpr acl::default_sub_track_mode get_default_translation_mode() {
        return acl::default_sub_track_mode::variable;
    }
    rtm::vector4f RTM_SIMD_CALL get_variable_default_translation(uint32_t joint) const {
        return rest[joint].translation;
    }
    static constexpr acl::default_sub_track_mode get_default_scale_mode() {
        return acl::default_sub_track_mode::variable;
    }
    rtm::vector4f RTM_SIMD_CALL get_variable_default_scale(uint32_t joint) const {
        return rest[joint].scale;
    }

    void RTM_SIMD_CALL write_rotation(uint32_t joint, rtm::quatf_arg0 value) {
        joints[joint].rotation = value;
    }
    void RTM_SIMD_CALL write_translation(uint32_t joint, rtm::vector4f_arg0 value) {
        joints[joint].translation = value;
    }
    void RTM_SIMD_CALL write_scale(uint32_t joint, rtm::vector4f_arg0 value) {
        joints[joint].scale = value;
    }
};

struct free_clip {
    void operator()(acl::compressed_tracks *clip) const {
        allocator.deallocate(clip, clip->get_size());
    }
};
using acl_clip = std::unique_ptr<acl::compressed_tracks, free_clip>;
using acl_context = acl::decompression_context<acl::default_transform_decompression_settings>;

// How far each joint is from the farthest vertex that it moves, in the joint's own units.
std::vector<float> find_shells(const mw_asset_info &info, const subject &source) {
    std::vector<float> shells(info.joint_count);
    for (uint32_t i = 0; i < info.joint_count; i++)
        shells[i] = float(info.tolerance_meters / info.meters_per_unit / source.rest_scales[i]);
    for (uint32_t i = 0; i < source.vertex_count; i++)
        for (uint32_t k = 0; k < source.vertices[i].influence_count; k++) {
            const subject_binding &binding = source.bindings[source.vertices[i].bindings[k]];
            const point local = move_point(binding.inverse_bind, source.vertices[i].position);
            float &shell = shells[binding.joint];
            shell = std::max(shell, float(std::hypot(local[0], local[1], local[2])));
        }
    return shells;
}

acl_clip compress(const mw_asset *asset, const subject &source, const std::vector<float> &shells,
                  const subject_clip &clip) {
    const mw_asset_info &info = *mw_asset_get_info(asset);
    const float rate = clip.frame_count > 1 ? float(1 / clip.frame_seconds[1]) : 30;
    acl::track_array_qvvf tracks(allocator, info.joint_count);
    for (uint32_t joint = 0; joint < info.joint_count; joint++) {
        const uint32_t parent = mw_asset_get_joint(asset, joint)->parent;
        acl::track_desc_transformf description;
        description.default_value = to_acl(source.rest[joint]);
        description.output_index = joint;
        description.parent_index = parent == MW_NONE ? acl::k_invalid_track_index : parent;
        description.precision = info.tolerance_meters / info.meters_per_unit;
        description.shell_distance = shells[joint];
        auto track = acl::track_qvvf::make_reserve(description, allocator, clip.frame_count, rate);
        for (uint32_t frame = 0; frame < clip.frame_count; frame++)
            track[frame] = to_acl(clip.keys[size_t(frame) * info.joint_count + joint]);
        tracks[joint] = std::move(track);
    }
    acl::qvvf_transform_error_metric metric;
    acl::compression_settings settings = acl::get_default_compression_settings();
    settings.error_metric = &metric;
    acl::output_stats stats;
    acl::compressed_tracks *result = nullptr;
    const acl::error_result error =
        acl::compress_track_list(allocator, tracks, settings, result, stats);
    if (error.any())
        throw std::runtime_error(std::string("ACL failed: ") + error.c_str());
    return acl_clip(result);
}

void decode(acl_context &context, double time_seconds, local_pose &result) {
    context.seek(float(time_seconds), acl::sample_rounding_policy::none);
    context.decompress_tracks(result);
}

void set_locals(mw_pose *pose, const local_pose &from) {
    for (uint32_t joint = 0; joint < from.joints.size(); joint++) {
        mw_transform local;
        rtm::vector_store3(from.joints[joint].translation, local.translation);
        rtm::quat_store(from.joints[joint].rotation, local.rotation);
        rtm::vector_store3(from.joints[joint].scale, local.scale);
        check(mw_pose_set_local(pose, joint, &local, &failure));
    }
}

// The mesh in the local stage of `pose`.
std::vector<point> skin(mw_pose *pose, const subject &source) {
    check(mw_pose_compute(pose, 0, nullptr, &failure));
    const mw_matrix *palette = mw_pose_get_palette(pose);
    std::vector<point> points(source.vertex_count);
    for (uint32_t i = 0; i < source.vertex_count; i++) {
        const subject_vertex &vertex = source.vertices[i];
        for (uint32_t k = 0; k < vertex.influence_count; k++) {
            const point moved = move_point(palette[vertex.bindings[k]], vertex.position);
            for (size_t axis = 0; axis < 3; axis++)
                points[i][axis] += vertex.weights[k] * moved[axis];
        }
    }
    return points;
}

void note_gap(const std::vector<point> &a, const std::vector<point> &b, double &largest) {
    for (size_t i = 0; i < a.size(); i++)
        largest =
            std::max(largest, std::hypot(a[i][0] - b[i][0], a[i][1] - b[i][1], a[i][2] - b[i][2]));
}

// Each library's largest distance from the source's keys, at any vertex on any frame of a clip.
void measure(mw_pose *pose, const subject &source, uint32_t clip, const acl_clip &rival,
             double gaps[2]) {
    const uint32_t joint_count = rival->get_num_tracks();
    const subject_clip &keys = source.clips[clip];
    acl_context context;
    context.initialize(*rival);
    local_pose locals(source, joint_count);
    for (uint32_t frame = 0; frame < keys.frame_count; frame++) {
        for (uint32_t joint = 0; joint < joint_count; joint++)
            locals.joints[joint] = to_acl(keys.keys[size_t(frame) * joint_count + joint]);
        set_locals(pose, locals);
        const std::vector<point> expected = skin(pose, source);
        check(mw_pose_sample(pose, clip, keys.frame_seconds[frame], &failure));
        note_gap(skin(pose, source), expected, gaps[0]);
        decode(context, frame / double(rival->get_sample_rate()), locals);
        set_locals(pose, locals);
        note_gap(skin(pose, source), expected, gaps[1]);
    }
}

void compare_decoding(mw_pose *pose, const subject &source, uint32_t clip, const mw_clip_info &info,
                      const acl_clip &rival) {
    const playback instances(instance_count, info.duration_seconds);
    std::vector<acl_context> contexts(instance_count);
    for (acl_context &context : contexts)
        context.initialize(*rival);
    local_pose locals(source, rival->get_num_tracks());
    size_t frames[2] = {};
    const auto ours = [&](size_t, double t) { check(mw_pose_sample(pose, clip, t, &failure)); };
    const auto theirs = [&](size_t i, double t) { decode(contexts[i], t, locals); };
    const auto times =
        alternate({instances.playing(frames[0], 4, ours), instances.playing(frames[1], 4, theirs)},
                  round_count);
    std::printf("%-24s %9.3f %9.3f %9.2fx  %s\n", "decoding a pose, us",
                median(times[0]) * 1e6 / instance_count, median(times[1]) * 1e6 / instance_count,
                median_ratio(times[1], times[0]), info.name);
}

void compare(const mw_asset *asset, const subject &source) {
    const mw_asset_info &info = *mw_asset_get_info(asset);
    std::vector<char> memory(mw_pose_size_bytes(asset));
    mw_pose *pose;
    check(mw_pose_init(asset, memory.data(), memory.size(), &pose, &failure));
    const std::vector<float> shells = find_shells(info, source);
    std::vector<acl_clip> clips;
    size_t rival_bytes = 0;
    uint32_t longest = 0;
    double gaps[2] = {};
    for (uint32_t i = 0; i < info.clip_count; i++) {
        clips.push_back(compress(asset, source, shells, source.clips[i]));
        rival_bytes += clips[i]->get_size();
        measure(pose, source, i, clips[i], gaps);
        if (source.clips[i].frame_count > source.clips[longest].frame_count)
            longest = i;
    }
    if (clips.empty() || source.clips[longest].frame_count < 2)
        throw std::runtime_error("the file needs a clip of more than one frame");
    const double to_mm = info.meters_per_unit * 1e3;
    std::printf("%-24s %9s %9s %10s\n", "", "marrow", "ACL", "ACL/marrow");
    std::printf("%-24s %9.3f %9.3f\n", "worst vertex, mm", gaps[0] * to_mm, gaps[1] * to_mm);
    if (!(std::max(gaps[0], gaps[1]) * info.meters_per_unit <= max_gap * info.tolerance_meters))
        throw std::runtime_error("one is far from the sources; bake them with no recipe");
    std::printf("%-24s %9zu %9zu %9.2fx\n", "bytes of all clips", source.clip_bytes, rival_bytes,
                double(rival_bytes) / double(source.clip_bytes));
    compare_decoding(pose, source, longest, *mw_asset_get_clip(asset, longest), clips[longest]);
}

} // namespace

int main(int count, char **words) try {
    if (count < 3) {
        std::fprintf(stderr, "usage: bench_acl BAKED MODEL [CLIP_FILE...]\n");
        return 2;
    }
    mw_asset *asset = nullptr;
    check(mw_asset_open_file(words[1], nullptr, &asset, &failure));
    const std::unique_ptr<mw_asset, decltype(&mw_asset_close)> opened(asset, mw_asset_close);
    if (!mw_asset_get_lod(asset, 0))
        throw std::runtime_error("the file needs a mesh");
    subject source;
    const bool is_loaded = subject_load(asset, words + 2, uint32_t(count - 2), &source);
    const std::unique_ptr<subject, decltype(&subject_free)> loaded(&source, subject_free);
    if (!is_loaded)
        throw std::runtime_error("the sources could not be used");
    compare(asset, source);
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "bench_acl: %s\n", error.what());
    return 1;
}
