#include "base/system/stream.h"

#include <errno.h>

enum { DRAIN_AT = 64 * 1024 };

bool stream_flush(Stream *stream) {
    if (!stream->file) {
        return stream->buf.length <= stream->limit;
    }
    Str text = buf_str(&stream->buf);
    if (stream->error == 0 && (fwrite(text.data, 1, text.length, stream->file) != text.length ||
                               fflush(stream->file) != 0)) {
        stream->error = errno != 0 ? errno : EIO;
    }
    stream->buf.length = 0;
    return stream->error == 0;
}

bool stream_drain(Stream *stream) {
    return stream->file && stream->buf.length < DRAIN_AT ? stream->error == 0
                                                         : stream_flush(stream);
}
