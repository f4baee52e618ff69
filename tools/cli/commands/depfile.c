#include "tools/cli/commands/depfile.h"

#include "tools/base/path.h"
#include "tools/system/system.h"

#include <string.h>

/* No such file exists, and it has a rule with no recipe, so its target is always out of date. */
#define NEVER_CURRENT "marrow-input-that-a-depfile-cannot-name"

/* Make and Ninja share no escape for these. Left as they are, some would start a command or set a
 * variable in Make. */
static bool can_spell(const char *path) {
    for (const char *at = path; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("\x7F;=|<>*^`\\", *at))
            return false;
    const char *name = path;
    while (strncmp(name, "./", 2) == 0)
        name += 1 + strspn(name + 1, "/");
    bool is_special_target = *name == '.' && name[1] >= 'A' && name[1] <= 'Z' && !strchr(name, '/');
    return *name && *name != '~' && !is_special_target && !strchr(" &):", name[strlen(name) - 1]);
}

/* To Make, "a[1].bin" is a pattern, which means itself only while there is no "a1.bin". A backslash
 * tells Make, but Ninja keeps it in the name and so always bakes. It is added only when needed. */
static bool needs_wildcards_escaped(const char *path, report *log) {
    if (!strpbrk(path, "[?") || !system_glob_matches_another(path))
        return false;
    log->file = arena_format(&log->memory, "%s", path);
    report_note(log, "to Make that name is a pattern for another file, so the depfile escapes it; "
                     "Ninja will then bake every time, unless you rename one of them");
    return true;
}

static const char *spell(const char *path, arena *memory, report *log) {
    const char *escaped = needs_wildcards_escaped(path, log) ? " #:[?" : " #:";
    char *word = ARENA_NEW(memory, char, 2 * strlen(path) + 1);
    char *end = word;
    for (const char *at = path; *at; at++) {
        bool is_drive = at == path + 1 && *path != '/' && path_is_absolute(path);
        if (*at == '$')
            *end++ = '$';
        else if (strchr(escaped, *at) && !is_drive)
            *end++ = '\\';
        *end++ = *at;
    }
    return word;
}

bool depfile_check_target(const char *output, report *log) {
    const char *path = path_with_slashes(output, &log->memory);
    if (can_spell(path) && !strchr(path, '%'))
        return true;
    log->file = output;
    return report_fail(log, "a depfile cannot spell that name for both Make and Ninja; choose a "
                            "plainer output");
}

typedef struct text_buffer {
    char *letters;
    size_t length;
} text_buffer;

static void append(text_buffer *text, const char *words, arena *memory) {
    for (; *words; words++)
        *ARENA_PUSH(memory, text->letters, text->length) = *words;
}

const char *depfile_compose(const char *output, const inputs *read, arena *memory, report *log) {
    text_buffer rule = {0};
    /* With a rule of its own, a file that is no longer used may be deleted. */
    text_buffer empty_rules = {0};
    append(&rule,
           arena_format(memory, "%s:", spell(path_with_slashes(output, memory), memory, log)),
           memory);
    const input_file *files = read->files;
    for (uint32_t i = 0; i < read->count; i++) {
        if (!*files[i].hash.digits)
            continue;
        const char *path = path_with_slashes(files[i].path, memory);
        if (!can_spell(path)) {
            log->file = files[i].path;
            report_warn(log, "a depfile cannot spell that name for both Make and Ninja, so they "
                             "will bake again every time; rename the file");
            path = NEVER_CURRENT;
        }
        const char *word = spell(path, memory, log);
        append(&rule, arena_format(memory, " \\\n  %s", word), memory);
        append(&empty_rules, arena_format(memory, "\n%s:\n", word), memory);
    }
    append(&rule, "\n", memory);
    append(&rule, arena_text(memory, empty_rules.letters, empty_rules.length), memory);
    return arena_text(memory, rule.letters, rule.length);
}
