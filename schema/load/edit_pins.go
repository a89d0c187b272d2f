package load

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/cuetype"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// A call with a pinned argument goes to the pinned value, whatever the answer that offers
// it was about. This file keeps moves and uses from offering it for any other value.

// bindPinned handles a binding of an argument that the destination has pinned.
// The move is offered only where the binding's path holds the pinned value.
func (b binder) bindPinned(s *slot, n node) {
	source, _ := n.value.String()
	if r := b.draftOf(b.linking).removedPath(source); r != nil {
		if r.value != "" && source == "args."+r.name() {
			b.checkPins(s, r.value, n.pos)
		} else if r.value != "" {
			b.missesPin(s.pin, source, n.pos)
		}
		return
	}
	path := b.path(n, b.roots)
	if path == nil {
		return
	}
	canCompare := !typepath.Spreads(path) && slices.Contains([]model.Kind{model.String, model.Int, model.Bool}, path.Type.Base().Kind)
	if !canCompare || s.name != s.pin.name() || s.pin.value == "null" || len(fit.Value(s.pin.value, path.Type)) > 0 {
		b.missesPin(s.pin, source, n.pos)
		return
	}
	if b.move.Only == nil {
		b.move.Only = [][]model.Condition{nil}
	}
	for i, all := range b.move.Only {
		b.move.Only[i] = append(slices.Clip(all), model.Condition{Path: path, Value: true, Rules: s.pin.rules(), ForPin: true})
	}
}

// checkPins reports a value for a slot that differs from what the destination has pinned there, or within it.
func (b binder) checkPins(s *slot, value model.JSON, pos diag.Pos) {
	if s.pin != nil {
		if s.name != s.pin.name() || !fit.Meets(value, s.pin.rules()) {
			b.missesPin(s.pin, string(value), pos)
		}
		return
	}
	to := b.draftOf(b.move.To)
	if s.typ == nil || to == nil {
		return
	}
	for _, r := range to.removed {
		for i := range r.path {
			if r.value == "" || strings.Join(r.path[:i], ".") != s.name {
				continue
			}
			if given := valueAt(value, r.path[i:]); given != "" && !fit.Meets(given, r.rules()) {
				b.missesPin(&r, string(given), pos)
			}
		}
	}
}

// valueAt returns the member of a value at a path, or "" if it has none.
func valueAt(value model.JSON, path []string) model.JSON {
	for _, name := range path {
		var members map[string]json.RawMessage
		if json.Unmarshal([]byte(value), &members) != nil {
			return ""
		}
		value = model.JSON(members[name])
	}
	return value
}

func (b binder) missesPin(pin *removal, given string, pos diag.Pos) {
	b.diags.Errorf(pos, ruleBadMove, "%s of %s is pinned to %s at %s, so the move cannot send %s; leave that out, or remove the move",
		pin.name(), b.move.To.ID, pin.value, pin.pos, given)
}

// rules returns the rules that only the pinned value meets.
func (r removal) rules() []model.Rules { return []model.Rules{{Enum: []model.JSON{r.value}}} }

// pinnedKeys returns those of a spec's pins that are marked as the key of an entity.
func (l *loader) pinnedKeys(d *draft) (keys []model.PinnedKey) {
	for _, r := range d.removed {
		if r.value == "" || !fit.Scalar(r.field.Type) {
			continue
		}
		at := trail{t: r.field.Type, steps: []model.Step{{Kind: model.StepField, Name: string(model.RootArgs)}}, required: r.field.Required()}
		for _, name := range r.path {
			at = at.then(model.Step{Kind: model.StepField, Name: name}, at.t)
		}
		mark := cmp.Or(at.t.Mark, at.t.Base().Mark)
		for _, marks := range slices.Backward(d.source.all("marks")) {
			members, _ := l.members(marks)
			if i := slices.IndexFunc(members, func(m node) bool { return m.name == "args."+r.name() }); i >= 0 {
				mark = plainMark(members[i])
			}
		}
		if mark == nil {
			continue
		}
		if key, ok := l.key(mark, at.t); ok {
			text := string(r.value)
			_ = json.Unmarshal([]byte(r.value), &text) // a number stays as it is written
			keys = append(keys, model.PinnedKey{Place: newPlace(key, at), Text: text})
		}
	}
	return keys
}

// plainMark returns the mark that a value of marks gives, or nil for null and for a choice.
func plainMark(n node) *model.Mark {
	if n.kind() == cue.StringKind {
		text, _ := n.value.String()
		if mark, ok := cuetype.ParseMark(text, n.pos); ok {
			return &mark
		}
	}
	return nil
}
