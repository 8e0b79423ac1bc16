#include "draw_gl.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Shaders. Each combination of features gets a program that has only those. ---- */

enum { TEXTURED = 1, DROPS_PIXELS = 2, OUTLINED = 4, FEATURE_SETS = 8, LIGHTINGS = 5 };
enum { POSITION, NORMAL, UV, COLOUR };

static const char vertex_shader[] =
    "attribute vec3 position, normal;\n"
    "attribute vec2 uv;\n"
    "attribute vec4 own_colour;\n"
    "uniform mat4 to_clip;\n"
    "uniform mat3 turn;\n"
    "uniform vec4 colour, uv_change;\n"
    "uniform vec3 diffuse, light;\n"
    "uniform float outline;\n"
    "varying vec4 shade;\n"
    "varying vec2 place;\n"
    "void main() {\n"
    "    vec3 moved = OUTLINED ? position + outline * normalize(normal) : position;\n"
    "    gl_Position = to_clip * vec4(moved, 1.0);\n"
    "    float t = dot(LIGHTING == PRIMITIVE ? turn * normal : normalize(turn * normal), light);\n"
    "    bool wraps = LIGHTING == WRAPPED || LIGHTING == TOON;\n"
    "    t = LIGHTING == NONE ? 0.0 : clamp(t, wraps ? -1.0 : 0.0, 1.0);\n"
    "    shade = clamp(colour + vec4(diffuse * t, 0.0), 0.0, 1.0) * own_colour;\n"
    "    place = (LIGHTING == TOON ? vec2(t + 1.0, 0.0) : uv) * uv_change.xy + uv_change.zw;\n"
    "}\n";

static const char fragment_shader[] =
    "uniform sampler2D image;\n"
    "uniform float least_alpha;\n"
    "varying vec4 shade;\n"
    "varying vec2 place;\n"
    "void main() {\n"
    "    gl_FragColor = TEXTURED ? shade * texture2D(image, place) : shade;\n"
    "    if (DROPS_PIXELS && gl_FragColor.a < least_alpha) discard;\n"
    "}\n";

typedef struct program {
    GLuint id;
    GLint to_clip, turn, colour, uv_change, diffuse, light, outline, least_alpha;
} program;

/* A buffer or a texture that has been uploaded. */
typedef struct upload {
    const void *address;
    GLuint id;
    bool is_texture;
} upload;

/* Quads take their indices from one buffer, which serves this many at a time. */
enum { QUADS_IN_A_BATCH = 4096 };

struct draw_gl {
    program programs[LIGHTINGS][FEATURE_SETS];
    GLuint frame_vertices; /* a copy of the list's own */
    GLuint quad_indices;
    upload *uploads;
    size_t upload_count;
};

static void *checked(void *memory) {
    if (memory == NULL) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static void attach_shader(GLuint id, GLenum stage, const char *settings, const char *text) {
    const char *parts[] = {settings, text};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, NULL);
    glCompileShader(shader);
    glAttachShader(id, shader);
    glDeleteShader(shader);
}

static const char *truth(unsigned bit) {
    return bit != 0 ? "true" : "false";
}

/* Links it the first time that it is asked for. NULL, after a message, if that fails. */
static const program *find_program(draw_gl *gl, unsigned lighting, unsigned features) {
    program *found = &gl->programs[lighting % LIGHTINGS][features];
    if (found->id != 0) {
        return found;
    }
    char text[512];
    snprintf(text, sizeof text,
             "#version 120\n"
             "const int NONE = %d, WRAPPED = %d, PRIMITIVE = %d, TOON = %d, LIGHTING = %u;\n"
             "const bool TEXTURED = %s, DROPS_PIXELS = %s, OUTLINED = %s;\n",
             ANIMC_LIGHT_NONE, ANIMC_LIGHT_WRAPPED, ANIMC_LIGHT_PRIMITIVE, ANIMC_LIGHT_TOON,
             lighting, truth(features & TEXTURED), truth(features & DROPS_PIXELS),
             truth(features & OUTLINED));
    GLuint id = glCreateProgram();
    attach_shader(id, GL_VERTEX_SHADER, text, vertex_shader);
    attach_shader(id, GL_FRAGMENT_SHADER, text, fragment_shader);
    glBindAttribLocation(id, POSITION, "position");
    glBindAttribLocation(id, NORMAL, "normal");
    glBindAttribLocation(id, UV, "uv");
    glBindAttribLocation(id, COLOUR, "own_colour");
    glLinkProgram(id);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(id, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        glGetProgramInfoLog(id, sizeof text, NULL, text);
        fprintf(stderr, "cannot link the shaders: %s\n", text);
        glDeleteProgram(id);
        return NULL;
    }
    *found = (program){id,
                       glGetUniformLocation(id, "to_clip"),
                       glGetUniformLocation(id, "turn"),
                       glGetUniformLocation(id, "colour"),
                       glGetUniformLocation(id, "uv_change"),
                       glGetUniformLocation(id, "diffuse"),
                       glGetUniformLocation(id, "light"),
                       glGetUniformLocation(id, "outline"),
                       glGetUniformLocation(id, "least_alpha")};
    return found;
}

/* ---- Uploads ---- */

/* Its id is 0 if it is new. */
static upload *find_upload(draw_gl *gl, const void *address, bool is_texture) {
    for (size_t i = 0; i < gl->upload_count; i++) {
        if (gl->uploads[i].address == address && gl->uploads[i].is_texture == is_texture) {
            return &gl->uploads[i];
        }
    }
    gl->uploads = checked(realloc(gl->uploads, (gl->upload_count + 1) * sizeof *gl->uploads));
    gl->uploads[gl->upload_count] = (upload){address, 0, is_texture};
    return &gl->uploads[gl->upload_count++];
}

/* Binds the buffer that holds an array, and gives the array's offset in it. */
static uintptr_t bind_array(draw_gl *gl, const animc_draw_list *list, GLenum target,
                            const void *array, size_t size) {
    uintptr_t offset = (uintptr_t)array - (uintptr_t)list->vertices;
    if (offset < list->vertex_count * sizeof *list->vertices) {
        glBindBuffer(target, gl->frame_vertices);
        return offset;
    }
    upload *buffer = find_upload(gl, array, false);
    if (buffer->id == 0) {
        glGenBuffers(1, &buffer->id);
        glBindBuffer(target, buffer->id);
        glBufferData(target, (GLsizeiptr)size, array, GL_STATIC_DRAW);
    }
    glBindBuffer(target, buffer->id);
    return 0;
}

static void upload_texels(const animc_texture *texture) {
    size_t count = (size_t)texture->width * texture->height;
    animc_argb *texels = checked(malloc(count * sizeof *texels + 1));
    for (size_t i = 0; i < count; i++) {
        texels[i] = animc_texture_texel(texture, (unsigned)(i % texture->width),
                                        (unsigned)(i / texture->width));
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->width, texture->height, 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, texels);
    free(texels);
}

static void bind_texture(draw_gl *gl, const animc_draw *draw) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    upload *texture = find_upload(gl, draw->texture, true);
    if (texture->id == 0) {
        glGenTextures(1, &texture->id);
        glBindTexture(GL_TEXTURE_2D, texture->id);
        upload_texels(draw->texture);
    }
    GLint filter = (draw->flags & ANIMC_DRAW_BILINEAR) ? GL_LINEAR : GL_NEAREST;
    glBindTexture(GL_TEXTURE_2D, texture->id);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[draw->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[draw->wrap[1]]);
}

/* ---- Matrices, in rows ---- */

static void append(float rows[4][4], const animc_matrix *first) {
    for (int row = 0; row < 4; row++) {
        const float x = rows[row][0], y = rows[row][1], z = rows[row][2];
        for (int column = 0; column < 4; column++) {
            rows[row][column] = x * first->m[0][column] + y * first->m[1][column] +
                                z * first->m[2][column] + (column == 3 ? rows[row][3] : 0.0f);
        }
    }
}

/* The list has pixel centres on whole numbers, and OpenGL half a pixel further on. A little less
 * than half gives a centre that lies on an edge to the same side as the list does. */
static void find_to_clip(const animc_draw_list *list, const animc_draw *draw, float rows[4][4]) {
    const float shift = 0.5f - 1.0f / 128.0f;
    const animc_camera *camera = &list->camera;
    const float across = 2.0f / (float)list->width;
    const float down = -2.0f / (float)list->height;
    const float back = draw->far_plane != 0.0f ? draw->far_plane : camera->far_plane;
    const float depth = 2.0f * back / (back - camera->near_plane);
    const float screen[4][4] = {{across, 0, 0, across * shift - 1.0f},
                                {0, down, 0, down * shift + 1.0f},
                                {0, 0, 0, 0},
                                {0, 0, 0, 1}};
    const float lens[4][4] = {{across * camera->focal, 0, -across * shift, 0},
                              {0, -down * camera->focal, -down * shift, 0},
                              {0, 0, 1.0f - depth, -depth * camera->near_plane},
                              {0, 0, -1, 0}};
    memcpy(rows, (draw->flags & ANIMC_DRAW_SCREEN) ? screen : lens, sizeof screen);
    if (!(draw->flags & ANIMC_DRAW_SCREEN)) {
        append(rows, &camera->view);
    }
    append(rows, &draw->matrix);
}

/* What normals go through: the matrix itself, or for a primitive its inverse transpose. */
static void find_turn(const animc_draw *draw, float rows[3][3]) {
    const float(*m)[4] = draw->matrix.m;
    for (int row = 0; row < 3; row++) {
        const float *a = m[(row + 1) % 3];
        const float *b = m[(row + 2) % 3];
        const float cross[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                a[0] * b[1] - a[1] * b[0]};
        const float volume = cross[0] * m[row][0] + cross[1] * m[row][1] + cross[2] * m[row][2];
        for (int i = 0; i < 3; i++) {
            rows[row][i] = draw->lighting == ANIMC_LIGHT_PRIMITIVE ? cross[i] / volume : m[row][i];
        }
    }
}

/* ---- Draws ---- */

static bool use_program(draw_gl *gl, const animc_draw_list *list, const animc_draw *draw) {
    const bool is_textured = draw->texture != NULL && draw->texture->texels != NULL;
    /* A clear pixel needs dropping only where it would show, or would write its depth. */
    const bool drops_clear =
        draw->blend == ANIMC_BLEND_FILTER ||
        (draw->blend != ANIMC_BLEND_COPY && (draw->flags & ANIMC_DRAW_DEPTH_WRITE));
    const int least_alpha = draw->least_alpha != 0 ? draw->least_alpha : drops_clear;
    const program *used =
        find_program(gl, draw->lighting,
                     (is_textured ? TEXTURED : 0u) | (least_alpha ? DROPS_PIXELS : 0u) |
                         (draw->outline != 0.0f ? OUTLINED : 0u));
    if (used == NULL) {
        return false;
    }
    float to_clip[4][4];
    float turn[3][3];
    find_to_clip(list, draw, to_clip);
    find_turn(draw, turn);
    glUseProgram(used->id);
    glUniformMatrix4fv(used->to_clip, 1, GL_TRUE, to_clip[0]);
    glUniformMatrix3fv(used->turn, 1, GL_TRUE, turn[0]);
    glUniform4fv(used->colour, 1, draw->colour);
    glUniform3fv(used->diffuse, 1, draw->diffuse);
    glUniform3fv(used->light, 1, draw->light);
    glUniform1f(used->outline, draw->outline);
    glUniform1f(used->least_alpha, ((float)least_alpha - 0.5f) / 255.0f);
    if (is_textured) {
        const float width = draw->texture->width, height = draw->texture->height;
        glUniform4f(used->uv_change, draw->uv_scale[0] / width, draw->uv_scale[1] / height,
                    draw->uv_offset[0] / width, draw->uv_offset[1] / height);
        bind_texture(gl, draw);
    }
    return true;
}

static void enable_if(GLenum capability, bool is_wanted) {
    (is_wanted ? glEnable : glDisable)(capability);
}

static void set_modes(const animc_draw *draw) {
    /* By ANIMC_BLEND_ constant: the factors of the source and of the picture. */
    static const GLenum factors[][2] = {{GL_ONE, GL_ZERO},
                                        {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
                                        {GL_SRC_ALPHA, GL_ONE},
                                        {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
                                        {GL_ZERO, GL_ONE_MINUS_SRC_COLOR}};
    const unsigned culled = draw->flags & (ANIMC_DRAW_CULL_CW | ANIMC_DRAW_CULL_CCW);
    const unsigned depth = (draw->flags & ANIMC_DRAW_SCREEN)
                               ? 0u
                               : draw->flags & (ANIMC_DRAW_DEPTH_TEST | ANIMC_DRAW_DEPTH_WRITE);
    enable_if(GL_BLEND, draw->blend != ANIMC_BLEND_COPY);
    glBlendFunc(factors[draw->blend][0], factors[draw->blend][1]);
    enable_if(GL_DEPTH_TEST, depth != 0);
    glDepthFunc((depth & ANIMC_DRAW_DEPTH_TEST) ? GL_LESS : GL_ALWAYS);
    glDepthMask((depth & ANIMC_DRAW_DEPTH_WRITE) != 0);
    enable_if(GL_CULL_FACE, culled != 0);
    glCullFace(culled == ANIMC_DRAW_CULL_CW    ? GL_BACK
               : culled == ANIMC_DRAW_CULL_CCW ? GL_FRONT
                                               : GL_FRONT_AND_BACK);
}

/* OpenGL takes an offset into a buffer as a pointer. */
static const void *as_pointer(uintptr_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

static void bind_vertices(draw_gl *gl, const animc_draw_list *list, const animc_draw *draw,
                          size_t first) {
    const GLsizei size = sizeof(animc_vertex);
    uintptr_t at = bind_array(gl, list, GL_ARRAY_BUFFER, draw->vertices,
                              draw->vertex_count * sizeof(animc_vertex)) +
                   first * sizeof(animc_vertex);
    glVertexAttribPointer(POSITION, 3, GL_FLOAT, GL_FALSE, size, as_pointer(at));
    glVertexAttribPointer(NORMAL, 3, GL_FLOAT, GL_FALSE, size,
                          as_pointer(at + offsetof(animc_vertex, normal)));
    glVertexAttribPointer(UV, 2, GL_FLOAT, GL_FALSE, size,
                          as_pointer(at + offsetof(animc_vertex, uv)));
    if (draw->colours == NULL) {
        glDisableVertexAttribArray(COLOUR);
        glVertexAttrib4f(COLOUR, 1.0f, 1.0f, 1.0f, 1.0f);
        return;
    }
    at = bind_array(gl, list, GL_ARRAY_BUFFER, draw->colours,
                    draw->vertex_count * sizeof *draw->colours);
    glEnableVertexAttribArray(COLOUR);
    glVertexAttribPointer(COLOUR, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0,
                          as_pointer(at + first * sizeof *draw->colours));
}

static void draw_shape(draw_gl *gl, const animc_draw_list *list, const animc_draw *draw) {
    if (draw->shape == ANIMC_SHAPE_QUADS) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->quad_indices);
        for (size_t first = 0; first < draw->vertex_count / 4; first += QUADS_IN_A_BATCH) {
            size_t left = draw->vertex_count / 4 - first;
            bind_vertices(gl, list, draw, 4 * first);
            glDrawElements(GL_TRIANGLES,
                           6 * (left < QUADS_IN_A_BATCH ? (GLsizei)left : QUADS_IN_A_BATCH),
                           GL_UNSIGNED_SHORT, NULL);
        }
        return;
    }
    bind_vertices(gl, list, draw, 0);
    if (draw->shape == ANIMC_SHAPE_LINES) {
        glDrawArrays(GL_LINES, 0, (GLsizei)draw->vertex_count);
        return;
    }
    GLenum type = draw->index_size == 1   ? GL_UNSIGNED_BYTE
                  : draw->index_size == 2 ? GL_UNSIGNED_SHORT
                                          : GL_UNSIGNED_INT;
    uintptr_t at = bind_array(gl, list, GL_ELEMENT_ARRAY_BUFFER, draw->indices,
                              (size_t)draw->index_count * draw->index_size);
    glDrawElements(GL_TRIANGLES, (GLsizei)draw->index_count, type, as_pointer(at));
}

void draw_gl_list(draw_gl *gl, const animc_draw_list *list) {
    const uint8_t *background = list->background;
    glDepthMask(GL_TRUE);
    glClearColor((float)background[0] / 255.0f, (float)background[1] / 255.0f,
                 (float)background[2] / 255.0f, (float)background[3] / 255.0f);
    glClear(GL_DEPTH_BUFFER_BIT | (list->clears ? GL_COLOR_BUFFER_BIT : 0));
    glBindBuffer(GL_ARRAY_BUFFER, gl->frame_vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->vertex_count * sizeof *list->vertices),
                 list->vertices, GL_STREAM_DRAW);
    glEnableVertexAttribArray(POSITION);
    glEnableVertexAttribArray(NORMAL);
    glEnableVertexAttribArray(UV);
    for (const animc_draw *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (use_program(gl, list, draw)) {
            set_modes(draw);
            draw_shape(gl, list, draw);
        }
    }
}

draw_gl *draw_gl_create(void) {
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    draw_gl *gl = checked(calloc(1, sizeof *gl));
    GLushort indices[QUADS_IN_A_BATCH * 6];
    for (int i = 0; i < QUADS_IN_A_BATCH * 6; i++) {
        indices[i] = (GLushort)(i / 6 * 4 + corners[i % 6]);
    }
    glGenBuffers(1, &gl->frame_vertices);
    glGenBuffers(1, &gl->quad_indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->quad_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    if (find_program(gl, ANIMC_LIGHT_NONE, TEXTURED) == NULL) {
        draw_gl_destroy(gl);
        return NULL;
    }
    return gl;
}

void draw_gl_destroy(draw_gl *gl) {
    for (size_t i = 0; i < gl->upload_count; i++) {
        (gl->uploads[i].is_texture ? glDeleteTextures : glDeleteBuffers)(1, &gl->uploads[i].id);
    }
    for (int i = 0; i < LIGHTINGS * FEATURE_SETS; i++) {
        glDeleteProgram(gl->programs[i / FEATURE_SETS][i % FEATURE_SETS].id);
    }
    glDeleteBuffers(1, &gl->frame_vertices);
    glDeleteBuffers(1, &gl->quad_indices);
    free(gl->uploads);
    free(gl);
}
