/* Compiled for 32-bit x86, where a uint64_t in a struct is less aligned than an atomic one. */
#include <marrow/pool.h>

_Static_assert(_Alignof(mw_task_group) == 8 && sizeof(mw_task_group) == 64,
               "a task group holds a 64-bit atomic");
