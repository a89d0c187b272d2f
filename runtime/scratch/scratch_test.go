//go:build linux || darwin

package scratch

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"
)

const manyFiles = 300

// TestMain lets the test binary stand in for a command that writes until it is stopped.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "write" {
		m.Run()
		return
	}
	_, _, err := Dir()
	for round := 0; err == nil; round++ {
		files := map[string][]byte{}
		for i := range manyFiles {
			files[strconv.Itoa(i)] = fmt.Append(nil, round)
		}
		err = Write(os.Args[2], files)
	}
	time.Sleep(time.Minute) // the signal that ended the write ends the process too
}

func temps(dir string) []string {
	found, _ := filepath.Glob(filepath.Join(dir, ".waymark-*")) // the pattern is valid
	return slices.DeleteFunc(found, func(path string) bool { return !IsTemp(filepath.Base(path)) })
}

// stoppedWriter returns a process that is stopped in the middle of a write to dir.
func stoppedWriter(t *testing.T, dir string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "write", dir)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
		_ = cmd.Process.Signal(syscall.SIGSTOP)
		if _, err := syscall.Wait4(cmd.Process.Pid, nil, syscall.WUNTRACED, nil); err == nil && len(temps(dir)) > 0 {
			return cmd
		}
		_ = cmd.Process.Signal(syscall.SIGCONT)
	}
	t.Fatal("it never wrote")
	return nil
}

func TestASignalLeavesAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", t.TempDir())
	cmd := stoppedWriter(t, dir)
	_, _ = cmd.Process.Signal(syscall.SIGTERM), cmd.Process.Signal(syscall.SIGCONT)
	if err := cmd.Wait(); err == nil || err.Error() != "signal: terminated" {
		t.Errorf("it ended with %v", err)
	}
	entries, _ := os.ReadDir(dir)
	if left := append(temps(dir), temps(os.TempDir())...); len(left) > 0 || len(entries)%manyFiles != 0 {
		t.Errorf("it left %d files, and %v", len(entries), left)
	}
}

func TestOnlyWhatAKilledRunLeftIsSwept(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", t.TempDir())
	next := func() int {
		_, remove, err := Dir()
		if err != nil {
			t.Fatal(err)
		}
		remove()
		if err := Write(dir, map[string][]byte{".waymark-notes": nil}); err != nil {
			t.Fatal(err)
		}
		return len(temps(dir)) + len(temps(os.TempDir()))
	}
	cmd := stoppedWriter(t, dir)
	if live := len(temps(dir)) + 1; next() != live {
		t.Error("a live run lost its files")
	}
	_, _ = cmd.Process.Kill(), cmd.Wait()
	if left := next(); left > 0 {
		t.Errorf("%d files stay", left)
	}
	Sweep(dir)
	if _, err := os.Stat(filepath.Join(dir, ".waymark-notes")); err != nil {
		t.Errorf("a user's file: %v", err)
	}
}
