// Fields of mixed characters before a moving camera, on one build of marrow or on two in turn.
#include "tests/bench/field.hpp"
#include "tests/bench/rounds.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr const char *usage = "usage: bench_field [--threads N] [--only ROW] LIBRARY FILE... "
                              "[--against EARLIER_LIBRARY EARLIER_FILE...]";

constexpr uint32_t round_frames = 30;
// Enough to have every interval under way again after a turn of the other build.
constexpr uint32_t warm_up_frames = 10;
constexpr uint32_t round_count = field::lap_frames / (warm_up_frames + round_frames);
constexpr float endless_meters = 1e6F;

const field_plan plans[] = {
    {"skinned", 10000, 3000, endless_meters},
    {"palettes", 100000, 10000, 170, MW_INSTANCE_PALETTE},
    {"hidden", 100000, 0, 0},
    {"no-lods", 10000, 3000, endless_meters, 0, false},
    {"no-intervals", 10000, 3000, endless_meters, 0, true, false},
    {"sharing", 10000, 3000, endless_meters, 0, true, true, true},
};

struct request {
    std::vector<std::vector<const char *>> builds = {{}}; // a library, and then its files
    int thread_count = 2;
    std::string only;
};

cast open_cast(const std::vector<const char *> &paths, int thread_count) {
    cast who = {{paths[0]}, {}, {}};
    for (size_t i = 1; i < paths.size(); i++) {
        mw_asset *asset = nullptr;
        check(who.mw.asset_open_file(paths[i], nullptr, &asset, &failure));
        who.assets.emplace_back(asset, who.mw.asset_close);
    }
    if (thread_count == 1)
        return who;
    auto options = sized<mw_pool_options>();
    options.worker_count = uint32_t(thread_count - 1);
    mw_pool *pool = nullptr;
    check(who.mw.pool_create(&options, &pool, &failure));
    who.pool.reset(pool, who.mw.pool_destroy);
    return who;
}

struct tally {
    timings frame_seconds;
    double poses = 0;
    double vertices = 0;
};

// The next arc of the camera's lap. It starts and ends with no work in flight.
void play_round(field &scene, uint32_t round, clockid_t clock, tally &totals) {
    const uint32_t first = round * (warm_up_frames + round_frames) + warm_up_frames;
    for (uint32_t frame = first - warm_up_frames; frame < first; frame++)
        scene.play_frame(frame);
    scene.finish();
    const double seconds = seconds_of(clock, [&] {
        for (uint32_t frame = first; frame < first + round_frames; frame++) {
            scene.play_frame(frame);
            const mw_crowd_statistics statistics = scene.statistics();
            totals.poses += statistics.updated_count;
            totals.vertices += double(statistics.vertices_launched);
        }
        scene.finish();
    });
    totals.frame_seconds.push_back(seconds / round_frames);
}

void compare(const std::vector<cast> &casts, const field_plan &plan) {
    std::vector<field> scenes;
    scenes.reserve(casts.size());
    for (const cast &who : casts)
        scenes.emplace_back(who, plan);
    std::vector<tally> totals(casts.size());
    const clockid_t clock = casts[0].pool ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    for (uint32_t round = 0; round < round_count; round++)
        for (size_t turn = 0; turn < casts.size(); turn++) {
            const size_t who = (round + turn) % casts.size();
            play_round(scenes[who], round, clock, totals[who]);
        }
    for (size_t who = 0; who < casts.size(); who++) {
        const tally &own = totals[who];
        std::printf("%-14s%8.2f%8.2f%8.0f%10.0f%10.0f\n", who ? "  earlier" : plan.name,
                    median(own.frame_seconds) * 1e3,
                    median_ratio(own.frame_seconds, totals[0].frame_seconds),
                    own.poses / (round_count * round_frames),
                    own.vertices / (round_count * round_frames),
                    double(scenes[who].statistics().peak_arena_bytes) / 1e6);
    }
}

bool parse(int count, char **words, request &asked) {
    for (int i = 1; i < count; i++) {
        const std::string word = words[i];
        const bool has_value = i + 1 < count;
        if (word[0] != '-')
            asked.builds.back().push_back(words[i]);
        else if (word == "--against")
            asked.builds.emplace_back();
        else if (has_value && word == "--threads")
            asked.thread_count = std::atoi(words[++i]);
        else if (has_value && word == "--only")
            asked.only = words[++i];
        else
            return false;
    }
    const auto is_asked = [&](const field_plan &plan) { return asked.only == plan.name; };
    const auto has_files = [](const auto &paths) { return paths.size() > 1; };
    return asked.thread_count > 0 &&
           std::all_of(asked.builds.begin(), asked.builds.end(), has_files) &&
           (asked.only.empty() || std::any_of(std::begin(plans), std::end(plans), is_asked));
}

} // namespace

int main(int count, char **words) try {
    request asked;
    if (!parse(count, words, asked)) {
        std::fprintf(stderr, "%s\n", usage);
        return 2;
    }
    std::vector<cast> casts;
    for (const auto &paths : asked.builds)
        casts.push_back(open_cast(paths, asked.thread_count));
    std::printf("Medians of %u rounds of %u frames; counts are for one frame.\n", round_count,
                round_frames);
    std::printf("%-14s%8s%8s%8s%10s%10s\n", "", "ms", "ratio", "poses", "vertices", "arena MB");
    for (const field_plan &plan : plans)
        if (asked.only.empty() || asked.only == plan.name)
            compare(casts, plan);
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "bench_field: %s\n", error.what());
    return 1;
}
