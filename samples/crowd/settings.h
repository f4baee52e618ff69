/* What the user chose. Flags win over the config file, which wins over the defaults. */
#ifndef CROWD_SETTINGS_H
#define CROWD_SETTINGS_H

#include <stdbool.h>

#define MAX_THREADS 64
#define MAX_MODELS 10000       /* in the crowd */
#define MAX_CLIP_MODELS 200000 /* with those on GPU clips */

typedef enum method {
    METHOD_CPU,
    METHOD_GPU
} method;

/* The four that keys can change while the demo runs. */
typedef struct settings {
    method method;
    int threads; /* workers; with 0 the main thread does everything */
    int models;
    int interval; /* frames between poses, for all but the selected character */
} settings;

/* Flags are ints because popt writes them. */
typedef struct options {
    settings settings;
    char *character_path;
    char *screenshot_path; /* or NULL */
    int width;
    int height;
    int samples;
    int frames; /* 0: until the window closes */
    int skip_frames;
    int selected;    /* or -1 */
    int clip_meters; /* or 0 */
    int is_idle;
    int is_full_detail;
    int is_muted;
    int hides_overlay;
    int traces;
    int sweeps;
} options;

/* Stops the program, with the reason, at a bad flag or config file. */
void options_read(options *chosen, bool is_town, int argument_count, const char **arguments);
void options_free(options *chosen);

const char *method_name(method which);

/* The workers that fill the machine, given that the main thread has a processor too. */
int all_threads(void);

#endif
