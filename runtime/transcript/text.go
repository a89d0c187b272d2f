package transcript

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/txtar"
)

const byteOrderMark = "\uFEFF"

// savedText is a script as an editor saved it.
type savedText struct {
	mark  string   // a byte order mark, or ""
	lines []string // each with its own line end
}

var (
	anyLine    = regexp.MustCompile(`[^\r\n]*(?:\r*\n|\r)|[^\r\n]+`)
	lineWithLF = regexp.MustCompile(`[^\n]*\n|[^\n]+`)
	markerLine = regexp.MustCompile(`^-- (.*) --$`)
)

// readText splits a script into lines. A lone CR ends a line, unless only the
// files after the commands have any, away from their names: there it may be data.
func readText(data []byte) savedText {
	text := strings.TrimLeft(string(data), byteOrderMark)
	t := savedText{string(data[:len(data)-len(text)]), lineWithLF.FindAllString(text, -1)}
	commands := t.nextFile(0)
	for i, line := range t.lines {
		parts := anyLine.FindAllString(line, -1)
		if len(parts) > 1 && (i < commands || slices.ContainsFunc(parts, func(part string) bool { return fileName(part) != "" })) {
			return savedText{t.mark, anyLine.FindAllString(text, -1)}
		}
	}
	return t
}

func trimEnd(line string) string { return strings.TrimRightFunc(line, unicode.IsSpace) }

// fileName returns the name in a line such as "-- name --", or "" for any other line.
func fileName(line string) string {
	if match := markerLine.FindStringSubmatch(trimEnd(line)); match != nil && !strings.Contains(match[1], "\r") {
		return strings.TrimSpace(match[1])
	}
	return ""
}

// nextFile returns the first line from this one on that begins a file, or the number of lines.
func (t savedText) nextFile(from int) int {
	for from < len(t.lines) && fileName(t.lines[from]) == "" {
		from++
	}
	return from
}

// plain returns the script with LF line ends, and with no spaces after a command or a file's name.
func (t savedText) plain() []byte {
	var out []byte
	commands := t.nextFile(0)
	for i, line := range t.lines {
		if i < commands || fileName(line) != "" {
			line = trimEnd(line)
		}
		if line = strings.TrimRight(line, "\r\n"); line == "-- --" {
			line += " " // package txtar panics on the line as it is
		}
		out = append(append(out, line...), '\n')
	}
	return out
}

func (t savedText) bytes() []byte { return []byte(t.mark + strings.Join(t.lines, "")) }

// put writes a golden in place of the file of its name, or else at the end, and
// reports whether that changed it. Every other line stays as it was saved.
func (t *savedText) put(golden txtar.File) bool {
	end := "\n"
	if len(t.lines) > 0 {
		end = cmp.Or(lineEnd(t.lines[0]), end)
	}
	marker := slices.IndexFunc(t.lines, func(line string) bool { return fileName(line) == golden.Name })
	if marker < 0 {
		marker, t.lines = len(t.lines), append(t.lines, "-- "+golden.Name+" --")
	}
	from, to := marker+1, t.nextFile(marker+1)
	if sameGolden(savedText{lines: t.lines[from:to]}.plain(), golden.Data) {
		return false
	}
	for to > from && trimEnd(t.lines[to-1]) == "" {
		to--
	}
	for i := max(0, marker-1); i <= marker; i++ {
		if own := lineEnd(t.lines[i]); own == "" || strings.HasSuffix(end, "\n") && !strings.HasSuffix(own, "\n") {
			t.lines[i] += end
		}
	}
	var lines []string
	for line := range strings.Lines(string(golden.Data)) {
		lines = append(lines, strings.TrimSuffix(line, "\n")+end)
	}
	t.lines = slices.Replace(t.lines, from, to, lines...)
	return true
}

func lineEnd(line string) string { return line[len(strings.TrimRight(line, "\r\n")):] }

// tidy returns a golden without blank lines, or spaces at the ends of lines. Neither is part of an answer.
func tidy(golden []byte) []byte {
	var out []byte
	for line := range strings.Lines(string(bytes.TrimSpace(golden))) {
		if line = trimEnd(line); line != "" {
			out = append(append(out, line...), '\n')
		}
	}
	return out
}

func sameGolden(a, b []byte) bool { return bytes.Equal(tidy(a), tidy(b)) }

// preparations are the commands that test nothing by themselves.
var preparations = []string{"cd", "chmod", "cp", "env", "mask", "mkdir", "mv", "rm", "stdin", "stop", "symlink", "token", "unix2dos", "unquote"}

// checksSomething reports whether a script's commands can reach one that is no preparation.
func checksSomething(commands []byte) bool {
	for line := range strings.Lines(string(commands)) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		switch i := slices.IndexFunc(words, func(word string) bool { return word[0] != '[' }); {
		case i < 0:
		case words[0] == "stop":
			return false
		case !slices.Contains(preparations, words[i]):
			return true
		}
	}
	return false
}
