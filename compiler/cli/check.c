// animc check
#include "cli/assets.h"
#include "gen/page/findings.h"

#include <string.h>

int command_check(Job job, Console *console) {
    Assets assets = assets_of_operands(job);
    for (size_t i = 0; i < assets.count; i++) {
        asset_load(job, &assets.items[i], true);
    }
    const char *format = option_text(job.options, "--format", "text");
    if (strcmp(format, "json") == 0) {
        findings_json(job.context, &console->out.buf);
    } else if (strcmp(format, "sarif") == 0) {
        size_t count = 0;
        const WarningSpec **warnings = warnings_all(job.context->arena, &count);
        findings_sarif(job.context, warnings, count, &console->out.buf);
    }
    console->diagnostics_printed = strcmp(format, "text") != 0;
    return STATUS_SUCCESS;
}
