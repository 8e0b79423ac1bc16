// animc render: reads how to look at the asset, picks frames of its film, and writes the picture.
#include "base/system/os.h"
#include "base/system/output.h"
#include "base/system/path.h"
#include "cli/assets.h"
#include "cli/view.h"
#include "image/gif.h"
#include "image/png.h"

#include <math.h>
#include <time.h>

enum {
    MOST_GIF_FRAMES = 10000,
    MOST_GIF_BYTES = 1 << 30,
    // Browsers show a shorter frame for a tenth of a second.
    LEAST_GIF_CENTISECONDS = 2,
    PROGRESS_SECONDS = 2,
};

// Frames `first`, `first + step` and so on, up to but not including `end`.
typedef struct Frames {
    size_t first;
    size_t end;
    size_t step;
} Frames;

typedef struct Progress {
    Console *console;
    time_t last_shown;
    bool has_open_line;
} Progress;

static void show_progress(Progress *progress, size_t frame, size_t end) {
    time_t now = time(NULL);
    if (difftime(now, progress->last_shown) < PROGRESS_SECONDS) {
        return;
    }
    Stream *err = &progress->console->err;
    progress->last_shown = now;
    progress->has_open_line = err->file && os_is_terminal(err->file);
    buf_printf(&err->buf, "%srendering: frame %zu of %zu%s", progress->has_open_line ? "\r" : "",
               frame, end, progress->has_open_line ? "" : "\n");
    stream_flush(err);
}

static bool choose_frames(Job job, const Film *film, bool animated, Frames *frames) {
    const Options *options = job.options;
    size_t still = film->ends_on_still && !animated ? film->frame_count - 1 : 0;
    size_t first = (size_t)option_integer(options, "--frame", (int64_t)still);
    if (first >= film->frame_count && !film->endless) {
        diag_trouble(job.context, "usage", "there is no frame %zu; the last is %zu", first,
                     film->frame_count - 1);
        return false;
    }
    size_t left = film->endless ? film->frame_count : film->frame_count - first;
    size_t count = animated ? (size_t)option_integer(options, "--frames", (int64_t)left) : 1;
    if (count > left && !film->endless) {
        diag_trouble(job.context, "usage", "there are only %s from frame %zu on",
                     str_counted(job.context->arena, left, "frame", "frames"), first);
        return false;
    }
    double least_step = ceil(LEAST_GIF_CENTISECONDS * 10 / fmax(film->frame_milliseconds, 1));
    size_t step = (size_t)option_integer(options, "--step", (int64_t)least_step);
    if (count == 0 || (count - 1) / step >= MOST_GIF_FRAMES) {
        diag_trouble(job.context, "usage", "a GIF takes 1 to %d pictures; see --frames and --step",
                     MOST_GIF_FRAMES);
        return false;
    }
    *frames = (Frames){first, first + count, step};
    return true;
}

// Rounding the moments, and not the lengths, keeps the whole animation in time.
static unsigned centiseconds_of(const Film *film, const Frames *frames, size_t frame) {
    size_t next = frame + frames->step < frames->end ? frame + frames->step : frames->end;
    double start = round((double)(frame - frames->first) * film->frame_milliseconds / 10);
    double end = round((double)(next - frames->first) * film->frame_milliseconds / 10);
    return (unsigned)fmin(fmax(end - start, LEAST_GIF_CENTISECONDS), UINT16_MAX);
}

static void encode(Context *context, const Film *film, const Frames *frames, bool animated,
                   Console *console, Buf *out) {
    Image *image = image_new(context->arena, film->width, film->height);
    Progress progress = {console, time(NULL), false};
    if (animated) {
        gif_open(out, film->width, film->height);
    }
    size_t wanted = frames->first;
    for (size_t frame = 0; wanted < frames->end; frame++) {
        show_progress(&progress, frame, frames->end);
        film->next(film->self, frame == wanted || film->keeps_traces ? image->rgba : NULL);
        if (frame != wanted) {
            continue;
        }
        wanted += frames->step;
        if (!animated) {
            png_write(out, image);
        } else if (out->length < MOST_GIF_BYTES) {
            gif_add_frame(out, image, centiseconds_of(film, frames, frame));
        } else {
            diag_trouble(context, "usage", "the GIF would pass 1 GiB; see --size and --frames");
            break;
        }
    }
    if (animated) {
        gif_close(out);
    }
    buf_put(&console->err.buf, progress.has_open_line ? "\n" : "");
}

static bool check_output(Job job, const char *path, bool *animated) {
    Str extension = str_of(path ? path_extension(path) : "");
    *animated = str_is_any_case(extension, ".gif");
    if (!*animated && !str_is_any_case(extension, ".png")) {
        diag_trouble(job.context, "usage", "render needs -o OUT.png or -o OUT.gif");
        return false;
    }
    if (!*animated &&
        (option_flag(job.options, "--frames") || option_flag(job.options, "--step"))) {
        diag_trouble(job.context, "usage",
                     "a PNG holds one frame; choose it with --frame, or write a .gif");
        return false;
    }
    return true;
}

static bool open_film(Job job, Console *console, Film *film) {
    Asset asset;
    View view;
    if (!view_of_options(job, &view) || !asset_of_operands(job, 1, &asset) ||
        !asset_supports(job, &asset, asset.language->render, "render")) {
        return false;
    }
    job = job_for_pictures(job, asset.language);
    bool has_input = option_flag(job.options, "--input");
    if (!asset_supports(job, &asset, !has_input || asset.language->run_reads_input, "--input") ||
        !asset_load(job, &asset, false)) {
        return false;
    }
    const Source *input = has_input ? asset_trace_input(job, &asset, console->in) : NULL;
    if (job_has_failed(job)) {
        return false;
    }
    asset.language->render(job, asset.loaded, input, &view, film);
    return !job_has_failed(job);
}

int command_render(Job job, Console *console) {
    Context *context = job.context;
    const char *path = option_text(job.options, "-o", NULL);
    bool animated = false;
    Film film = {0};
    Frames frames = {0};
    if (!check_output(job, path, &animated) || !open_film(job, console, &film) ||
        !choose_frames(job, &film, animated, &frames)) {
        return STATUS_ERRORS;
    }
    Buf bytes = buf_new(context->arena);
    encode(context, &film, &frames, animated, console, &bytes);
    if (!job_has_failed(job)) {
        Outputs outputs = {0};
        VEC_PUSH(context->arena, &outputs, (Output){path, buf_str(&bytes), PNG_MARKER});
        outputs_write(context, path_folder(context->arena, path), &outputs);
    }
    return STATUS_SUCCESS;
}
