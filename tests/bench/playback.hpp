// What the comparisons play, and the plain writes that they hold skinning against.
#ifndef TESTS_BENCH_PLAYBACK_HPP
#define TESTS_BENCH_PLAYBACK_HPP

#include "tests/bench/rounds.hpp"

#include <cstdint>
#include <cstring>
#ifdef __AVX__
#include <immintrin.h>
#endif

// Where a crowd on one thread turns to streaming stores.
constexpr size_t cached_bytes = 16U << 20;

struct alignas(64) cache_line {
    char bytes[64];
};

// Instances that loop one clip at 60 Hz, from starts that are spread evenly over it.
class playback {
  public:
    playback(size_t count, double duration_seconds)
        : count_(count), duration_seconds_(duration_seconds) {
    }

    size_t count() const {
        return count_;
    }

    double time_of(size_t instance, size_t frame) const {
        const double start = duration_seconds_ * double(instance) / double(count_);
        const double time = start + double(frame) * step_seconds;
        return time - duration_seconds_ * double(int64_t(time / duration_seconds_));
    }

    // A contender that does `frame_count` frames of work(instance, time) and gives the time of
    // one. `frame` is a library's place in the clip, so that each always plays forward.
    template <typename Work> contender playing(size_t &frame, size_t frame_count, Work work) const {
        return [this, &frame, frame_count, work] {
            const double seconds = thread_seconds([&] {
                for (const size_t end = frame + frame_count; frame < end; frame++)
                    for (size_t i = 0; i < count_; i++)
                        work(i, time_of(i, frame));
            });
            return seconds / double(frame_count);
        };
    }

  private:
    static constexpr double step_seconds = 1.0 / 60;
    size_t count_;
    double duration_seconds_;
};

// The ways to merely write a buffer. Which is fastest depends on its size.
inline std::vector<contender> fills(void *data, size_t size_bytes) {
    std::vector<contender> ways = {
        [=] { return thread_seconds([=] { std::memset(data, 1, size_bytes); }); }};
#ifdef __AVX__
    auto *floats = static_cast<float *>(data);
    ways.emplace_back([=] {
        return thread_seconds([=] {
            for (size_t i = 0; i < size_bytes / sizeof(float); i += 8)
                _mm256_store_ps(floats + i, _mm256_set1_ps(1));
        });
    });
    ways.emplace_back([=] {
        return thread_seconds([=] {
            for (size_t i = 0; i < size_bytes / sizeof(float); i += 8)
                _mm256_stream_ps(floats + i, _mm256_set1_ps(1));
            _mm_sfence();
        });
    });
#endif
    return ways;
}

#endif
