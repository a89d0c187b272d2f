package corpus

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/waymark/waymark/testdata/need"
)

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func parse(t *testing.T, source, dir string) Source {
	t.Helper()
	s, err := Parse([]byte(`{"format": 1, `+source+`}`), dir)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantDocuments(t *testing.T, s Source, want ...Document) {
	t.Helper()
	if got, err := s.Documents(t.Context()); err != nil || !slices.Equal(got, want) {
		t.Errorf("got  %q, %v\nwant %q", got, err, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error %v lacks %q", err, part)
		}
	}
}

func inUTF16(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestFolder(t *testing.T) {
	dir := write(t, map[string]string{
		"d/a.TXT":        "\ufeff# one\r\ntwo\r\n",
		"d/b.Md":         inUTF16("\r\n# 综述 ##\r\n\r\n正文"),
		"d/c.md":         "---\r\ntitle: 'It''s here'\r\ntags: [survey]\r\n---\r\n# Head\r\nbody",
		"d/d.md":         "---\ntitle: Plans: a note\n---\nbody",
		"d/e.markdown":   "+++\ntitle = \"Toml\"\n+++\nbody",
		"d/f.md":         "---\ndate: 2020\n---\n\nOn C#\n=====\nbody",
		"d/g.md":         "---\nProse between rules.\n\n---\nbody",
		"d/sub/h.md":     "",
		"d/.hidden.md":   "x",
		"d/.git/i.md":    "x",
		"d/picture.png":  "\x00",
		"elsewhere/j.md": "x",
	})
	wantDocuments(t, parse(t, `"folder": "d"`, dir),
		Document{ID: "a.TXT", Title: "a", Text: "# one\ntwo"},
		Document{ID: "b.Md", Title: "综述", Text: "正文"},
		Document{ID: "c.md", Title: "It's here", Text: "# Head\nbody"},
		Document{ID: "d.md", Title: "Plans: a note", Text: "body"},
		Document{ID: "e.markdown", Title: "Toml", Text: "body"},
		Document{ID: "f.md", Title: "On C#", Text: "body"},
		Document{ID: "g.md", Title: "g", Text: "---\nProse between rules.\n\n---\nbody"},
		Document{ID: "sub/h.md", Title: "h"})
}

func TestFolderThatGoesIsNotEmpty(t *testing.T) {
	dir := t.TempDir()
	s := parse(t, `"folder": "."`, dir)
	wantDocuments(t, s)
	if err := os.Remove(dir); err != nil {
		t.Fatal(err)
	}
	_, err := s.Documents(t.Context())
	wantError(t, err, "cannot read "+dir)
}

func TestRefusedFiles(t *testing.T) {
	dir := write(t, map[string]string{
		"gbk/a.txt": "\xd7\xdb\xca\xf6", "pdf/a.pdf": "x", "page.html": "<!doctype html><html>",
		"big/a.md": strings.Repeat("x", maxDocumentBytes+1),
	})
	for file, want := range map[string]string{
		`{"folder": "."}`:                             "format is missing",
		`{"format": 2, "folder": "."}`:                "format is 2",
		`{"format": 1}`:                               "names 0 sources",
		`{"format": 1, "folder": ".", "feed": "f"}`:   "names 2 sources",
		`{"format": 1, "foldr": "."}`:                 `unknown key "foldr"`,
		`{"format": 1, "folder": " "}`:                "folder is empty",
		`{"format": 1, "folder": "gone"}`:             filepath.Join(dir, "gone"),
		`{"format": 1, "folder": "page.html"}`:        filepath.Join(dir, "page.html"),
		`{"format": 1, "folder": "gbk"}`:              "a.txt: it is not text in UTF-8",
		`{"format": 1, "folder": "pdf"}`:              "none is .txt",
		`{"format": 1, "folder": "big"}`:              "a.md: it is over 4 MiB",
		`{"format": 1, "feed": "page.html"}`:          "page.html: it is an HTML page",
		`{"format": 1, "feed": "pdf"}`:                "not a regular file",
		`{"format": 1, "feed": "ftp://example.test"}`: "feed: expected an http",

		`{"format": 1, "arxiv": {}}`:                                       "arxiv.search_query is missing",
		`{"format": 1, "arxiv": {"search_query": "x", "max_results": 0}}`:  "arxiv.max_results",
		`{"format": 1, "arxiv": {"search_query": "x", "start": 29999}}`:    "arxiv.start",
		`{"format": 1, "arxiv": {"search_query": "x", "sortBy": "date"}}`:  "arxiv.sortBy",
		`{"format": 1, "arxiv": {"search_query": "x", "sortOrder": "up"}}`: "arxiv.sortOrder",
		`{"format": 1, "arxiv": {"search_query": "x", "base_url": "a"}}`:   "arxiv.base_url",
	} {
		_, err := Parse([]byte(file), dir)
		wantError(t, err, want)
	}
}

func TestSamplesFireEachRuleInBothLanguages(t *testing.T) {
	s, err := Parse(Default, "")
	if err != nil {
		t.Fatal(err)
	}
	documents, err := s.Documents(t.Context())
	if err != nil || len(documents) == 0 {
		t.Fatal(documents, err)
	}
	table, err := os.ReadFile(need.Shared(t, "systems/maked/mapping.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimRight(string(table), "\r\n"), "\n")[1:]
	type firing struct {
		row     int
		chinese bool
	}
	fired := map[firing]bool{}
	for _, d := range documents {
		row := slices.IndexFunc(rows, func(row string) bool {
			keywords := strings.Join(strings.Split(strings.TrimSuffix(row, "\r"), "\t")[2:], "|")
			return regexp.MustCompile("(?i)" + keywords).MatchString(d.Title + "\n" + d.Text)
		})
		fired[firing{row, regexp.MustCompile(`\p{Han}`).MatchString(d.Title)}] = true
	}
	for i, row := range rows {
		if !fired[firing{i, false}] || !fired[firing{i, true}] {
			t.Errorf("%q lacks a sample in a language", row)
		}
	}
}
