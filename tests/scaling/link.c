/* Prints the processor seconds that linking a clip library to a character takes, and the summed
 * diagonals of the bounds that it finds. */
#include <marrow/asset.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

static double diagonal(const mw_bounds *bounds) {
    return hypotf(hypotf(bounds->max[0] - bounds->min[0], bounds->max[1] - bounds->min[1]),
                  bounds->max[2] - bounds->min[2]);
}

int main(int argument_count, char **arguments) {
    if (argument_count != 3) {
        fputs("Usage: bench_link CHARACTER.marrow LIBRARY.marrow\n", stderr);
        return 2;
    }
    mw_asset *character = NULL;
    mw_asset *library = NULL;
    mw_asset *linked = NULL;
    mw_error error;
    mw_status status = mw_asset_open_file(arguments[1], NULL, &character, &error);
    if (status == MW_OK)
        status = mw_asset_open_file(arguments[2], NULL, &library, &error);
    clock_t start = clock();
    if (status == MW_OK)
        status = mw_asset_link(character, library, &linked, &error);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    if (status == MW_OK) {
        double size = 0;
        for (uint32_t i = 0; i < mw_asset_get_info(linked)->clip_count; i++)
            size += diagonal(&mw_asset_get_clip(linked, i)->bounds);
        printf("%f %f\n", seconds, size);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    mw_asset_close(linked);
    mw_asset_close(library);
    mw_asset_close(character);
    return status != MW_OK;
}
