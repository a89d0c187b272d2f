package revision

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// maxBytes bounds what is copied out of one revision.
const maxBytes = 128 << 20

// git runs a command and returns its output, less the last line end.
func git(ctx context.Context, args ...string) (string, error) {
	out, err := exec.CommandContext(ctx, "git", args...).Output()
	var exit *exec.ExitError
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not installed, or not on PATH")
	case errors.As(err, &exit):
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// cueFiles lists a tree's CUE files, by their paths from the root.
func cueFiles(ctx context.Context, tree string) ([]string, error) {
	out, err := git(ctx, "ls-tree", "-r", "-z", "--full-tree", "--name-only", tree)
	var files []string
	for name := range strings.SplitSeq(out, "\x00") {
		if strings.EqualFold(path.Ext(name), ".cue") && filepath.IsLocal(name) && !strings.Contains(name, "\n") {
			files = append(files, name)
		}
	}
	return files, err
}

// copyFiles writes files of a tree under dest. It reads blobs, since an archive
// would obey export-ignore, and writes a link as the file that it leads to.
func copyFiles(ctx context.Context, tree string, files []string, dest string) error {
	var requests, stderr bytes.Buffer
	for _, file := range files {
		fmt.Fprintf(&requests, "%s:%s\n", tree, file)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", "cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks")
	cmd.Stdin, cmd.Stderr = &requests, &stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := writeBlobs(bufio.NewReader(out), files, dest); err != nil {
		cancel()
		_ = cmd.Wait() // it was stopped, and err says why
		if stderr.Len() > 0 {
			return fmt.Errorf("%w: %s", err, bytes.TrimSpace(stderr.Bytes()))
		}
		return err
	}
	return cmd.Wait()
}

func writeBlobs(in *bufio.Reader, files []string, dest string) error {
	total := 0
	for _, file := range files {
		header, err := in.ReadString('\n')
		if err != nil {
			return fmt.Errorf("read %s: %w", file, err)
		}
		size, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(header, "blob ")))
		if err != nil {
			return fmt.Errorf("%s is missing from this clone, or is a link to no file of that revision", file)
		}
		if total += size; total > maxBytes {
			return fmt.Errorf("%s takes the revision's CUE files past the limit of %d MiB", file, maxBytes>>20)
		}
		data := make([]byte, size+1) // a line end follows each blob
		if _, err := io.ReadFull(in, data); err != nil {
			return fmt.Errorf("read %s: %w", file, err)
		}
		target := filepath.Join(dest, filepath.FromSlash(file))
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, data[:size], 0o600); err != nil {
			return err
		}
	}
	return nil
}
