// Writing GIF animations, which loop. They carry PNG_MARKER too.
#ifndef ANIMC_IMAGE_GIF_H
#define ANIMC_IMAGE_GIF_H

#include "image/image.h"

void gif_open(Buf *out, uint32_t width, uint32_t height);
// A frame with more than 255 colours is reduced to that many, and a pixel is clear if its alpha is
// below one half. The image has the size of the whole.
void gif_add_frame(Buf *out, const Image *image, unsigned centiseconds);
void gif_close(Buf *out);

#endif
