package entity

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// A call that has pinned an order takes only the lines of that order. Given the
// number of another order's line, it would act on the wrong line and not say so.

// pinsAround returns a spec's pins of the things that those of an entity lie within.
func pinsAround(spec *model.Spec, e *model.Entity) []model.PinnedKey {
	return slices.DeleteFunc(slices.Clone(spec.PinnedKeys), func(pin model.PinnedKey) bool { return !liesWithin(e, pin.Place.Key.Entity) })
}

func liesWithin(e, outer *model.Entity) bool {
	return e.Within != nil && (e.Within == outer || liesWithin(e.Within, outer))
}

// withinPins narrows the bindings of one thing, best first, to where it lies within what is pinned.
// Only the best is kept, since another would serve for the very rows that it turns down.
func withinPins(spec *model.Spec, all []Binding, pins []model.PinnedKey) []Binding {
	if len(all) == 0 || len(pins) == 0 {
		return all
	}
	b := slices.Clone(all[0])
	for _, pin := range pins {
		if !b.narrow(spec, pin) {
			return nil
		}
	}
	return []Binding{b}
}

// narrow makes a binding depend on the place of an answer that must hold a pinned
// value, if there is one. It reports false if the binding cannot be kept to that value.
func (b Binding) narrow(spec *model.Spec, pin model.PinnedKey) bool {
	var inner, outer *model.Place
	for _, bound := range b {
		if liesWithin(bound.From.Key.Entity, pin.Place.Key.Entity) {
			inner = bound.From
		}
	}
	if inner != nil && inner.Path.Root == model.RootResult {
		outer = around(spec, inner, pin.Place)
	}
	if outer == nil {
		if i := slices.IndexFunc(spec.PinnedKeys, func(own model.PinnedKey) bool { return own.Place.Key == pin.Place.Key }); i >= 0 {
			return spec.PinnedKeys[i].Text == pin.Text
		}
		outer = passed(spec, pin.Place)
	}
	if outer == nil {
		return !pin.Place.Required
	}
	if b[0].From.When != nil { // a place has room for one condition
		return false
	}
	tagged := *b[0].From
	tagged.When = &model.Tag{Path: outer.Path.Source, Value: pin.Text}
	b[0].From = &tagged
	return true
}

func samePlace(a, b *model.Place) bool {
	return a == b || a.Path == b.Path && a.Key == b.Key && a.When != nil && b.When != nil && *a.When == *b.When
}

// hasPattern reports whether a move has an only of its own, beside the conditions that pins add.
func hasPattern(m *model.Move) bool {
	return slices.ContainsFunc(slices.Concat(m.Only...), func(c model.Condition) bool { return !c.ForPin })
}
