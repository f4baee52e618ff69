/* From a pose and the caller's streams to a job for the skinning kernel. */
#ifndef MW_SKIN_SKIN_H
#define MW_SKIN_SKIN_H

#include "runtime/kernels/skin/job.h"
#include "runtime/pose/pose.h"

/* A job for a pose at the palette stage, with no outputs yet. */
mw_skin_job mw_skin_job_for(const mw_pose *pose);

/* Skins only the positions of blocks [first, end), to the start of `positions`. */
void mw_skin_positions(const mw_pose *pose, uint32_t first, uint32_t end, float (*positions)[3]);

/* The size of one value; 0 for MW_FORMAT_DEFAULT or an unknown format. */
uint32_t mw_format_size_bytes(mw_format format);

/* Fills in a stream's defaults and checks that it has room for `vertex_count` vertices in one of
 * two formats, the first being the default. `name` is for messages. */
mw_status mw_stream_resolve(mw_stream *stream, const mw_format formats[2], uint32_t vertex_count,
                            const char *name, mw_error *error);

#endif
