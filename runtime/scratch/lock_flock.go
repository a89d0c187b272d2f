//go:build linux || darwin || freebsd || netbsd || openbsd || dragonfly

package scratch

import (
	"errors"
	"os"
	"syscall"
)

const shared, exclusive = syscall.LOCK_SH, syscall.LOCK_EX

// tryLock locks a folder without waiting. Unlock may be called even after an error.
func tryLock(dir string, mode int) (unlock func(), err error) {
	f, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return func() {}, err
	}
	fd := int(f.Fd())
	if err := syscall.Flock(fd, mode|syscall.LOCK_NB); err != nil {
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = errLocked
		}
		return func() {}, errors.Join(err, f.Close())
	}
	// Closing alone would leave the lock with a child process that is just starting.
	return func() { _, _ = syscall.Flock(fd, syscall.LOCK_UN), f.Close() }, nil
}
