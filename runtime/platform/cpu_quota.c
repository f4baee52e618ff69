/* /proc/self/cgroup names the process's group, /proc/self/mountinfo says which folder shows it, and
 * that folder and each above it may hold a quota. See cgroups(7) and proc(5). */
#include "runtime/platform/cpu_quota.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE_BYTES 4096

typedef struct control_group {
    int version; /* 1 or 2; 0 if there is none */
    char path[LINE_BYTES];
} control_group;

/* Cuts a comma-separated list up, looking for the controller "cpu". */
static bool lists_cpu(char *list) {
    while (list)
        if (strcmp(strsep(&list, ","), "cpu") == 0)
            return true;
    return false;
}

/* Lines read "NUMBER:CONTROLLERS:PATH". Version 2 lists none, and has those that 1 does not. */
static void find_group(FILE *file, control_group *group) {
    char line[LINE_BYTES];
    while (group->version != 1 && fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        if (!rest || (*controllers && !lists_cpu(controllers)))
            continue;
        group->version = *controllers ? 1 : 2;
        snprintf(group->path, sizeof group->path, "%s", strsep(&rest, "\n"));
    }
}

/* The kernel writes a space or a backslash as a backslash and three octal digits. */
static const char *unescape(char *path) {
    char *to = path;
    for (const char *from = path; *from; from++) {
        *to++ = *from;
        if (*from == '\\' && strspn(from + 1, "01234567") >= 3) {
            to[-1] = (char)strtol((char[]){from[1], from[2], from[3], 0}, NULL, 8);
            from += 3;
        }
    }
    *to = 0;
    return path;
}

/* Word `index`, 0 or 1, of a file as a number; 0 for "max" or a missing file. */
static long long read_number(const char *folder, const char *name, int index) {
    char text[LINE_BYTES];
    bool fits = snprintf(text, sizeof text, "%s/%s", folder, name) < LINE_BYTES;
    FILE *file = fits ? fopen(text, "re") : NULL;
    if (!file)
        return 0;
    bool ok = fgets(text, sizeof text, file) != NULL;
    fclose(file);
    return ok ? strtoll(text + (index ? strcspn(text, " ") : 0), NULL, 10) : 0;
}

/* Shortens `folder` step by step, as far as the mount point, which is `top_length` long. */
static uint32_t least_quota(char *folder, size_t top_length, int version) {
    long long least = UINT32_MAX;
    for (;;) {
        long long quota = read_number(folder, version == 1 ? "cpu.cfs_quota_us" : "cpu.max", 0);
        long long period = version == 1 ? read_number(folder, "cpu.cfs_period_us", 0)
                                        : read_number(folder, "cpu.max", 1);
        if (quota > 0 && period > 0 && (quota - 1) / period < least)
            least = (quota - 1) / period + 1;
        char *slash = strrchr(folder + top_length, '/');
        if (!slash)
            return (uint32_t)least;
        *slash = 0;
    }
}

/* A line reads "ID PARENT DEVICE ROOT MOUNT_POINT ... - TYPE SOURCE OPTIONS". In a container, the
 * mount point may show only the part of the tree below ROOT. */
static uint32_t quota_in_mount(char *line, const control_group *group) {
    const char *type = group->version == 1 ? " - cgroup " : " - cgroup2 ";
    line[strcspn(line, "\n")] = 0;
    if (!strstr(line, type) || (group->version == 1 && !lists_cpu(strrchr(line, ' ') + 1)))
        return UINT32_MAX;
    char *fields[5];
    for (size_t i = 0; i < 5; i++)
        fields[i] = strsep(&line, " ");
    if (!line)
        return UINT32_MAX;
    const char *root = unescape(fields[3]);
    const char *top = unescape(fields[4]);
    size_t root_length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (strncmp(group->path, root, root_length) != 0)
        return UINT32_MAX;
    const char *below = group->path + root_length;
    char folder[LINE_BYTES];
    if ((*below && *below != '/') ||
        snprintf(folder, sizeof folder, "%s%s", top, below) >= LINE_BYTES)
        return UINT32_MAX;
    return least_quota(folder, strlen(top), group->version);
}

uint32_t mw_cpu_quota(const char *cgroup_path, const char *mountinfo_path) {
    control_group group = {0};
    FILE *file = fopen(cgroup_path, "re");
    if (file) {
        find_group(file, &group);
        fclose(file);
    }
    uint32_t least = UINT32_MAX;
    file = group.version ? fopen(mountinfo_path, "re") : NULL;
    if (!file)
        return least;
    for (char line[LINE_BYTES]; fgets(line, sizeof line, file);) {
        uint32_t quota = quota_in_mount(line, &group);
        least = quota < least ? quota : least;
    }
    fclose(file);
    return least;
}
