#include "tools/system/process.h"

#include "tools/base/runtime_internals.h"
#include "tools/system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

#ifdef __APPLE__
#include <mach-o/dyld.h>

const char *process_own_path(arena *memory) {
    uint32_t size_bytes = 0;
    _NSGetExecutablePath(NULL, &size_bytes);
    char *path = ARENA_NEW(memory, char, size_bytes + 1);
    return _NSGetExecutablePath(path, &size_bytes) == 0 ? system_real_path(path, memory) : NULL;
}
#else
const char *process_own_path(arena *memory) {
    return system_real_path("/proc/self/exe", memory);
}
#endif

/* Gives 0 or an errno. */
static int spawn(const char *const *arguments, int write_end, pid_t *child) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    cause = posix_spawn_file_actions_adddup2(&actions, write_end, STDOUT_FILENO);
    if (!cause)
        cause = posix_spawn_file_actions_adddup2(&actions, write_end, STDERR_FILENO);
    if (!cause)
        cause = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!cause)
        cause = posix_spawn(child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* One at a time, or another thread's child could inherit the pipe and hold it open. pipe2 would
 * spare the lock, but macOS lacks it. */
static int start(const char *const *arguments, int *read_end, pid_t *child) {
    static mw_mutex starting = MW_MUTEX_INITIALIZER;
    int ends[2];
    mw_mutex_lock(&starting);
    int cause = pipe(ends) == 0 ? 0 : errno;
    if (!cause) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        cause = spawn(arguments, ends[1], child);
        close(ends[1]);
        *read_end = ends[0];
        if (cause)
            close(ends[0]);
    }
    mw_mutex_unlock(&starting);
    return cause;
}

static const char *read_to_end(int read_end, arena *memory) {
    char *text = NULL;
    size_t length = 0;
    char piece[4096];
    for (ssize_t count; (count = read(read_end, piece, sizeof piece)) != 0;) {
        if (count < 0 && errno != EINTR)
            break;
        for (ssize_t i = 0; i < count; i++)
            *ARENA_PUSH(memory, text, length) = piece[i];
    }
    return arena_text(memory, text, length);
}

bool process_run(const char *const *arguments, arena *memory, const char **output, int *status) {
    int read_end = -1;
    pid_t child = -1;
    errno = start(arguments, &read_end, &child);
    if (errno)
        return false;
    *output = read_to_end(read_end, memory);
    close(read_end);
    int ending;
    while (waitpid(child, &ending, 0) < 0)
        if (errno != EINTR)
            return false;
    *status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -WTERMSIG(ending);
    return true;
}
