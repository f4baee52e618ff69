#include "tests/bench/field.hpp"

#include <algorithm>
#include <cmath>

namespace {

constexpr double turn_radians = 6.283185307179586;
constexpr double step_seconds = 1.0 / 60;
constexpr double spacing_meters = 1.5;
constexpr float orbit_meters = 20;
constexpr float body_radius_meters = 1;
constexpr float view_width_pixels = 1920;
constexpr float focal_pixels = 935.3F; // 1080 pixels span 60 degrees
constexpr size_t nearest_count = 100;
constexpr float near_meters = 25; // far more than `nearest_count` are within this
constexpr uint32_t max_interval = 6;

// A repeatable number in [0, 1).
double next_random(uint64_t &seed) {
    seed ^= seed << 13;
    seed ^= seed >> 7;
    seed ^= seed << 17;
    return double(seed >> 11) * 0x1p-53;
}

// Any that moves.
uint32_t choose_clip(const library &mw, const mw_asset *asset, uint64_t &seed) {
    const uint32_t count = mw.asset_get_info(asset)->clip_count;
    const auto first = uint32_t(next_random(seed) * count);
    for (uint32_t i = 0; i < count; i++)
        if (mw.asset_get_clip(asset, (first + i) % count)->duration_seconds > 0.1)
            return (first + i) % count;
    throw std::runtime_error("each file needs a clip; `marrow info` lists what it has");
}

} // namespace

field::field(const cast &who, const field_plan &plan)
    : who_(who), plan_(plan), is_in_view_(plan.count, 1), was_in_view_(plan.count) {
    std::vector<const mw_asset *> assets(who.assets.size());
    std::transform(who.assets.begin(), who.assets.end(), assets.begin(),
                   [](const auto &asset) { return asset.get(); });
    auto options = sized<mw_crowd_options>();
    options.capacity = plan.count;
    options.assets = assets.data();
    options.asset_count = uint32_t(assets.size());
    options.pool = who.pool.get();
    // Release 1.0.0 allocates its whole arena, which by default is more than a machine will give.
    options.arena_bytes = uint64_t(2) << 30;
    mw_crowd *crowd = nullptr;
    check(who.mw.crowd_create(&options, &crowd, &failure));
    crowd_.reset(crowd, who.mw.crowd_destroy);
    uint64_t seed = 0x9E3779B97F4A7C15U;
    for (uint32_t i = 0; i < plan.count; i++)
        add_person(i, seed);
}

void field::add_person(uint32_t index, uint64_t &seed) {
    const library &mw = who_.mw;
    const auto side = uint32_t(std::ceil(std::sqrt(plan_.count)));
    const uint32_t row = index / side;
    xs_.push_back(float((index % side + next_random(seed) - side / 2.0) * spacing_meters));
    zs_.push_back(float((row + next_random(seed) - side / 2.0) * spacing_meters));

    person one = {};
    one.asset = who_.assets[size_t(next_random(seed) * double(who_.assets.size()))].get();
    auto play = sized<mw_play_options>();
    play.clip = choose_clip(mw, one.asset, seed);
    play.wrap = MW_WRAP_LOOP;
    play.time_seconds =
        next_random(seed) * mw.asset_get_clip(one.asset, play.clip)->duration_seconds;
    auto options = sized<mw_instance_options>();
    options.flags = MW_INSTANCE_SHOW_AT_ONCE | plan_.instance_flags;
    options.asset = one.asset;
    options.play = &play;
    options.lifetime_frames = max_interval;
    check(mw.crowd_add(crowd_.get(), &options, &one.instance, &failure));
    people_.push_back(one);
    if (index % 3)
        return;
    const auto weight = float(0.1 + 0.8 * next_random(seed));
    const mw_clip_weight clips[] = {{play.clip, weight},
                                    {choose_clip(mw, one.asset, seed), 1 - weight}};
    check(mw.animator_play_blend(mw.crowd_get_animator(crowd_.get(), one.instance), &play, clips, 2,
                                 &failure));
}

// The field is flat, so only the sides and the distance cull.
void field::cull(uint32_t frame) {
    const double angle = turn_radians * frame / lap_frames;
    const auto forward_x = float(-std::cos(angle));
    const auto forward_z = float(-std::sin(angle));
    const float slope = view_width_pixels / 2 / focal_pixels;
    const float margin = body_radius_meters * std::sqrt(1 + slope * slope);
    const float limit_squared = plan_.view_meters * plan_.view_meters;
    const auto depth_of = [=](float x, float z) {
        return x * forward_x + z * forward_z + orbit_meters;
    };
    const auto side_of = [=](float x, float z) { return x * forward_z - z * forward_x; };
    is_in_view_.swap(was_in_view_);
    const float *xs = xs_.data();
    const float *zs = zs_.data();
    uint8_t *now = is_in_view_.data();
    const uint8_t *before = was_in_view_.data();
    const uint32_t count = plan_.count;
    for (uint32_t i = 0; i < count; i++) {
        const float depth = depth_of(xs[i], zs[i]);
        const float side = side_of(xs[i], zs[i]);
        now[i] = (std::fabs(side) < depth * slope + margin) &
                 (depth * depth + side * side < limit_squared);
    }
    in_view_.clear();
    for (uint32_t i = 0; i < count; i++) {
        if (!(now[i] | before[i]))
            continue;
        if (now[i] != before[i])
            check(who_.mw.crowd_set_visible(crowd_.get(), people_[i].instance, now[i], &failure));
        const float depth = depth_of(xs[i], zs[i]);
        const float side = side_of(xs[i], zs[i]);
        if (now[i])
            in_view_.push_back({i, std::sqrt(depth * depth + side * side)});
    }
    if (in_view_.size() < plan_.least_in_view)
        throw std::runtime_error("too few characters are in view");
}

// The distance of the last of the nearest.
float field::find_nearest_limit() {
    near_distances_.clear();
    for (const sighting &seen : in_view_)
        if (seen.distance < near_meters)
            near_distances_.push_back(seen.distance);
    if (near_distances_.size() < nearest_count)
        return near_meters;
    const auto last = near_distances_.begin() + nearest_count - 1;
    std::nth_element(near_distances_.begin(), last, near_distances_.end());
    return *last;
}

void field::direct(const sighting &seen, float nearest_limit) {
    static const auto policy = [] {
        auto chosen = sized<mw_detail_policy>();
        chosen.max_interval = max_interval;
        chosen.share_below_pixels = 200;
        return chosen;
    }();
    const library &mw = who_.mw;
    person &one = people_[seen.index];
    const bool was_nearest = one.is_nearest && was_in_view_[seen.index];
    one.is_nearest = seen.distance <= nearest_limit;
    check(
        mw.detail_choose(one.asset, &policy, focal_pixels / seen.distance, &one.detail, &failure));
    mw_detail detail = {};
    if (!one.is_nearest) {
        detail.lod = plan_.uses_lods ? one.detail.lod : 0;
        detail.interval = plan_.uses_intervals ? one.detail.interval : 1;
        detail.is_shared = plan_.shares ? one.detail.is_shared : 0;
    }
    check(mw.crowd_set_detail(crowd_.get(), one.instance, &detail, &failure));
    if (one.is_nearest && !was_nearest)
        check(mw.crowd_refresh(crowd_.get(), one.instance, &failure));
}

void field::draw() {
    const double now_seconds = statistics().time_seconds;
    for (const sighting &seen : in_view_) {
        const person &one = people_[seen.index];
        const mw_result *result = who_.mw.crowd_get_result(crowd_.get(), one.instance);
        if (!result)
            throw std::runtime_error("a character in view had nothing to draw");
        if (one.is_nearest &&
            (result->lod != 0 || std::fabs(result->time_seconds - now_seconds) > 1e-9))
            throw std::runtime_error("one of the nearest characters was not at full detail");
    }
}

void field::play_frame(uint32_t frame) {
    cull(frame);
    const float nearest_limit = find_nearest_limit();
    for (const sighting &seen : in_view_)
        direct(seen, nearest_limit);
    check(who_.mw.crowd_update(crowd_.get(), step_seconds, &failure));
    draw();
}

void field::finish() {
    check(who_.mw.crowd_finish(crowd_.get(), &failure));
}

mw_crowd_statistics field::statistics() const {
    auto statistics = sized<mw_crowd_statistics>();
    check(who_.mw.crowd_read_statistics(crowd_.get(), &statistics, &failure));
    return statistics;
}
