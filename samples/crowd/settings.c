#include "settings.h"

#include "fail.h"

#include <marrow/crowd.h>
#include <marrow/pool.h>

#include <SDL.h>
#include <jansson.h>
#include <limits.h>
#include <popt.h>

#define UNSET INT_MIN
#define CROWD_FLAG_COUNT 6 /* flags that the town lacks */

/* The settings as one source gives them: NULL or UNSET where it is silent. */
typedef struct choices {
    const char *method;
    int threads;
    int models;
    int interval;
} choices;

const char *method_name(method which) {
    return which == METHOD_GPU ? "GPU" : "CPU";
}

int all_threads(void) {
    /* A default pool heeds taskset and a container's quota, which SDL_GetCPUCount does not. */
    mw_pool *pool;
    mw_error error;
    if (mw_pool_create(NULL, &pool, &error) != MW_OK)
        fail("%s", error.message);
    uint32_t count = mw_pool_worker_count(pool);
    mw_pool_destroy(pool);
    return (int)SDL_min(count, MAX_THREADS);
}

static int in_range(const char *source, const char *name, int value, int least, int most) {
    if (value < least || value > most)
        fail_usage("%s%s is %d; choose from %d to %d", source, name, value, least, most);
    return value;
}

static void apply(settings *into, const choices *given, const char *source) {
    if (given->method) {
        bool is_gpu = SDL_strcasecmp(given->method, "gpu") == 0;
        if (!is_gpu && SDL_strcasecmp(given->method, "cpu") != 0)
            fail_usage("%smethod is '%s'; choose cpu or gpu", source, given->method);
        into->method = is_gpu ? METHOD_GPU : METHOD_CPU;
    }
    if (given->threads != UNSET)
        into->threads = in_range(source, "threads", given->threads, 0, MAX_THREADS);
    if (given->models != UNSET)
        into->models = in_range(source, "models", given->models, 1, MAX_CLIP_MODELS);
    if (given->interval != UNSET)
        into->interval = in_range(source, "interval", given->interval, 1, MW_CROWD_MAX_INTERVAL);
}

static json_t *load_json(const char *path) {
    size_t size_bytes;
    char *text = SDL_LoadFile(path, &size_bytes);
    if (!text)
        fail("cannot read %s: %s", path, SDL_GetError());
    /* Windows' editors start a file with a byte-order mark, and PowerShell writes UTF-16. */
    if (SDL_strncmp(text, "\xff\xfe", 2) == 0 || SDL_strncmp(text, "\xfe\xff", 2) == 0) {
        /* The result ends in a NUL only if the input does. */
        char *wide = SDL_realloc(text, size_bytes + 2);
        if (!wide)
            fail("%s is too large", path);
        wide[size_bytes] = wide[size_bytes + 1] = 0;
        text = size_bytes % 2 ? NULL
                              : SDL_iconv_string("UTF-8", *wide == '\xff' ? "UTF-16LE" : "UTF-16BE",
                                                 wide, size_bytes + 2);
        SDL_free(wide);
        if (!text)
            fail("%s is damaged UTF-16; save it as UTF-8", path);
        size_bytes = SDL_strlen(text);
    }
    size_t mark_bytes = SDL_strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *root =
        json_loadb(text + mark_bytes, size_bytes - mark_bytes, JSON_REJECT_DUPLICATES, &error);
    SDL_free(text);
    if (!root)
        fail("%s, line %d: %s", path, error.line, error.text);
    return root;
}

static void apply_config(settings *into, const char *path) {
    json_t *root = load_json(path);
    json_error_t error;
    choices given = {NULL, UNSET, UNSET, UNSET};
    if (json_unpack_ex(root, &error, JSON_STRICT, "{s?s, s?i, s?i, s?i}", "method", &given.method,
                       "threads", &given.threads, "models", &given.models, "interval",
                       &given.interval))
        fail("%s: %s; it may hold \"method\" (\"cpu\" or \"gpu\") and the whole numbers "
             "\"threads\", \"models\" and \"interval\"",
             path, error.text);
    char source[512];
    SDL_snprintf(source, sizeof source, "%s: ", path);
    apply(into, &given, source);
    json_decref(root);
}

static char *beside_program(const char *name) {
    char *folder = SDL_GetBasePath();
    char *path = NULL;
    if (SDL_asprintf(&path, "%s%s", folder ? folder : "", name) < 0)
        fail("out of memory");
    SDL_free(folder);
    return path;
}

static int parse_option(const struct poptOption *table, const char **words, int count) {
    const char *line[] = {program_name, words[0], count > 1 ? words[1] : NULL, NULL};
    poptContext context = poptGetContext(program_name, count + 1, line, table, 0);
    poptSetOtherOptionHelp(context, "[OPTION...] [CHARACTER.marrow]");
    int result = poptGetNextOpt(context);
    poptFreeContext(context);
    return result;
}

/* Returns the character's path, if one was given. popt sees one option at a time, or it would obey
 * POSIXLY_CORRECT and expand "!#:+" in a value. */
static char *parse(const struct poptOption *table, int argument_count, const char **arguments) {
    char *path = NULL;
    bool options_ended = false;
    for (int i = 1; i < argument_count; i++) {
        const char *word = arguments[i];
        if (options_ended || word[0] != '-' || !word[1]) {
            if (path)
                fail_usage("'%s' is a second character; give just one", word);
            path = SDL_strdup(word);
            continue;
        }
        options_ended = SDL_strcmp(word, "--") == 0;
        int result = parse_option(table, &arguments[i], 1);
        if (result == POPT_ERROR_NOARG && i + 1 < argument_count)
            result = parse_option(table, &arguments[i++], 2);
        if (result < -1)
            fail_usage("%s: %s; see --help", arguments[i], poptStrerror(result));
    }
    return path;
}

static void check_ranges(const options *chosen) {
    in_range("--", "width", chosen->width, 64, 8192);
    in_range("--", "height", chosen->height, 64, 8192);
    in_range("--", "samples", chosen->samples, 0, 16);
    in_range("--", "frames", chosen->frames, 0, INT_MAX);
    in_range("--", "skip", chosen->skip_frames, 0, INT_MAX);
    in_range("--", "clip-distance", chosen->clip_meters, 0, INT_MAX);
    if (chosen->clip_meters && (chosen->settings.method != METHOD_GPU || chosen->sweeps))
        fail_usage("--clip-distance needs --method gpu, and no --sweep");
    if (chosen->settings.models > MAX_MODELS && !chosen->clip_meters)
        fail_usage("models is %d; above %d needs the crowd demo's --method gpu and --clip-distance",
                   chosen->settings.models, MAX_MODELS);
    if (chosen->selected != -1)
        in_range("--", "select", chosen->selected, 0, chosen->settings.models - 1);
    if (chosen->screenshot_path && (!chosen->frames || chosen->sweeps))
        fail_usage("--screenshot saves the last of --frames N; give that, and no --sweep");
}

void options_read(options *chosen, bool is_town, int argument_count, const char **arguments) {
    *chosen = (options){.settings = {METHOD_CPU, all_threads(), is_town ? 2400 : 101, 2},
                        .width = 1280,
                        .height = 720,
                        .samples = 4,
                        .selected = -1};
    choices flags = {NULL, UNSET, UNSET, UNSET};
    char *method_flag = NULL;
    char *config_path = NULL;
    const struct poptOption table[] = {
        {"config", 0, POPT_ARG_STRING, &config_path, 0,
         "read method, threads, models and interval from JSON", "FILE"},
        {"method", 0, POPT_ARG_STRING, &method_flag, 0, "where to skin", "cpu|gpu"},
        {"interval", 0, POPT_ARG_INT, &flags.interval, 0, "frames between poses", "N"},
        {"select", 0, POPT_ARG_INT, &chosen->selected, 0, "start with this one selected", "INDEX"},
        {"clip-distance", 0, POPT_ARG_INT, &chosen->clip_meters, 0,
         "play clips on the GPU beyond this", "METERS"},
        {"sweep", 0, POPT_ARG_NONE, &chosen->sweeps, 0, "print speeds over the settings", NULL},
        /* Those above are the CROWD_FLAG_COUNT. */
        {"threads", 0, POPT_ARG_INT, &flags.threads, 0, "workers; 0 is single-threaded", "N"},
        {"models", 0, POPT_ARG_INT, &flags.models, 0, "characters", "N"},
        {"idle", 0, POPT_ARG_NONE, &chosen->is_idle, 0, "nobody wanders", NULL},
        {"full-detail", 0, POPT_ARG_NONE, &chosen->is_full_detail, 0, "always use LOD 0", NULL},
        {"width", 0, POPT_ARG_INT, &chosen->width, 0, "of the window", "PIXELS"},
        {"height", 0, POPT_ARG_INT, &chosen->height, 0, "of the window", "PIXELS"},
        {"samples", 0, POPT_ARG_INT, &chosen->samples, 0, "for antialiasing; 0 is none", "N"},
        {"mute", 0, POPT_ARG_NONE, &chosen->is_muted, 0, "play no sound", NULL},
        {"no-overlay", 0, POPT_ARG_NONE, &chosen->hides_overlay, 0, "show no text", NULL},
        {"frames", 0, POPT_ARG_INT, &chosen->frames, 0, "draw N steps of 1/60 s and stop", "N"},
        {"skip", 0, POPT_ARG_INT, &chosen->skip_frames, 0, "first take N steps unseen", "N"},
        {"screenshot", 0, POPT_ARG_STRING, &chosen->screenshot_path, 0, "save the last frame",
         "FILE.png"},
        {"trace", 0, POPT_ARG_NONE, &chosen->traces, 0, "print a line of JSON a frame", NULL},
        POPT_AUTOHELP POPT_TABLEEND};
    char *path = parse(table + (is_town ? CROWD_FLAG_COUNT : 0), argument_count, arguments);
    chosen->character_path = path ? path : beside_program("ranger.marrow");
    if (config_path)
        apply_config(&chosen->settings, config_path);
    flags.method = method_flag;
    apply(&chosen->settings, &flags, "--");
    check_ranges(chosen);
    free(method_flag);
    free(config_path);
}

void options_free(options *chosen) {
    SDL_free(chosen->character_path);
    free(chosen->screenshot_path);
}
