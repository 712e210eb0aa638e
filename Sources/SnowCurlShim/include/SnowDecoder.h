// One interface to the decompressors that come with libcurl, which are loaded at run time as it is.
#ifndef SNOW_DECODER_H
#define SNOW_DECODER_H

#include <stdbool.h>
#include <stddef.h>

#pragma clang assume_nonnull begin

typedef struct SnowDecoder SnowDecoder;

typedef enum __attribute__((enum_extensibility(closed))) : int {
    SnowCodingGzip, SnowCodingDeflate, SnowCodingBrotli, SnowCodingZstandard,
} SnowCoding;

typedef struct {
    size_t consumed, produced;
    // Whether the input may end here.
    bool isComplete;
    bool hasFailed;
} SnowDecoded;

// Whether the library for `coding` is installed.
bool snow_decoder_exists(SnowCoding coding);
// Null without the library.
SnowDecoder *_Nullable snow_decoder_new(SnowCoding coding);
void snow_decoder_free(SnowDecoder *decoder);
// Stops when the input is used up or the output is full. After a full output, more may come without new input.
SnowDecoded snow_decode(SnowDecoder *decoder, const void *_Nullable input, size_t count, void *output, size_t room);

#pragma clang assume_nonnull end
#endif
