// Package kinds judges whether each imported operation reads, writes or destroys.
//
// The HTTP method is only the first clue: many APIs search by POST, and some
// change things by GET. The words of the path, the operationId and the summary
// are weighed against each other and against the shapes of the request and the
// reply. When they leave it open, the operation is taken for a write, because a
// write that is taken for a read gets sent by callers who meant to change nothing.
package kinds

import (
	"slices"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/model"
)

// Doubt is a guess that a person should look at.
type Doubt struct {
	ID      string
	Request string // "METHOD /path"
	Guess   string // such as "a read"
	Reason  string
	Edit    string // the keys of the edit that says otherwise
}

// Judge sets the kind of each operation, and whether it is destructive, staged
// and idempotent. Decided holds, by id, the kinds that the team's edits set.
func Judge(api *draft.API, decided map[string]model.SpecKind) []Doubt {
	stored := map[string]bool{}
	for _, op := range api.Operations {
		if slices.Contains(replacing, op.Upstream.Method) {
			stored[shapeOf(op.Upstream.Path)] = true
		}
	}
	var doubts []Doubt
	for _, op := range api.Operations {
		method := op.Upstream.Method
		v := gather(op, stored).judge()
		guess := v
		switch kind := decided[op.ID]; {
		case kind == "":
		case kind == model.Query && !slices.Contains(replacing, method):
			v = verdict{effect: reads}
		default:
			v = verdict{effect: max(v.effect, changes)}
		}
		apply(op, v)
		op.Inferred["kind"] = v.effect == guess.effect && (guess.doubt != "" || (v.effect == reads) != slices.Contains(safe, method))
		if v.doubt != "" {
			doubts = append(doubts, doubt(op, v))
		}
	}
	return doubts
}

var (
	// safe lists the methods that are defined to change nothing.
	safe = []string{"GET", "HEAD", "OPTIONS", "QUERY", "SEARCH", "PROPFIND", "REPORT", "LIST"}
	// replacing lists the methods that act on a thing that is stored. The language lets no query send them.
	replacing = []string{"PUT", "PATCH", "DELETE"}
)

func (e evidence) judge() verdict {
	switch method := e.Upstream.Method; {
	case method == "GET":
		return e.judgeGet()
	case method == "POST":
		return e.judgePost()
	case slices.Contains(safe, method):
		return verdict{effect: reads}
	case method == "DELETE" || method == "PURGE":
		return verdict{effect: destroys}
	case method == "PUT":
		return verdict{effect: changes}
	}
	return e.judgeWrite()
}

func apply(op *draft.Operation, v verdict) {
	method := op.Upstream.Method
	if op.Kind = model.Op; v.effect == reads {
		op.Kind = model.Query
	}
	op.Idempotent = method == "PUT" || method == "DELETE"
	// A PUT overwrites what was there, but is too common an edit to ask twice for.
	op.Destructive, op.Inferred["destructive"] = v.effect == destroys || method == "PUT", method != "DELETE"
	if v.effect == destroys {
		op.Staged, op.Inferred["staged"] = true, true
		op.Reserve("confirm")
	}
}

func doubt(op *draft.Operation, v verdict) Doubt {
	d := Doubt{ID: op.ID, Request: op.Upstream.Method + " " + op.Upstream.Path, Reason: v.doubt, Guess: "a write", Edit: `kind: "query"`}
	switch {
	case v.effect == reads:
		d.Guess, d.Edit = "a read", `kind: "op"`
	case v.effect == destroys && op.Upstream.Method != "GET":
		d.Guess, d.Edit = "destructive", `{destructive: false, staged: false}`
	}
	return d
}
