#include "tools/import/assimp/isolate.h"

#include "tools/import/assimp/transfer.h"
#include "tools/scene/check.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void lower_limit(int resource, uint64_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = (rlim_t)value;
        setrlimit(resource, &limit);
    }
}

static void confine_child(const import_source *source, uint32_t cpu_seconds) {
    static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        signal(fatal_signals[i], SIG_DFL);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, cpu_seconds);
    /* Sanitizers reserve terabytes of address space. */
    if (!BUILD_IS_SANITIZED)
        lower_limit(RLIMIT_DATA, ((uint64_t)4 << 30) + (uint64_t)source->size_bytes * 200);
    setlocale(LC_ALL, "C");
}

/* One reading, as either process sees it. */
typedef struct exchange {
    import_reader *reader;
    const import_source *source;
    FILE *stream;
    scene *result;
    report *log;
    transfer_outcome outcome;
} exchange;

static void read_and_send(void *context) {
    exchange *child = context;
    uint32_t first_message = child->log->message_count;
    bool ok = child->reader(child->source, child->result, child->log) &&
              scene_check(child->result, child->log);
    transfer_send(child->stream, ok ? child->result : NULL, child->source->options->files,
                  child->log, first_message);
}

/* Whatever happens, it must not come back into the caller's program as a second copy of it. */
static _Noreturn void run_child(exchange *child, int pipe_end) {
    /* If memory runs out here, it is the parent that reports. */
    if (pipe_end != STDOUT_FILENO)
        close(STDOUT_FILENO);
    child->stream = fdopen(pipe_end, "wb");
    if (child->stream)
        arena_try(&child->log->memory, read_and_send, child);
    _exit(0);
}

static void receive(void *context) {
    exchange *parent = context;
    parent->outcome = transfer_receive(parent->stream, parent->result,
                                       parent->source->options->files, parent->log);
}

static bool explain_death(int status, uint32_t cpu_seconds, report *log) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return report_fail(log,
                           "kept the importer busy for over %u seconds, so it is probably "
                           "damaged; export it again",
                           cpu_seconds);
    return report_fail(log, "crashed the importer (%s), so it is probably damaged; export it again",
                       WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                           : "it stopped early, or ran out of memory");
}

static bool refuse_to_start(int cause, report *log) {
    if (cause == ENOMEM)
        arena_give_up(&log->memory);
    return report_fail(log, "cannot start the importer: %s; close other programs and try again",
                       strerror(cause));
}

bool isolate_read(import_reader *reader, const import_source *source, uint32_t cpu_seconds,
                  scene *result, report *log) {
    int ends[2];
    if (pipe(ends) != 0)
        return refuse_to_start(errno, log);
    exchange link = {reader, source, fdopen(ends[0], "rb"), result, log, TRANSFER_NO_SCENE};
    pid_t child = link.stream ? fork() : -1;
    if (child == 0) {
        close(ends[0]);
        confine_child(source, cpu_seconds);
        run_child(&link, ends[1]);
    }
    int cause = errno;
    close(ends[1]);
    bool gave_up = child > 0 && !arena_try(&log->memory, receive, &link);
    if (link.stream)
        fclose(link.stream);
    else
        close(ends[0]);
    if (child < 0)
        return refuse_to_start(cause, log);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (gave_up)
        arena_give_up(&log->memory);
    if (link.outcome == TRANSFER_BROKEN)
        return explain_death(status, cpu_seconds, log);
    return link.outcome == TRANSFER_SCENE;
}
