// Package scratch makes the temporary files and folders of the waymark command
// and of transcripts, and sees to it that none stays. A signal that ends the
// process removes them first. What a killed process left is removed by the next.
//
// A process shows that it is alive by a lock on the folder that it uses, which
// the system drops however the process ends.
package scratch

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// The go command and CUE both ignore a name that starts with a dot.
var tempPattern = regexp.MustCompile(`^\.waymark-[A-Z2-7]{26}$`)

func tempName() string { return ".waymark-" + rand.Text()[:26] }

// IsTemp reports whether name is one that this package gives to a file or a folder.
func IsTemp(name string) bool { return tempPattern.MatchString(name) }

// errLocked is the error for a folder that a live process holds.
var errLocked = errors.New("the folder is in use")

// abandonedAfter is the age at which a temporary file has no owner, on a system that has no locks.
const abandonedAfter = 24 * time.Hour

// Sweep removes the temporary files and folders that killed processes left in dir.
// It removes nothing, and returns false, while a live one is writing there.
func Sweep(dir string) bool {
	unlock, err := tryLock(dir, exclusive)
	if errors.Is(err, errLocked) {
		return false
	}
	defer unlock()
	locked := err == nil
	entries, _ := os.ReadDir(dir) // a folder that cannot be read cannot be swept
	for _, entry := range entries {
		if !IsTemp(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err != nil || !locked && time.Since(info.ModTime()) < abandonedAfter {
			continue
		}
		if path := filepath.Join(dir, entry.Name()); entry.Type().IsRegular() {
			_ = os.Remove(path) // another user's file may not be ours to remove
		} else if entry.IsDir() {
			unlock, err := tryLock(path, exclusive)
			if !errors.Is(err, errLocked) {
				removeTree(path)
			}
			unlock()
		}
	}
	return true
}

// occupy keeps others from sweeping dir until leave is called. It waits a second
// for a sweep that is under way, and no longer, since any program may lock a folder.
func occupy(dir string) (leave func()) {
	for start := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		if leave, err := tryLock(dir, shared); !errors.Is(err, errLocked) || time.Since(start) > time.Second {
			return leave
		}
	}
}

// Dir makes a private folder in the system's temporary one. The caller ends by calling remove.
func Dir() (dir string, remove func(), err error) {
	Sweep(os.TempDir())
	defer occupy(os.TempDir())()
	signals := holdSignals()
	dir = filepath.Join(os.TempDir(), tempName())
	if err := os.Mkdir(dir, 0o700); err != nil {
		signals.release()
		return "", nil, err
	}
	leave := occupy(dir)
	remove = sync.OnceFunc(func() {
		removeTree(dir)
		leave()
		signals.release()
	})
	context.AfterFunc(signals.arrived, remove)
	return dir, remove, nil
}

// removeTree removes a folder even if it holds read-only ones, or is still being written to.
func removeTree(dir string) {
	for tries := 0; os.RemoveAll(dir) != nil && tries < 3; tries++ {
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700) // if this fails, so does the next try
			}
			return nil
		})
	}
}
