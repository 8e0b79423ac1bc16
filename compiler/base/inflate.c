// The two kinds of deflate stream that assets hold.
#include "base/inflate.h"

#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

static const char *failure_of(const z_stream *stream, int status) {
    if (status == Z_STREAM_END) {
        return stream->avail_out == 0 ? NULL : "it holds fewer bytes than it should";
    }
    if (status != Z_BUF_ERROR && status != Z_OK) {
        return "its compressed data is damaged";
    }
    return stream->avail_in == 0 ? "its compressed data is cut short"
                                 : "it holds more bytes than it should";
}

// zlib takes a negative window size to mean that the stream has no header.
static const char *inflate_all(Str packed, int window_bits, Str history, void *out, size_t size) {
    if (packed.length > UINT_MAX || history.length > UINT_MAX || size > UINT_MAX) {
        return "it is too large";
    }
    z_stream stream = {.next_in = (const Bytef *)packed.data,
                       .avail_in = (uInt)packed.length,
                       .next_out = out,
                       .avail_out = (uInt)size};
    if (inflateInit2(&stream, window_bits) != Z_OK) {
        return "there is no memory to decompress it";
    }
    if (history.length != 0) {
        (void)inflateSetDictionary(&stream, (const Bytef *)history.data, (uInt)history.length);
    }
    const char *failure = failure_of(&stream, inflate(&stream, Z_FINISH));
    (void)inflateEnd(&stream);
    return failure;
}

const char *inflate_zlib(Str packed, void *out, size_t size) {
    return inflate_all(packed, MAX_WBITS, (Str){0}, out, size);
}

const char *inflate_raw(Str packed, Str history, void *out, size_t size) {
    return inflate_all(packed, -MAX_WBITS, history, out, size);
}
