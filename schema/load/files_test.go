package load_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// mustLoad loads a folder that has no diagnostics.
func mustLoad(t *testing.T, dir string) *model.Surface {
	t.Helper()
	s, diags, err := load.Dir(dir)
	if err != nil || len(diags) > 0 {
		t.Fatal(err, diags)
	}
	return s
}

func folder(t *testing.T, archive string) string {
	t.Helper()
	return extract(t, txtar.Parse([]byte(archive)))
}

const plain = `package shop
surface: name: "shop"
specs: a: {
	kind: "query"
	summary: """
		两行
		text
		"""
	args: {
		// Which one.
		id: int
	}
}
`

func TestSavedFilesReadAlike(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	want := mustLoad(t, relative(t, "a.cue", plain))
	for name, text := range map[string]string{
		"BOM":              "\ufeff" + plain,
		"CRLF":             strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(plain, "\n", "\r"),
		"CR and LF":        strings.ReplaceAll(plain, "\n", "\r") + "\n",
		"UTF-16":           utf16,
		"no package":       strings.TrimPrefix(plain, "package shop"),
		"no final newline": strings.TrimSpace(plain),
		"blank lines":      plain + "\n \n\n",
	} {
		if got := mustLoad(t, relative(t, "a.cue", text)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads differently", name)
		}
	}
	if got := mustLoad(t, relative(t, "My Spec.CUE", plain)).Specs[0].Pos.String(); got != filepath.Join("spec", "My Spec.CUE")+":3:8" {
		t.Errorf("the spec is at %s", got)
	}
}

// relative writes one file into "spec", under a new working directory.
func relative(t *testing.T, name, text string) string {
	t.Helper()
	t.Chdir(extract(t, &txtar.Archive{Files: []txtar.File{{Name: "spec/" + name, Data: []byte(text)}}}))
	return "spec"
}

func TestFilesShareOnePackage(t *testing.T) {
	s := mustLoad(t, folder(t, `
-- a.cue --
surface: name: "shop"
_read: kind: "query"
-- b.cue --
#Item: id: int
-- c.cue --
specs: a: _read & {summary: "A.", result: #Item}
-- empty.cue --
-- .#a.cue --
not CUE {
-- old.cue/notes.txt --
not CUE {
`))
	if s.Specs[0].Result.Def.Name != "Item" {
		t.Errorf("result is %+v", s.Specs[0].Result)
	}
}

func TestImportsInsideAModule(t *testing.T) {
	t.Chdir(folder(t, `
-- cue.mod/module.cue --
module: "example.com/shop"
language: version: "v0.12.0"
-- types/item.cue --
package types

import "strings"

#Item: title: string & strings.MaxRunes(9)
-- spec/a.cue --
package shop

import "example.com/shop/types"

surface: name: "shop"
specs: a: {kind: "query", summary: "A.", result: types.#Item}
`))
	title := mustLoad(t, "spec").Specs[0].Result.Field("title")
	if title.Pos.File != filepath.Join("types", "item.cue") || *title.Type.Rules[0].MaxLen != 9 {
		t.Errorf("title is %+v", title)
	}
}

func TestUnreadable(t *testing.T) {
	dir := folder(t, "-- none/notes.txt --\n-- large/a.cue --\n")
	if err := os.Truncate(filepath.Join(dir, "large", "a.cue"), 64<<20+1); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"absent":         "absent",
		"none":           "holds no .cue files",
		"none/notes.txt": "is a file",
		"large":          "limit of 64 MiB",
	} {
		if _, _, err := load.Dir(filepath.Join(dir, path)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	const depth = 100_000
	s, diags, err := load.Dir(folder(t, "-- a.cue --\n_x: "+strings.Repeat("[", depth)+strings.Repeat("]", depth)))
	if s != nil || err != nil || diags[0].Rule != "cue-syntax" {
		t.Error(diags, err)
	}
}
