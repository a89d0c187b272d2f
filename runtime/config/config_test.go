package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type settings struct {
	Name  string `json:"name"`
	Rules []struct {
		Limit int `json:"limit"`
	} `json:"rules"`
}

func TestDecode(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"name":"立位"}`)
	for text, want := range map[string]string{
		"\ufeff\r\n{\r\n\"Name\": \"立位\"\r\n}\r\n\r\n": "立位 <nil>",
		utf16:                                   "立位 <nil>",
		" \n":                                   " it is empty; expected a JSON object",
		"null":                                  " expected a JSON object",
		"{\n\"name\": \"a\",\n}":                " line 3: not valid JSON in UTF-8",
		"{\n\"nam\": 1}":                        ` line 2: unknown key "nam"`,
		"{\"rules\": [\n{\"limit\": \"x\"}]}":   " line 2: rules.limit cannot be a JSON string",
		`{"rules": [{"limit": 1, "limit": 2}]}`: " rules[0].limit is given twice",
		strings.Repeat("[", 65):                 " it nests over 64 deep",
	} {
		got, err := Decode[settings]([]byte(text))
		if got := fmt.Sprint(got.Name, " ", err); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestLoad(t *testing.T) {
	load := func(path string) string {
		t.Setenv("APP_FILE", path)
		got, err := Load("APP_FILE", []byte(`{"name": "default"}`), Decode[settings])
		return fmt.Sprint(got.Name, " ", err)
	}
	path := filepath.Join(t.TempDir(), "app.json")
	if got := load(" "); got != "default <nil>" {
		t.Errorf("a blank variable: %s", got)
	}
	if got := load(path); !strings.HasPrefix(got, " APP_FILE: open "+path) {
		t.Errorf("a missing file: %s", got)
	}
	if err := os.WriteFile(path, []byte(`{"name": 1}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, want := load(path), " APP_FILE: "+path+": line 1: name cannot be a JSON number"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
