package transcript

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/harness/probe"
	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/transcript/internal/value"
)

// pick is what the flags of follow say: which entry of uses to take, and which row. Nil leaves that open.
type pick struct{ use, row *int }

const followUsage = "usage: follow [TOOL|SPEC|N] [ARGS] | follow [-use N] [-row N] TOOL|SPEC [ARGS]"

// readPick takes the flags off the front of follow's words.
func readPick(words []string) (p pick, rest []string, err error) {
	for ; len(words) > 0 && (words[0] == "-use" || words[0] == "-row"); words = words[2:] {
		if len(words) < 3 {
			return p, nil, errors.New(followUsage)
		}
		n, err := strconv.Atoi(words[1])
		if err != nil {
			return p, nil, fmt.Errorf("%s needs a whole number, not %q\n%s", words[0], words[1], followUsage)
		}
		if words[0] == "-use" {
			p.use = &n
		} else {
			p.row = &n
		}
	}
	return p, words, nil
}

// nth returns the item at a position that counts from 0, or back from -1. Nil is the first.
func nth[T any](items []T, position *int) (item T, ok bool) {
	i := 0
	if position != nil {
		if i = *position; i < 0 {
			i += len(items)
		}
	}
	if i < 0 || i >= len(items) {
		return item, false
	}
	return items[i], true
}

// followUse makes a call that the last answer names in its uses. NotOffered is the error if it names none.
func (s *session) followUse(in invocation, name string, p pick, words []string, notOffered error) error {
	var schema *jsontree.Node
	if s.lastSpec != nil {
		schema = s.lastSpec.Args.Schema
	}
	uses := s.last.Uses(s.lastArgs, schema)
	if len(uses) == 0 {
		return notOffered
	}
	callee, err := s.conn.Callee(in.ctx, name)
	if err != nil && !errors.Is(err, probe.ErrNoCallee) {
		return fmt.Errorf("%s: %w", name, err)
	}
	open := uses
	if p.use != nil {
		use, ok := nth(uses, p.use)
		if !ok {
			return fmt.Errorf("the last answer has no uses[%d]%s", *p.use, listUses(uses))
		}
		open, notOffered = []probe.Use{use}, fmt.Errorf("uses[%d] of the last answer does not name %s", *p.use, name)
	}
	if callee == nil {
		return fmt.Errorf("%w%s\ncannot call %s: %w", notOffered, listUses(uses), name, err)
	}
	if added, err := value.Args(nil, words); err == nil && callee.Action == "" && slices.ContainsFunc(uses, func(u probe.Use) bool { return u.Actions(name) != nil }) {
		callee.Action = added.Get("action").Str()
	}
	i := slices.IndexFunc(open, func(u probe.Use) bool { return u.Names(callee) })
	if i < 0 {
		return fmt.Errorf("%w%s%s", notOffered, listUses(uses), cutHint(open, callee, name))
	}
	rows := open[i].Rows()
	row, ok := nth(rows, p.row)
	switch {
	case len(rows) == 0:
		return fmt.Errorf("the last answer names %s with %s, but holds no value there", name, open[i])
	case !ok:
		return fmt.Errorf("there is no row %d: the rows that hold %s are 0 to %d", *p.row, open[i], len(rows)-1)
	}
	own, err := value.Args(callee.Args(open[i], row), words)
	if err != nil {
		return err
	}
	if actions := open[i].Actions(name); actions != nil && own.Get("action") == nil {
		own.Set("action", jsontree.Node{Kind: jsontree.String, Text: actions[0]})
	}
	tool, args := callee.Address(own)
	answer, err := s.conn.Call(in.ctx, tool, args)
	if err != nil {
		return fmt.Errorf("%s: %w", tool, err)
	}
	return s.answered(in, tool, args, s.manifest().ByTool(tool, args), answer)
}

func listUses(uses []probe.Use) string {
	list := "\nits uses name:"
	for i, u := range uses {
		list += fmt.Sprintf("\n  %d  %s (%s): %s", i, u.Entity, u, strings.Join(u.Calls, ", "))
		if u.More > 0 {
			list += fmt.Sprintf(", and %d more", u.More)
		}
	}
	return list
}

// cutHint explains that a call which fits a use may have been cut from it, or returns "".
func cutHint(uses []probe.Use, callee *probe.Callee, name string) string {
	for _, u := range uses {
		if u.More > 0 && callee.Fits(u) {
			return fmt.Sprintf("\n%s may be among the %d more that take this %s, but follow takes only a call that is named; use `save`, and then `call %[1]s`", name, u.More, u.Entity)
		}
	}
	return ""
}
