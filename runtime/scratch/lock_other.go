//go:build !(linux || darwin || freebsd || netbsd || openbsd || dragonfly)

package scratch

import "errors"

const shared, exclusive = 0, 1

// tryLock fails, because this system cannot lock a folder.
func tryLock(string, int) (unlock func(), err error) { return func() {}, errors.ErrUnsupported }
