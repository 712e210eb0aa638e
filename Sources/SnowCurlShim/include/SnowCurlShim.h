// The part of libcurl that Snow uses, declared here so that no development package is needed.
//
// The library is loaded at run time: without its development package there is no libcurl.so to link against.
#ifndef SNOW_CURL_SHIM_H
#define SNOW_CURL_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "SnowDecoder.h"

#pragma clang assume_nonnull begin

typedef struct SnowCurlEasy SnowCurlEasy;
typedef struct SnowCurlMulti SnowCurlMulti;
typedef struct SnowCurlList SnowCurlList;
typedef struct SnowCurlShare SnowCurlShare;

// libcurl's CURLOPT_ values.
typedef enum __attribute__((enum_extensibility(open))) : int {
    SnowCurlOptionNoBody = 44,
    SnowCurlOptionUpload = 46,
    SnowCurlOptionProxyTunnel = 61,
    SnowCurlOptionFreshConnect = 74,
    SnowCurlOptionHttpVersion = 84,
    SnowCurlOptionNoSignal = 99,
    SnowCurlOptionConnectOnly = 141,
    SnowCurlOptionConnectTimeoutMilliseconds = 156,
    SnowCurlOptionTcpKeepAlive = 213,
    SnowCurlOptionPathAsIs = 234,
    SnowCurlOptionPipeWait = 237,
    SnowCurlOptionSuppressConnectHeaders = 265,
    SnowCurlOptionQuickExit = 322,
    SnowCurlOptionUrl = 10002,
    SnowCurlOptionUserAgent = 10018,
    SnowCurlOptionMethod = 10036,
    SnowCurlOptionRootsFile = 10065,
    SnowCurlOptionPinnedPublicKey = 10230,
} SnowCurlOption;

// libcurl's CURLMOPT_ values.
typedef enum __attribute__((enum_extensibility(open))) : int {
    SnowCurlMultiOptionMultiplex = 3,
    SnowCurlMultiOptionIdleConnections = 6,
    SnowCurlMultiOptionHostConnections = 7,
} SnowCurlMultiOption;

// libcurl's CURLINFO_ values.
typedef enum __attribute__((enum_extensibility(open))) : int {
    SnowCurlInfoSystemError = 0x200000 + 25,
    SnowCurlInfoDefaultRootsFile = 0x100000 + 61,
    SnowCurlInfoDefaultRootsFolder = 0x100000 + 62,
} SnowCurlInfo;

// The layout of libcurl's curl_waitfd.
typedef struct {
    int descriptor;
    short events;
    short readyEvents;
} SnowCurlWait;

typedef size_t (*SnowCurlBytesCallback)(char *bytes, size_t one, size_t count, void *context);

// What one transfer calls. It must outlive the transfer.
typedef struct {
    void *context;
    SnowCurlBytesCallback header, write, read;
    // Called before each attempt to send the request, which goes ahead only on true. Needs libcurl 7.80.
    bool (*maySend)(void *context);
} SnowCurlCallbacks;

// Loads and sets up libcurl, once. Returns its version as 0xXXYYZZ, or 0 if there is none, or none as new as 7.68.
int snow_curl_load(void);
const char *snow_curl_describe(int code);

SnowCurlEasy *_Nullable snow_curl_easy_new(void);
void snow_curl_easy_free(SnowCurlEasy *easy);
// These return libcurl's result code, which is 0 on success.
int snow_curl_set_number(SnowCurlEasy *easy, SnowCurlOption option, long value);
int snow_curl_set_text(SnowCurlEasy *easy, SnowCurlOption option, const char *_Nullable value);
int snow_curl_set_headers(SnowCurlEasy *easy, SnowCurlList *_Nullable headers);
int snow_curl_set_upload_length(SnowCurlEasy *easy, int64_t length);
int snow_curl_set_roots(SnowCurlEasy *easy, const void *pem, size_t length);
void snow_curl_set_callbacks(SnowCurlEasy *easy, SnowCurlCallbacks *callbacks);
// `buffer` takes the detailed message of a failure, and must hold 256 bytes.
void snow_curl_set_message_buffer(SnowCurlEasy *easy, char *buffer);
long snow_curl_get_number(SnowCurlEasy *easy, SnowCurlInfo info);
const char *_Nullable snow_curl_get_text(SnowCurlEasy *easy, SnowCurlInfo info);
int snow_curl_get_socket(SnowCurlEasy *easy);
// The server's certificate in DER, on fresh, reused and resumed connections alike; to be freed by the caller.
// Null unless libcurl uses OpenSSL.
void *_Nullable snow_curl_copy_leaf(SnowCurlEasy *easy, size_t *length);
// False, too, unless libcurl uses OpenSSL.
bool snow_curl_is_http2(SnowCurlEasy *easy);
int snow_curl_resume(SnowCurlEasy *easy);
int snow_curl_send(SnowCurlEasy *easy, const void *bytes, size_t count, size_t *sent);
int snow_curl_receive(SnowCurlEasy *easy, void *bytes, size_t room, size_t *received);

SnowCurlList *_Nullable snow_curl_list_append(SnowCurlList *_Nullable list, const char *line);
void snow_curl_list_free(SnowCurlList *_Nullable list);

// A cache of TLS sessions, for handles on one thread.
SnowCurlShare *_Nullable snow_curl_sessions_new(void);
void snow_curl_sessions_free(SnowCurlShare *_Nullable sessions);
void snow_curl_set_sessions(SnowCurlEasy *easy, SnowCurlShare *_Nullable sessions);

SnowCurlMulti *_Nullable snow_curl_multi_new(void);
void snow_curl_multi_free(SnowCurlMulti *multi);
void snow_curl_multi_set(SnowCurlMulti *multi, SnowCurlMultiOption option, long value);
int snow_curl_multi_add(SnowCurlMulti *multi, SnowCurlEasy *easy);
void snow_curl_multi_remove(SnowCurlMulti *multi, SnowCurlEasy *easy);
void snow_curl_multi_perform(SnowCurlMulti *multi);
// The next transfer that has ended, with its result code.
SnowCurlEasy *_Nullable snow_curl_multi_next_done(SnowCurlMulti *multi, int *code);
void snow_curl_multi_poll(SnowCurlMulti *multi, SnowCurlWait *_Nullable extra, unsigned count, int milliseconds);
// The only call that other threads may make.
void snow_curl_multi_wake(SnowCurlMulti *multi);

// Names the calling thread, and keeps its writes to a closed connection from killing the process.
void snow_curl_prepare_thread(void);

// Applies a WebSocket's four-byte mask. In Swift without the optimizer this takes seconds for a large message.
void snow_mask(void *bytes, size_t count, const void *key);

#pragma clang assume_nonnull end
#endif
