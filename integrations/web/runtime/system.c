/* Memory and time. */
#include "glue.h"

#include <malloc.h>
#include <time.h>

void *web_allocate(size_t size_bytes) {
    return memalign(64, size_bytes);
}

size_t web_count_allocated_bytes(void) {
    return (size_t)mallinfo().uordblks;
}

/* The crowd reads the clock only for `wait_seconds`, which the package does not offer. A real one
 * would call JavaScript and make garbage on every frame. */
int clock_gettime(clockid_t clock, struct timespec *time) {
    (void)clock;
    *time = (struct timespec){0};
    return 0;
}
