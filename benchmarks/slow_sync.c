/* For LD_PRELOAD: every sync takes DELAY_US microseconds longer. */
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int fd) {
    usleep(DELAY_US);
    return syscall(SYS_fsync, fd);
}

int fdatasync(int fd) {
    usleep(DELAY_US);
    return syscall(SYS_fdatasync, fd);
}
