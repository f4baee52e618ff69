// The engine's side of the field benchmark: who stands where, the camera, and who gets what.
#ifndef TESTS_BENCH_FIELD_HPP
#define TESTS_BENCH_FIELD_HPP

#include "tests/bench/library.hpp"

#include <memory>
#include <vector>

// One build of marrow, with the characters that it plays.
struct cast {
    library mw;
    std::vector<std::shared_ptr<mw_asset>> assets;
    std::shared_ptr<mw_pool> pool; // empty on one thread
};

struct field_plan {
    const char *name;
    uint32_t count;
    uint32_t least_in_view;
    float view_meters;
    uint32_t instance_flags = 0;
    bool uses_lods = true;
    bool uses_intervals = true;
    bool shares = false;
};

class field {
  public:
    static constexpr uint32_t lap_frames = 1200;

    field(const cast &who, const field_plan &plan);

    // Culls, picks detail, updates the crowd, and fetches the result of everyone in view. Throws if
    // one is missing, if too few are in view, or if one of the nearest is not at full detail.
    void play_frame(uint32_t frame);
    void finish();
    mw_crowd_statistics statistics() const;

  private:
    struct person {
        mw_instance instance;
        const mw_asset *asset;
        mw_detail detail;
        bool is_nearest;
    };
    struct sighting {
        uint32_t index;
        float distance;
    };

    void add_person(uint32_t index, uint64_t &seed);
    void cull(uint32_t frame);
    float find_nearest_limit();
    void direct(const sighting &seen, float nearest_limit);
    void draw();

    const cast &who_;
    const field_plan plan_;
    std::shared_ptr<mw_crowd> crowd_;
    std::vector<person> people_;
    std::vector<float> xs_, zs_;
    std::vector<uint8_t> is_in_view_, was_in_view_;
    std::vector<sighting> in_view_;
    std::vector<float> near_distances_;
};

#endif
