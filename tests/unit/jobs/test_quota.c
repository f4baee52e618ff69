/* A container's quota, read from imitations of Linux's files in a temporary folder. */
#include "runtime/platform/cpu_quota.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define OTHER_MOUNT "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
#define MOUNT_2 OTHER_MOUNT "30 22 0:26 / two rw,nosuid shared:4 - cgroup2 cgroup2 rw\n"
#define MOUNTS_1(root)                                                                             \
    MOUNT_2 "31 22 0:27 " root " set rw - cgroup cgroup rw,cpuset\n"                               \
            "32 22 0:28 " root " o\\040ne rw - cgroup cgroup rw,cpu,cpuacct\n"

static const char *const folders[] = {"two", "two/pod", "two/pod/job", "set", "o ne", "o ne/job"};
static const char *written[32];
static size_t written_count;
static char scratch[] = "quota-XXXXXX";

static void put(const char *path, const char *text) {
    if (access(path, F_OK) != 0)
        written[written_count++] = path;
    FILE *file = fopen(path, "w");
    require(file, "cannot create %s", path);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static int set_up(void **state) {
    (void)state;
    int status = !mkdtemp(scratch) || chdir(scratch);
    for (size_t i = 0; !status && i < sizeof folders / sizeof *folders; i++)
        status = mkdir(folders[i], 0700);
    return status;
}

static int tear_down(void **state) {
    (void)state;
    while (written_count)
        remove(written[--written_count]);
    for (size_t i = sizeof folders / sizeof *folders; i--;)
        remove(folders[i]);
    return chdir("..") || remove(scratch);
}

static uint32_t quota(const char *groups, const char *mounts) {
    put("cgroup", groups);
    put("mountinfo", mounts);
    return mw_cpu_quota("cgroup", "mountinfo");
}

static void version_2_gives_the_least_quota_of_a_group_and_its_parents(void **state) {
    (void)state;
    put("two/pod/job/cpu.max", "max 100000\n");
    assert_int_equal(quota("0::/pod/job\n", MOUNT_2), UINT32_MAX);
    put("two/pod/cpu.max", "400000 100000\n");
    assert_int_equal(quota("0::/pod/job\n", MOUNT_2), 4);
    put("two/pod/job/cpu.max", "125000 50000\n");
    assert_int_equal(quota("0::/pod/job\n", MOUNT_2), 3);
    put("two/cpu.max", "1000 100000\n");
    assert_int_equal(quota("0::/pod/job\n", MOUNT_2), 1);
    assert_int_equal(quota("0::/\n", MOUNT_2), 1);
}

static void version_1_is_found_beside_version_2_and_below_a_containers_root(void **state) {
    (void)state;
    const char *groups = "5:cpuset:/\n4:cpuacct,cpu:/a\\x2db/job\n0::/pod\n";
    put("two/pod/cpu.max", "100000 100000\n");
    put("set/cpu.cfs_quota_us", "100000\n");
    put("set/cpu.cfs_period_us", "100000\n");
    put("o ne/cpu.cfs_quota_us", "-1\n");
    put("o ne/cpu.cfs_period_us", "100000\n");
    put("o ne/job/cpu.cfs_quota_us", "150000\n");
    put("o ne/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota(groups, MOUNTS_1("/a\\134x2db")), 2);
    assert_int_equal(quota(groups, MOUNTS_1("/a\\134x2db/job")), UINT32_MAX);
    put("o ne/cpu.cfs_quota_us", "600000\n");
    assert_int_equal(quota(groups, MOUNTS_1("/a\\134x2db/job")), 6);
    assert_int_equal(quota(groups, MOUNTS_1("/a")), UINT32_MAX);
    assert_int_equal(quota(groups, MOUNTS_1("/other")), UINT32_MAX);
}

static void missing_or_strange_files_set_no_limit(void **state) {
    (void)state;
    assert_int_equal(quota("nonsense\n", MOUNT_2), UINT32_MAX);
    assert_int_equal(quota("0::/\n", " - cgroup2 "), UINT32_MAX);
    assert_int_equal(mw_cpu_quota("absent", "mountinfo"), UINT32_MAX);
    assert_int_equal(mw_cpu_quota("cgroup", "absent"), UINT32_MAX);
    const char *limits[] = {"", "100000", "100000 0\n", "9223372036854775807 1\n"};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        put("two/cpu.max", limits[i]);
        assert_int_equal(quota("0::/\n", MOUNT_2), UINT32_MAX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_gives_the_least_quota_of_a_group_and_its_parents),
        cmocka_unit_test(version_1_is_found_beside_version_2_and_below_a_containers_root),
        cmocka_unit_test(missing_or_strange_files_set_no_limit),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
