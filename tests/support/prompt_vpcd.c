/* Wraps vpcd, the virtual PC/SC reader, so that a tag can come and go quickly. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <ifdhandler.h>
#include <unistd.h>

/* Left alone pcscd looks every 400 ms, since vpcd cannot signal a tag as a USB reader does. */
static RESPONSECODE wait_for_change(DWORD lun, int timeout) {
    usleep(10000);
    return IFD_SUCCESS;
}

RESPONSECODE IFDHGetCapabilities(DWORD lun, DWORD tag, PDWORD size, PUCHAR value) {
    if (tag == TAG_IFD_POLLING_THREAD_WITH_TIMEOUT) {
        *(void **)value = wait_for_change;
        *size = sizeof(void *);
        return IFD_SUCCESS;
    }
    __typeof__(IFDHGetCapabilities) *vpcd = dlsym(RTLD_NEXT, "IFDHGetCapabilities");
    return vpcd(lun, tag, size, value);
}

/* An ATR of one byte means no tag. vpcd's own sign is a closed connection, but it can open
 * another only by listening on every network. */
RESPONSECODE IFDHICCPresence(DWORD lun) {
    UCHAR atr[MAX_ATR_SIZE];
    DWORD size = sizeof atr;
    int answered = IFDHGetCapabilities(lun, TAG_IFD_ATR, &size, atr) == IFD_SUCCESS;
    return answered && size > 1 ? IFD_ICC_PRESENT : IFD_ICC_NOT_PRESENT;
}
