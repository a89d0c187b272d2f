//go:build unix

package mcpserver

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// hungUp reports, without writing, whether out is a pipe or a socket whose other end has closed.
func hungUp(out io.Writer) (closed bool) {
	file, ok := out.(syscall.Conn)
	if !ok {
		return false
	}
	raw, err := file.SyscallConn()
	if err != nil {
		return false
	}
	err = raw.Control(func(fd uintptr) {
		polled := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}
		_, err := unix.Poll(polled, 0)
		closed = err == nil && polled[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
	})
	return closed || err != nil
}
