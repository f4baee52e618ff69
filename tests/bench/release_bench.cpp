// One build of marrow beside another: both shared libraries in one process, taking turns on one
// thread. Each plays the file that its own baker made.
#include "tests/bench/library.hpp"
#include "tests/bench/playback.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr const char *usage =
    "usage: bench_release EARLIER_LIBRARY EARLIER_FILE LIBRARY FILE [--clip NAME] [--rounds N] "
    "[--isa NAME] [--earlier-isa NAME] [--only pose|frame|skin]";

struct request {
    std::vector<const char *> paths;
    std::string clip_name;
    size_t round_count = 15;
    std::string isa = "auto";
    std::string earlier_isa;
    std::string only;
};

// One library playing one clip of its file.
class player {
  public:
    player(const char *library_path, const char *path, const std::string &isa,
           const std::string &clip_name)
        : mw_{library_path} {
        auto options = sized<mw_asset_options>();
        options.isa = find_isa(isa);
        check(mw_.asset_open_file(path, &options, &asset_, &failure));
        choose_clip(clip_name);
        pose_memory_.resize(mw_.pose_size_bytes(asset_));
        check(mw_.pose_init(asset_, pose_memory_.data(), pose_memory_.size(), &pose_, &failure));
        const mw_asset_info &info = *mw_.asset_get_info(asset_);
        const uint32_t vertex_count = mw_.asset_get_lod(asset_, 0)->vertex_count;
        instance_bytes_ = size_t(vertex_count) * 6 * sizeof(float);
        std::printf("%s: %s on %s, %u joints, %u matrices, %u vertices with padding\n",
                    library_path, clip().name, mw_.isa_name(mw_isa(info.isa)), info.joint_count,
                    info.palette_count, vertex_count);
    }
    player(const player &) = delete;
    player &operator=(const player &) = delete;
    ~player() {
        mw_.asset_close(asset_);
    }

    const mw_clip_info &clip() const {
        return *mw_.asset_get_clip(asset_, clip_);
    }
    size_t instance_bytes() const {
        return instance_bytes_;
    }

    void pose(double time_seconds) {
        check(mw_.pose_sample(pose_, clip_, time_seconds, &failure));
        check(mw_.pose_compute(pose_, 0, nullptr, &failure));
    }
    void find_bounds() {
        mw_bounds bounds;
        check(mw_.pose_compute_bounds(pose_, &bounds, &failure));
    }
    // Float positions and unit normals, as a crowd writes them by default.
    void skin(std::vector<cache_line> &output, size_t instance) {
        auto options = sized<mw_skin_options>();
        options.flags = output.size() * sizeof(cache_line) > cached_bytes ? MW_SKIN_STREAMING : 0;
        check(mw_.skin_options_set_layout(&options, MW_LAYOUT_POSITION_NORMAL,
                                          &output[instance * instance_bytes_ / sizeof(cache_line)],
                                          instance_bytes_, 0, &failure));
        check(mw_.skin(pose_, &options, &failure));
    }

  private:
    mw_isa find_isa(const std::string &name) const {
        for (int isa = 0; mw_.isa_name(mw_isa(isa)); isa++)
            if (name == mw_.isa_name(mw_isa(isa)))
                return mw_isa(isa);
        throw std::runtime_error("one of the libraries does not know the instruction set " + name);
    }

    // The one of that name, or the longest.
    void choose_clip(const std::string &name) {
        double longest = 0;
        for (uint32_t i = 0; i < mw_.asset_get_info(asset_)->clip_count; i++) {
            const mw_clip_info &info = *mw_.asset_get_clip(asset_, i);
            if (info.duration_seconds > longest && (name.empty() || name == info.name)) {
                longest = info.duration_seconds;
                clip_ = i;
            }
        }
        if (longest == 0 || !mw_.asset_get_lod(asset_, 0))
            throw std::runtime_error("each file needs a mesh and that clip, longer than one frame; "
                                     "`marrow info` lists what it has");
    }

    library mw_;
    mw_asset *asset_ = nullptr;
    uint32_t clip_ = 0;
    std::vector<char> pose_memory_;
    mw_pose *pose_ = nullptr;
    size_t instance_bytes_ = 0;
};

struct match {
    player &earlier;
    player &later;
    playback instances;
    size_t round_count;
    size_t frames[2] = {};
};

// Both doing work(player, instance, time), and then `others`.
template <typename Work>
std::vector<timings> play(match &both, size_t frame_count, Work work,
                          const std::vector<contender> &others = {}) {
    std::vector<contender> all(2);
    for (size_t side = 0; side < 2; side++) {
        player &who = side ? both.later : both.earlier;
        all[side] = both.instances.playing(both.frames[side], frame_count,
                                           [&who, work](size_t i, double t) { work(who, i, t); });
    }
    all.insert(all.end(), others.begin(), others.end());
    return alternate(all, both.round_count);
}

void print_row(const match &both, const char *name, const std::vector<timings> &times) {
    const double scale = 1e6 / double(both.instances.count());
    std::printf("%4zu instances: %-6s %9.3f %9.3f %9.2fx\n", both.instances.count(), name,
                median(times[0]) * scale, median(times[1]) * scale,
                median_ratio(times[0], times[1]));
}

void compare_output(match &both, const std::string &only) {
    const size_t count = both.instances.count();
    const size_t least_bytes = std::min(both.earlier.instance_bytes(), both.later.instance_bytes());
    const size_t most_bytes = std::max(both.earlier.instance_bytes(), both.later.instance_bytes());
    std::vector<cache_line> output(count * most_bytes / sizeof(cache_line));
    if (only != "skin")
        print_row(both, "frame", play(both, 1, [&](player &who, size_t i, double time) {
                      who.pose(time);
                      who.find_bounds();
                      who.skin(output, i);
                  }));
    if (only == "frame")
        return;
    both.earlier.pose(both.earlier.clip().duration_seconds / 3);
    both.later.pose(both.earlier.clip().duration_seconds / 3);
    // The smaller output sets the floor, so that padding a mesh cannot flatter the ratio.
    const auto times = play(
        both, 1, [&](player &who, size_t i, double) { who.skin(output, i); },
        fills(output.data(), count * least_bytes));
    print_row(both, "skin", times);
    std::printf("%22s %9.2f %9.2f\n", "over a plain write",
                median_ratio(times[0], fastest(times, 2)),
                median_ratio(times[1], fastest(times, 2)));
}

void compare(const request &asked) {
    const std::string &earlier_isa = asked.earlier_isa.empty() ? asked.isa : asked.earlier_isa;
    player earlier(asked.paths[0], asked.paths[1], earlier_isa, asked.clip_name);
    player later(asked.paths[2], asked.paths[3], asked.isa, earlier.clip().name);
    std::printf("%-22s %9s %9s %10s\n", "medians, us each", "earlier", "later", "speed-up");
    for (const size_t count : {101U, 1000U}) {
        match both = {earlier, later, {count, earlier.clip().duration_seconds}, asked.round_count};
        if (asked.only.empty() || asked.only == "pose")
            print_row(both, "pose",
                      play(both, 4, [](player &who, size_t, double t) { who.pose(t); }));
        if (asked.only != "pose")
            compare_output(both, asked.only);
    }
}

bool parse(int count, char **words, request &asked) {
    for (int i = 1; i < count; i++) {
        const std::string word = words[i];
        const bool has_value = i + 1 < count;
        if (word[0] != '-')
            asked.paths.push_back(words[i]);
        else if (has_value && word == "--clip")
            asked.clip_name = words[++i];
        else if (has_value && word == "--rounds")
            asked.round_count = size_t(std::max(std::atoi(words[++i]), 0));
        else if (has_value && word == "--isa")
            asked.isa = words[++i];
        else if (has_value && word == "--earlier-isa")
            asked.earlier_isa = words[++i];
        else if (has_value && word == "--only")
            asked.only = words[++i];
        else
            return false;
    }
    const std::string &only = asked.only;
    return asked.paths.size() == 4 && asked.round_count > 0 &&
           (only.empty() || only == "pose" || only == "frame" || only == "skin");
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
    std::fprintf(stderr, "bench_release: %s\n", error.what());
    return 1;
}
