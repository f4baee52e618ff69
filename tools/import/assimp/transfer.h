/* Sends a scene, its inputs and its messages from one process to another that runs the same
 * program. */
#ifndef TOOLS_IMPORT_ASSIMP_TRANSFER_H
#define TOOLS_IMPORT_ASSIMP_TRANSFER_H

#include "tools/base/inputs.h"
#include "tools/base/report.h"
#include "tools/scene/scene.h"

#include <stdio.h>

/* Sends the messages from `first_message` on, then `source`, which has passed scene_check; or
 * only the messages when it is NULL. A failure shows at the other end. */
void transfer_send(FILE *stream, scene *source, inputs *read, report *log, uint32_t first_message);

typedef enum transfer_outcome {
    TRANSFER_SCENE,
    TRANSFER_NO_SCENE,
    TRANSFER_BROKEN /* the stream ended early */
} transfer_outcome;

/* Adds the messages to `log`. Unless a scene arrives, `result` is only fit to be freed. */
transfer_outcome transfer_receive(FILE *stream, scene *result, inputs *read, report *log);

#endif
