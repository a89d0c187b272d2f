package transcript

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/waymark/waymark/runtime/transcript/internal/value"
)

func (s *session) expect(in invocation) error {
	if s.last == nil {
		return errNoAnswer
	}
	if len(in.args) == 2 && in.args[0] == "-status" {
		if s.last.Status == 0 {
			return errors.New("an answer on MCP has no HTTP status; begin this line with [routes]")
		}
		if strconv.Itoa(s.last.Status) != in.args[1] {
			return fmt.Errorf("the HTTP status is %d, not %s", s.last.Status, in.args[1])
		}
		return nil
	}
	return value.Check(&s.last.JSON, in.args)
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (s *session) save(in invocation) error {
	if len(in.args) != 2 || !variableName.MatchString(in.args[0]) {
		return errors.New("usage: save NAME PATH, as in `save id result.id`")
	}
	if s.last == nil {
		return errNoAnswer
	}
	found, err := value.At(&s.last.JSON, in.args[1])
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", in.args[1], err)
	}
	in.Setenv(in.args[0], value.Text(found))
	return nil
}

func (s *session) mask(in invocation) error {
	masks := s.record.Masks
	isFlagOrPath := func(word string) bool { return word == "" || word[0] == '-' || strings.ContainsAny(word, ".[") }
	switch {
	case len(in.args) == 1 && in.args[0] == "-keep-times":
		masks.KeepTimes = true
	case len(in.args) == 2 && in.args[0] == "-match":
		pattern, err := regexp.Compile(in.args[1])
		if err != nil {
			return err
		}
		masks.Patterns = append(masks.Patterns, pattern)
	case len(in.args) == 0 || slices.ContainsFunc(in.args, isFlagOrPath):
		return errors.New("usage: mask KEY... | mask -match REGEXP | mask -keep-times\na KEY is a member's name, such as id, not a path")
	default:
		masks.Members(in.args...)
	}
	return nil
}

func (s *session) golden(in invocation) error {
	if len(in.args) != 1 || !filepath.IsLocal(in.args[0]) {
		return errors.New("usage: golden FILE, where FILE is a name inside the archive")
	}
	name, got := in.args[0], []byte(s.record.Take())
	if len(got) == 0 {
		return errors.New("nothing was called since the start or the last golden")
	}
	files, advice := s.script.archive.Files, "if the change is meant, run again with --update"
	if s.suite.params.Update {
		files, advice = s.script.updates, "it was recorded earlier in this run; if a value differs from run to run, hide it with `mask`"
	}
	i := find(files, name)
	switch {
	case i < 0 && s.suite.params.Update:
		s.script.updates = append(s.script.updates, txtar.File{Name: name, Data: got})
	case i < 0:
		return fmt.Errorf("the script has no file %s; run with --update to write it", name)
	case !sameGolden(files[i].Data, got):
		_, changes, _ := bytes.Cut(diff.Diff(name, tidy(files[i].Data), "the answers on "+string(s.transport), tidy(got)), []byte("\n"))
		return fmt.Errorf("the answers differ from %s\n%s%s", name, changes, advice)
	}
	return nil
}
