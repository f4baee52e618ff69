/* A container's limit on processor time. Linux only. */
#ifndef MW_PLATFORM_CPU_QUOTA_H
#define MW_PLATFORM_CPU_QUOTA_H

#include <stdint.h>

/* How many processors the control groups of a process pay for, rounded up; UINT32_MAX if they set
 * no limit or cannot be read. The arguments are the paths of its files in /proc. */
uint32_t mw_cpu_quota(const char *cgroup_path, const char *mountinfo_path);

#endif
