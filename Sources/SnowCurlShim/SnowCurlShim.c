#define _GNU_SOURCE
#include "SnowCurlShim.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

// The leading fields of libcurl's curl_version_info_data, CURLMsg, curl_blob and curl_tlssessioninfo.
typedef struct { int age; const char *text; unsigned number; } Version;
typedef struct { int kind; SnowCurlEasy *easy; union { void *pointer; int code; } data; } Message;
typedef struct { const void *bytes; size_t length; unsigned flags; } Blob;
typedef struct { int backend; void *connection; } TLSSession;

#define CURL_FUNCTIONS(F) \
    F(int, global_init, long) \
    F(Version *, version_info, int) \
    F(const char *, easy_strerror, int) \
    F(SnowCurlEasy *, easy_init, void) \
    F(void, easy_cleanup, SnowCurlEasy *) \
    F(int, easy_setopt, SnowCurlEasy *, int, ...) \
    F(int, easy_getinfo, SnowCurlEasy *, int, ...) \
    F(int, easy_pause, SnowCurlEasy *, int) \
    F(int, easy_send, SnowCurlEasy *, const void *, size_t, size_t *) \
    F(int, easy_recv, SnowCurlEasy *, void *, size_t, size_t *) \
    F(SnowCurlList *, slist_append, SnowCurlList *, const char *) \
    F(void, slist_free_all, SnowCurlList *) \
    F(SnowCurlShare *, share_init, void) \
    F(int, share_setopt, SnowCurlShare *, int, ...) \
    F(int, share_cleanup, SnowCurlShare *) \
    F(SnowCurlMulti *, multi_init, void) \
    F(int, multi_cleanup, SnowCurlMulti *) \
    F(int, multi_setopt, SnowCurlMulti *, int, ...) \
    F(int, multi_add_handle, SnowCurlMulti *, SnowCurlEasy *) \
    F(int, multi_remove_handle, SnowCurlMulti *, SnowCurlEasy *) \
    F(int, multi_perform, SnowCurlMulti *, int *) \
    F(Message *, multi_info_read, SnowCurlMulti *, int *) \
    F(int, multi_poll, SnowCurlMulti *, SnowCurlWait *, unsigned, int, int *) \
    F(int, multi_wakeup, SnowCurlMulti *)

#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
static struct { CURL_FUNCTIONS(DECLARE) } curl;

static struct {
    void *(*peerCertificate)(void *connection);
    int (*encode)(void *certificate, unsigned char **der);
    void (*release)(void *certificate);
    void (*protocol)(void *connection, const unsigned char **name, unsigned *length);
} openssl;

enum {
    GlobalDefault = 3, BackendOpenSSL = 1, BlobCopy = 1, ShareData = 1, DataTLSSessions = 4,
    OptionErrorBuffer = 10010, OptionHeaders = 10023, OptionShare = 10100, OptionUploadLength = 30115, OptionRootsBlob = 40309,
    OptionWriteFunction = 20011, OptionWriteData = 10001,
    OptionReadFunction = 20012, OptionReadData = 10009,
    OptionHeaderFunction = 20079, OptionHeaderData = 10029,
    OptionSeekFunction = 20167,
    OptionPrerequestFunction = 20312, OptionPrerequestData = 10313,
    InfoActiveSocket = 0x500000 + 44, InfoTLSSession = 0x400000 + 45,
};

static int version;

static void load(void) {
#ifdef __GLIBC__
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library) return;
#define LOAD(result, name, ...) if (!(curl.name = dlsym(library, "curl_" #name))) return;
    CURL_FUNCTIONS(LOAD)
    // Asking through libcurl finds the OpenSSL that it uses, whatever else the process holds.
    openssl.peerCertificate = dlsym(library, "SSL_get1_peer_certificate");
    if (!openssl.peerCertificate) openssl.peerCertificate = dlsym(library, "SSL_get_peer_certificate");
    openssl.encode = dlsym(library, "i2d_X509");
    openssl.release = dlsym(library, "X509_free");
    openssl.protocol = dlsym(library, "SSL_get0_alpn_selected");
    if (curl.global_init(GlobalDefault) == 0) version = (int)curl.version_info(0)->number;
#endif
}

int snow_curl_load(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return version;
}

const char *snow_curl_describe(int code) { return curl.easy_strerror(code); }

SnowCurlEasy *snow_curl_easy_new(void) { return curl.easy_init(); }

void snow_curl_easy_free(SnowCurlEasy *easy) { curl.easy_cleanup(easy); }

int snow_curl_set_number(SnowCurlEasy *easy, SnowCurlOption option, long value) {
    return curl.easy_setopt(easy, option, value);
}

int snow_curl_set_text(SnowCurlEasy *easy, SnowCurlOption option, const char *value) {
    return curl.easy_setopt(easy, option, value);
}

int snow_curl_set_headers(SnowCurlEasy *easy, SnowCurlList *headers) {
    return curl.easy_setopt(easy, OptionHeaders, headers);
}

int snow_curl_set_upload_length(SnowCurlEasy *easy, int64_t length) {
    return curl.easy_setopt(easy, OptionUploadLength, length);
}

int snow_curl_set_roots(SnowCurlEasy *easy, const void *pem, size_t length) {
    Blob blob = {pem, length, BlobCopy};
    return curl.easy_setopt(easy, OptionRootsBlob, &blob);
}

static int prerequest(SnowCurlCallbacks *callbacks, char *remote, char *local, int remotePort, int localPort) {
    return callbacks->maySend(callbacks->context) ? 0 : 1;
}

// libcurl rewinds only to send again, and `maySend` starts the body afresh when it allows that.
static int seek(void *context, int64_t offset, int origin) { return 0; }

void snow_curl_set_callbacks(SnowCurlEasy *easy, SnowCurlCallbacks *callbacks) {
    curl.easy_setopt(easy, OptionHeaderFunction, callbacks->header);
    curl.easy_setopt(easy, OptionHeaderData, callbacks->context);
    curl.easy_setopt(easy, OptionWriteFunction, callbacks->write);
    curl.easy_setopt(easy, OptionWriteData, callbacks->context);
    curl.easy_setopt(easy, OptionReadFunction, callbacks->read);
    curl.easy_setopt(easy, OptionReadData, callbacks->context);
    if (curl.easy_setopt(easy, OptionPrerequestFunction, prerequest) == 0) {
        curl.easy_setopt(easy, OptionPrerequestData, callbacks);
        curl.easy_setopt(easy, OptionSeekFunction, seek);
    }
}

void snow_curl_set_message_buffer(SnowCurlEasy *easy, char *buffer) {
    curl.easy_setopt(easy, OptionErrorBuffer, buffer);
}

long snow_curl_get_number(SnowCurlEasy *easy, SnowCurlInfo info) {
    long value = 0;
    curl.easy_getinfo(easy, info, &value);
    return value;
}

const char *snow_curl_get_text(SnowCurlEasy *easy, SnowCurlInfo info) {
    const char *value = NULL;
    curl.easy_getinfo(easy, info, &value);
    return value;
}

int snow_curl_get_socket(SnowCurlEasy *easy) {
    int descriptor = -1;
    curl.easy_getinfo(easy, InfoActiveSocket, &descriptor);
    return descriptor;
}

static void *openssl_connection(SnowCurlEasy *easy) {
    TLSSession *session = NULL;
    if (!openssl.peerCertificate || !openssl.encode || !openssl.release || !openssl.protocol) return NULL;
    if (curl.easy_getinfo(easy, InfoTLSSession, &session) != 0 || !session) return NULL;
    return session->backend == BackendOpenSSL ? session->connection : NULL;
}

// libcurl itself tells the version only once the reply has come.
bool snow_curl_is_http2(SnowCurlEasy *easy) {
    void *connection = openssl_connection(easy);
    const unsigned char *name = NULL;
    unsigned length = 0;
    if (connection) openssl.protocol(connection, &name, &length);
    return length == 2 && memcmp(name, "h2", 2) == 0;
}

void *snow_curl_copy_leaf(SnowCurlEasy *easy, size_t *length) {
    void *connection = openssl_connection(easy);
    void *certificate = connection ? openssl.peerCertificate(connection) : NULL;
    if (!certificate) return NULL;
    int size = openssl.encode(certificate, NULL);
    unsigned char *der = size > 0 ? malloc((size_t)size) : NULL;
    unsigned char *cursor = der;
    if (der) *length = (size_t)(openssl.encode(certificate, &cursor) == size ? size : 0);
    openssl.release(certificate);
    return der;
}

int snow_curl_resume(SnowCurlEasy *easy) { return curl.easy_pause(easy, 0); }

int snow_curl_send(SnowCurlEasy *easy, const void *bytes, size_t count, size_t *sent) {
    return curl.easy_send(easy, bytes, count, sent);
}

int snow_curl_receive(SnowCurlEasy *easy, void *bytes, size_t room, size_t *received) {
    return curl.easy_recv(easy, bytes, room, received);
}

SnowCurlList *snow_curl_list_append(SnowCurlList *list, const char *line) { return curl.slist_append(list, line); }

void snow_curl_list_free(SnowCurlList *list) { curl.slist_free_all(list); }

SnowCurlShare *snow_curl_sessions_new(void) {
    SnowCurlShare *sessions = curl.share_init();
    if (sessions) curl.share_setopt(sessions, ShareData, DataTLSSessions);
    return sessions;
}

void snow_curl_sessions_free(SnowCurlShare *sessions) { curl.share_cleanup(sessions); }

void snow_curl_set_sessions(SnowCurlEasy *easy, SnowCurlShare *sessions) {
    curl.easy_setopt(easy, OptionShare, sessions);
}

SnowCurlMulti *snow_curl_multi_new(void) { return curl.multi_init(); }

void snow_curl_multi_free(SnowCurlMulti *multi) { curl.multi_cleanup(multi); }

void snow_curl_multi_set(SnowCurlMulti *multi, SnowCurlMultiOption option, long value) {
    curl.multi_setopt(multi, option, value);
}

int snow_curl_multi_add(SnowCurlMulti *multi, SnowCurlEasy *easy) { return curl.multi_add_handle(multi, easy); }

void snow_curl_multi_remove(SnowCurlMulti *multi, SnowCurlEasy *easy) { curl.multi_remove_handle(multi, easy); }

void snow_curl_multi_perform(SnowCurlMulti *multi) {
    int running;
    curl.multi_perform(multi, &running);
}

SnowCurlEasy *snow_curl_multi_next_done(SnowCurlMulti *multi, int *code) {
    int remaining;
    Message *message = curl.multi_info_read(multi, &remaining);
    if (!message) return NULL;
    *code = message->data.code;
    return message->easy;
}

void snow_curl_multi_poll(SnowCurlMulti *multi, SnowCurlWait *extra, unsigned count, int milliseconds) {
    curl.multi_poll(multi, extra, count, milliseconds, NULL);
}

void snow_curl_multi_wake(SnowCurlMulti *multi) { curl.multi_wakeup(multi); }

void snow_curl_prepare_thread(void) {
#ifdef __GLIBC__
    pthread_setname_np(pthread_self(), "snow.curl");
#endif
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

void snow_mask(void *bytes, size_t count, const void *key) {
    unsigned char mask[4];
    memcpy(mask, key, sizeof mask);
    for (size_t index = 0; index < count; index++) ((unsigned char *)bytes)[index] ^= mask[index % 4];
}
