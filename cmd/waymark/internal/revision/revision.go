// Package revision finds the folder that SPECDIR or GITREF:PATH names. It copies
// a revision's files out of git, and never touches the work tree or the index.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/scratch"
)

// Folder is a spec folder on disk.
type Folder struct {
	Dir       string
	ref, temp string // both "" for a folder of the user's
	remove    func() // nil for a folder of the user's
}

// Open returns the folder of that name if there is one, and else reads the name
// as GITREF:PATH. The caller closes the result.
func Open(ctx context.Context, name string) (*Folder, error) {
	ref, dir, isRef := strings.Cut(name, ":")
	if _, err := os.Stat(name); err == nil || !isRef || filepath.IsAbs(name) {
		return &Folder{Dir: name}, nil
	}
	f, err := extract(ctx, ref, filepath.ToSlash(dir))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

// Close removes what was copied out of git.
func (f *Folder) Close() {
	if f.remove != nil {
		f.remove()
	}
}

// Name rewrites the paths of copied files in text as REF:PATH.
func (f *Folder) Name(text string) string {
	if f.temp == "" {
		return text
	}
	return strings.NewReplacer(f.temp+string(filepath.Separator), f.ref+":", f.temp, f.ref+":").Replace(text)
}

func extract(ctx context.Context, ref, dir string) (*Folder, error) {
	if ref == "" || strings.HasPrefix(ref, "-") {
		return nil, fmt.Errorf("%q is not a git ref; write a folder or GITREF:PATH, such as main:spec", ref)
	}
	prefix, err := git(ctx, "rev-parse", "--show-prefix")
	if err != nil {
		return nil, fmt.Errorf("no such folder, and no revision can be read: %w", err)
	}
	tree, err := resolve(ctx, ref)
	if err != nil {
		return nil, err
	}
	files, err := cueFiles(ctx, tree)
	if err != nil {
		return nil, err
	}
	if dir, err = locate(files, prefix, dir); err != nil {
		return nil, err
	}
	temp, remove, err := scratch.Dir()
	if err != nil {
		return nil, err
	}
	f := &Folder{Dir: filepath.Join(temp, filepath.FromSlash(dir)), ref: ref, temp: temp, remove: remove}
	if err := copyFiles(ctx, tree, needed(files, dir), temp); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// resolve returns the id of a ref's tree.
func resolve(ctx context.Context, ref string) (string, error) {
	tree, err := git(ctx, "rev-parse", "--verify", "--quiet", ref+"^{tree}")
	if err == nil {
		return tree, nil
	}
	if shallow, _ := git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "", fmt.Errorf("this shallow clone lacks the ref %q; fetch it, or in GitHub Actions check out with fetch-depth: 0", ref)
	}
	return "", fmt.Errorf("git knows no ref %q; check its spelling, or fetch it", ref)
}

// locate finds dir from the current folder, which is prefix, or else from the
// root. As in git, a path that starts with . or .. is never read from the root.
func locate(files []string, prefix, dir string) (string, error) {
	if path.IsAbs(dir) {
		return "", errors.New("the path must be relative, to the current folder or to the repository's root")
	}
	candidates := []string{path.Join(".", prefix, dir)}
	if first, _, _ := strings.Cut(dir, "/"); first != "." && first != ".." {
		candidates = append(candidates, path.Clean(dir))
	}
	for _, candidate := range candidates {
		if slices.ContainsFunc(files, func(file string) bool { return path.Dir(file) == candidate }) {
			return candidate, nil
		}
	}
	return "", fmt.Errorf("that revision has no folder of .cue files at %s", strings.Join(slices.Compact(candidates), " or "))
}

// needed returns the files of the CUE module around dir or, outside any, those of dir.
func needed(files []string, dir string) []string {
	for root := dir; ; root = path.Dir(root) {
		switch {
		case slices.Contains(files, path.Join(root, "cue.mod", "module.cue")):
			return slices.DeleteFunc(files, func(file string) bool { return root != "." && !strings.HasPrefix(file, root+"/") })
		case root == ".":
			return slices.DeleteFunc(files, func(file string) bool { return path.Dir(file) != dir })
		}
	}
}
