#include "SnowDecoder.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

// The layouts of zlib's z_stream, and of Zstandard's ZSTD_inBuffer and ZSTD_outBuffer.
typedef struct {
    const unsigned char *input; unsigned inputLeft; unsigned long inputTotal;
    unsigned char *output; unsigned outputLeft; unsigned long outputTotal;
    void *message, *state, *allocate, *release, *context;
    int dataType; unsigned long checksum, reserved;
} ZlibStream;
typedef struct { const void *bytes; size_t size, position; } ZstandardBuffer;

struct SnowDecoder {
    SnowCoding coding;
    bool hasStarted, isComplete, ignoresRest;
    ZlibStream zlib;
    void *state;
};

static struct {
    int (*start)(ZlibStream *, int window, const char *version, int size);
    int (*reset)(ZlibStream *);
    int (*run)(ZlibStream *, int flush);
    int (*end)(ZlibStream *);
} zlib;

static struct {
    void *(*start)(void *allocate, void *release, void *context);
    int (*run)(void *, size_t *inputLeft, const void **input, size_t *outputLeft, void **output, size_t *total);
    void (*end)(void *);
} brotli;

static struct {
    void *(*start)(void);
    size_t (*run)(void *, ZstandardBuffer *output, ZstandardBuffer *input);
    unsigned (*isError)(size_t);
    size_t (*end)(void *);
} zstandard;

enum {
    ZlibOK = 0, ZlibStreamEnd = 1, ZlibNoProgress = -5, ZlibAnyHeader = 15 + 32, ZlibNoHeader = -15,
    GzipFirstByte = 0x1F, DeflateMethod = 8, BrotliError = 0, BrotliEnd = 1,
};

static void *find(const char *library, const char *name) {
    void *handle = dlopen(library, RTLD_NOW);
    return handle ? dlsym(handle, name) : NULL;
}

static void load(void) {
    zlib.start = find("libz.so.1", "inflateInit2_");
    zlib.reset = find("libz.so.1", "inflateReset");
    zlib.run = find("libz.so.1", "inflate");
    zlib.end = find("libz.so.1", "inflateEnd");
    brotli.start = find("libbrotlidec.so.1", "BrotliDecoderCreateInstance");
    brotli.run = find("libbrotlidec.so.1", "BrotliDecoderDecompressStream");
    brotli.end = find("libbrotlidec.so.1", "BrotliDecoderDestroyInstance");
    zstandard.start = find("libzstd.so.1", "ZSTD_createDStream");
    zstandard.run = find("libzstd.so.1", "ZSTD_decompressStream");
    zstandard.isError = find("libzstd.so.1", "ZSTD_isError");
    zstandard.end = find("libzstd.so.1", "ZSTD_freeDStream");
}

bool snow_decoder_exists(SnowCoding coding) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (coding == SnowCodingBrotli) return brotli.start && brotli.run && brotli.end;
    if (coding == SnowCodingZstandard) return zstandard.start && zstandard.run && zstandard.isError && zstandard.end;
    return zlib.start && zlib.reset && zlib.run && zlib.end;
}

SnowDecoder *snow_decoder_new(SnowCoding coding) {
    SnowDecoder *decoder = snow_decoder_exists(coding) ? calloc(1, sizeof *decoder) : NULL;
    if (decoder) decoder->coding = coding;
    return decoder;
}

void snow_decoder_free(SnowDecoder *decoder) {
    if (decoder->zlib.state) zlib.end(&decoder->zlib);
    if (decoder->state && decoder->coding == SnowCodingBrotli) brotli.end(decoder->state);
    if (decoder->state && decoder->coding == SnowCodingZstandard) zstandard.end(decoder->state);
    free(decoder);
}

static bool start(SnowDecoder *decoder, unsigned char first) {
    decoder->hasStarted = true;
    if (decoder->coding == SnowCodingBrotli) return (decoder->state = brotli.start(NULL, NULL, NULL));
    if (decoder->coding == SnowCodingZstandard) return (decoder->state = zstandard.start());
    // "deflate" should have zlib's header, but some servers leave it out. No bare stream starts like a header.
    bool isBare = decoder->coding == SnowCodingDeflate && first != GzipFirstByte && (first & 0x0F) != DeflateMethod;
    // zlib compares only the major version.
    return zlib.start(&decoder->zlib, isBare ? ZlibNoHeader : ZlibAnyHeader, "1", sizeof(ZlibStream)) == ZlibOK;
}

static SnowDecoded run_zlib(ZlibStream *stream, const void *input, size_t count, void *output, size_t room) {
    stream->input = input;
    stream->inputLeft = count < UINT_MAX ? (unsigned)count : UINT_MAX;
    stream->output = output;
    stream->outputLeft = room < UINT_MAX ? (unsigned)room : UINT_MAX;
    unsigned offered = stream->inputLeft, space = stream->outputLeft;
    int code = zlib.run(stream, 0);
    bool hasFailed = code != ZlibOK && code != ZlibStreamEnd && code != ZlibNoProgress;
    return (SnowDecoded){offered - stream->inputLeft, space - stream->outputLeft, code == ZlibStreamEnd, hasFailed};
}

static SnowDecoded run_brotli(void *state, const void *input, size_t count, void *output, size_t room) {
    size_t inputLeft = count, outputLeft = room;
    int code = brotli.run(state, &inputLeft, &input, &outputLeft, &output, NULL);
    return (SnowDecoded){count - inputLeft, room - outputLeft, code == BrotliEnd, code == BrotliError};
}

static SnowDecoded run_zstandard(void *state, const void *input, size_t count, void *output, size_t room) {
    ZstandardBuffer source = {input, count, 0}, target = {output, room, 0};
    size_t missing = zstandard.run(state, &target, &source);
    return (SnowDecoded){source.position, target.position, missing == 0, zstandard.isError(missing) != 0};
}

SnowDecoded snow_decode(SnowDecoder *decoder, const void *input, size_t count, void *output, size_t room) {
    // A reply without a body, as to HEAD, still names its coding.
    if (count == 0 && (decoder->isComplete || !decoder->hasStarted)) return (SnowDecoded){.isComplete = true};
    const unsigned char *bytes = input;
    if (!decoder->hasStarted && !start(decoder, bytes[0])) return (SnowDecoded){.hasFailed = true};
    // gzip and Zstandard may hold several streams in a row. Anything else after the end is padding.
    if (decoder->isComplete && decoder->coding != SnowCodingZstandard) {
        if (decoder->coding != SnowCodingGzip || bytes[0] != GzipFirstByte) decoder->ignoresRest = true;
        if (decoder->ignoresRest) return (SnowDecoded){.consumed = count, .isComplete = true};
        zlib.reset(&decoder->zlib);
    }
    SnowDecoded result = decoder->coding == SnowCodingBrotli ? run_brotli(decoder->state, input, count, output, room)
        : decoder->coding == SnowCodingZstandard ? run_zstandard(decoder->state, input, count, output, room)
        : run_zlib(&decoder->zlib, input, count, output, room);
    decoder->isComplete = result.isComplete;
    return result;
}
