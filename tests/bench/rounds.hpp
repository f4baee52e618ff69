// Times contenders in turn, so that whatever else the machine is doing falls on all of them.
#ifndef TESTS_BENCH_ROUNDS_HPP
#define TESTS_BENCH_ROUNDS_HPP

#include <algorithm>
#include <ctime>
#include <functional>
#include <vector>

// Does its work once and gives the seconds that it took.
using contender = std::function<double()>;
// One contender's seconds in each round.
using timings = std::vector<double>;

template <typename Work> double seconds_of(clockid_t clock, const Work &work) {
    timespec start;
    timespec end;
    clock_gettime(clock, &start);
    work();
    clock_gettime(clock, &end);
    return double(end.tv_sec - start.tv_sec) + 1e-9 * double(end.tv_nsec - start.tv_nsec);
}

// The thread's own clock leaves out the time that other programs take from it.
template <typename Work> double thread_seconds(const Work &work) {
    return seconds_of(CLOCK_THREAD_CPUTIME_ID, work);
}

// Each turn begins with a run that is not counted, so nobody inherits the other's cache.
inline std::vector<timings> alternate(const std::vector<contender> &contenders,
                                      size_t round_count) {
    std::vector<timings> result(contenders.size());
    for (size_t round = 0; round < round_count; round++)
        for (size_t turn = 0; turn < contenders.size(); turn++) {
            const size_t who = (round + turn) % contenders.size();
            contenders[who]();
            result[who].push_back(contenders[who]());
        }
    return result;
}

inline double median(timings values) {
    std::sort(values.begin(), values.end());
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

inline double median_ratio(timings above, const timings &below) {
    for (size_t round = 0; round < above.size(); round++)
        above[round] /= below[round];
    return median(above);
}

// The contender with the lowest median, from `first` on.
inline const timings &fastest(const std::vector<timings> &all, std::ptrdiff_t first) {
    return *std::min_element(
        all.begin() + first, all.end(),
        [](const timings &a, const timings &b) { return median(a) < median(b); });
}

#endif
