package navigate

import (
	"slices"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/model"
)

// maxGuards bounds the reads that an inferred after names.
const maxGuards = 12

// guardOverwrites sets after on each destructive op that has no preview, such as a PUT.
// It names the read at the op's own path, and the reads whose answers are about the thing that the
// op takes. Only those then list the op, so every way to it passes one.
func (a *api) guardOverwrites() {
	about := map[*model.Spec][]*call{}
	for _, c := range a.calls {
		if c.Kind != model.Query {
			continue
		}
		for _, use := range c.uses {
			for _, to := range use.Calls() {
				if reads := about[to]; use.Principal && to.Destructive && !to.Staged && (len(reads) == 0 || reads[len(reads)-1] != c) {
					about[to] = append(reads, c)
				}
			}
		}
	}
	for _, c := range a.calls {
		own := a.readsAt[c.shape()]
		if own != nil && c.Destructive && (!own.lists(c.Spec) || c.wantsETag(own)) && !own.offers(c) {
			own.Moves = append(own.Moves, samePath(own, c))
		}
		if !c.Destructive || c.Staged {
			continue
		}
		reads := about[c.Spec]
		for _, other := range a.calls {
			if other.Kind == model.Query && other.offers(c) {
				reads = append([]*call{other}, reads...)
			}
		}
		slices.SortStableFunc(reads, func(x, y *call) int { return x.distance(c) - y.distance(c) })
		if own != nil {
			reads = append([]*call{own}, reads...)
		}
		for _, read := range reads {
			if !slices.Contains(c.After, read.Spec) && (len(c.After) < maxGuards || read.offers(c)) {
				c.After, c.Inferred["after"] = append(c.After, read.Spec), true
			}
		}
	}
}

func (c *call) offers(to *call) bool {
	return slices.ContainsFunc(c.Moves, func(m *model.Move) bool { return m.To == to.Spec })
}

// distance is lower for a read that is more surely about the thing which an op changes: one
// whose answer holds that thing comes before one that only passes its key along, and a short path before a long one.
func (c *call) distance(op *call) int {
	const passesAlong = 100
	n := len(c.Segments())
	if !slices.ContainsFunc(c.uses, func(use *entity.Use) bool {
		return use.Principal && use.Bindings[0][0].From.Path.Root == model.RootResult && slices.Contains(use.Calls(), op.Spec)
	}) {
		n += passesAlong
	}
	return n
}
