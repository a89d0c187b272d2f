package store

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// locate tells which kind of database a location names, and returns it as that
// one's driver takes it. What is meant for some other program is refused rather
// than made a file, and is not quoted, since it may hold a password.
func locate(location string) (Dialect, string, error) {
	const wanted = "a store is the path of a SQLite file or a postgres:// URL"
	text := strings.TrimSpace(location)
	scheme, rest, _ := strings.Cut(text, "://")
	scheme = strings.ToLower(scheme)
	switch isURL := urlStart.MatchString(text); {
	case text == "":
		return "", "", errors.New("no store is named: give a SQLite file or a postgres:// URL")
	case isURL && (scheme == "postgres" || scheme == "postgresql"):
		return Postgres, scheme + "://" + rest, nil
	case isURL:
		return "", "", fmt.Errorf("%s, not a %s:// URL", wanted, scheme)
	case isFile(location): // it holds someone's data, however it is named
		return SQLite, location, nil
	}
	for _, form := range notPaths {
		if form.pattern.MatchString(text) {
			return "", "", fmt.Errorf("%s, not %s", wanted, form.what)
		}
	}
	return SQLite, location, nil
}

var urlStart = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]+://`)

// notPaths are the forms of text that could name a file, but were hardly meant to.
var notPaths = []struct {
	pattern *regexp.Regexp
	what    string
}{
	{regexp.MustCompile(`^["']`), "text in quotes; leave them out"},
	{regexp.MustCompile(`^(~[/\\]|\$)`), "text that a shell would expand; write the path in full"},
	{regexp.MustCompile(`(?i)^:memory:`), "memory; a store is always a file, so name a temporary one"},
	{regexp.MustCompile(`(?i)^(file|sqlite3?):|\.(db|sqlite3?)\?\w+=`), "a SQLite URI; give the path alone, with no settings"},
	{
		regexp.MustCompile(`(?i)^\w[\w ]*=|[\s;&?](password|pwd|host|user|dbname)\s*=`),
		"a list of settings; write postgres://user:password@host:port/database",
	},
	{
		regexp.MustCompile(`(?i)^[a-z][\w+.-]+:|^[^/\\]*:[^/\\].*@|^[^/\\]*://`), // one letter before a colon is a Windows drive
		"another kind of address; write postgres://user:password@host:port/database, or ./ before a file's name",
	},
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
