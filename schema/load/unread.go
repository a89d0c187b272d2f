package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/parser"

	"github.com/waymark/waymark/schema/diag"
)

// maxSearchedEntries bounds the search for unread files, for a surface at the top of a large tree.
const maxSearchedEntries = 20_000

// unreadSearch finds the CUE files that are no part of the surface. Its sets hold real paths.
type unreadSearch struct {
	*loader
	files, imported, visited map[string]bool
	entries                  int
}

// warnOfUnread warns of each CUE file in or below the folder that is left out,
// and of each build tag that would have left one out under CUE's own tools.
func (l *loader) warnOfUnread(files []*ast.File, imports map[string]*build.Instance) {
	for _, f := range files {
		for _, decl := range f.Preamble() {
			if attr, ok := decl.(*ast.Attribute); ok && (attr.Name() == "if" || attr.Name() == "ignore") {
				l.diags.Warnf(l.position(attr.Pos(), diag.Pos{}), ruleBuildTag, "%s has no effect, and this file is read; to leave it out, move it out of the folder", attr.Text)
			}
		}
	}
	if l.dir == "" {
		return
	}
	s := unreadSearch{loader: l, files: map[string]bool{}, imported: map[string]bool{}, visited: map[string]bool{}}
	for _, inst := range imports {
		for _, inst := range append(inst.Dependencies(), inst) {
			s.imported[realPath(inst.Dir)] = true
			for _, f := range inst.BuildFiles {
				s.files[realPath(f.Filename)] = true
			}
		}
	}
	for _, f := range files {
		s.files[realPath(f.Filename)] = true
	}
	s.search(l.dir)
}

func (s *unreadSearch) search(dir string) {
	resolved := realPath(dir)
	if s.visited[resolved] || s.entries > maxSearchedEntries {
		return
	}
	s.visited[resolved] = true
	entries, _ := os.ReadDir(dir) // nothing is needed from a folder that cannot be read
	s.entries += len(entries)
	var unread, folders []string
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(dir, name)
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			if name[0] != '.' && name != "cue.mod" && name != "node_modules" {
				folders = append(folders, path)
			}
		case !info.Mode().IsRegular(), !strings.EqualFold(filepath.Ext(name), ".cue"):
		case strings.HasPrefix(name, ".#"), strings.HasPrefix(name, "._"): // what Emacs and macOS keep beside a file
		case dir == s.dir && isSource(name): // it is read, unless an overlay removes it
		case !s.files[realPath(path)]:
			unread = append(unread, path)
		}
	}
	if dir != s.dir && !s.imported[resolved] && slices.ContainsFunc(unread, namesSurface) {
		return // the folder holds another surface
	}
	for _, path := range unread {
		s.diags.Warnf(diag.Pos{File: path, Line: 1, Col: 1}, ruleUnreadFile, "this file is left out: %s", s.whyUnread(path))
	}
	for _, folder := range folders {
		s.search(folder)
	}
}

func (s *unreadSearch) whyUnread(path string) string {
	switch {
	case !isSource(filepath.Base(path)):
		return "its name starts with . or _, or ends in _test.cue or _tool.cue; rename it to have it read"
	case !s.imported[realPath(filepath.Dir(path))]:
		return "nothing imports its folder; move it up beside the surface's other files, or import its package"
	case filepath.Ext(path) != ".cue":
		return "in an imported package, a name must end in .cue in lower case"
	}
	return "its folder is imported, but it has a build tag, or its package clause is missing or names another package"
}

// namesSurface reports whether a file gives a surface its name.
func namesSurface(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() > maxSourceBytes {
		return false
	}
	text, err := readText(path)
	if err != nil {
		return false
	}
	f, err := parser.ParseFile(path, text)
	if err != nil {
		return false
	}
	top, keys := map[string][]*ast.Field{}, map[string][]*ast.Field{}
	collectFields(&ast.StructLit{Elts: f.Decls}, top)
	for _, surface := range top["surface"] {
		collectFields(surface.Value, keys)
	}
	return keys["name"] != nil
}

// realPath returns a path that is the same for every way to reach a file.
func realPath(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
