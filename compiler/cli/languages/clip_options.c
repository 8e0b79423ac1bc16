// Reads the options of clip_options.h.
#include "cli/languages/clip_options.h"

#include <float.h>
#include <string.h>

// 0 if the option is absent or wrong.
static double distance_option(Job job, const char *name) {
    const char *text = option_text(job.options, name, NULL);
    double value = 0;
    if (text != NULL && !(str_to_real(str_of(text), &value) && value > 0 && value <= FLT_MAX)) {
        diag_trouble(job.context, "usage",
                     "%s takes a distance above 0 in the model's units, such as 0.001, not '%s'",
                     name, text);
        return 0;
    }
    return value;
}

ClipTolerance clip_tolerance(Job job) {
    static const char *const dependants[] = {"--reach", "--prefer"};
    bool has_tolerance = option_text(job.options, "--tolerance", NULL) != NULL;
    for (size_t i = 0; i < COUNT_OF(dependants) && !has_tolerance; i++) {
        if (option_text(job.options, dependants[i], NULL) != NULL) {
            diag_trouble(job.context, "usage", "%s needs --tolerance", dependants[i]);
        }
    }
    ClipTolerance tolerance = {
        .prefer_speed = strcmp(option_text(job.options, "--prefer", "size"), "speed") == 0};
    tolerance.distance = distance_option(job, "--tolerance");
    tolerance.reach = distance_option(job, "--reach");
    return tolerance;
}
