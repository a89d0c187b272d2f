package audit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/graph"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// These bound the work for one suggestion, whatever the size of the surface.
const (
	maxSources = 8   // specs kept under one clue
	maxPlaces  = 200 // parts of one result that are indexed
	maxNamed   = 3   // specs that a mend names
)

// clue is something that an argument and a result's field can have in common.
type clue struct {
	noun, name string // as in issue and id; either may be empty
	def        *model.Def
	kind       model.Kind
}

type sourced struct {
	source *graph.Node
	clue   clue
}

// place is a part of a result.
type place struct {
	steps []model.Step
	typ   *model.Type
	nouns []string // what it belongs to
}

// offers indexes what the results of reachable specs could bind.
type offers struct {
	in      *input
	sources map[clue][]*graph.Node // the nearest to an entry first
	places  map[sourced]place      // the shallowest

	entities map[string]*model.Entity // by their names as singular nouns, without separators
}

func indexOffers(in *input) *offers {
	o := &offers{in: in, sources: map[clue][]*graph.Node{}, places: map[sourced]place{}}
	o.entities = map[string]*model.Entity{}
	for _, e := range in.surface.Entities {
		o.entities[singular(naming.Plain(e.Name))] = e
	}
	for _, n := range in.reach.Nodes {
		queue := []place{{steps: []model.Step{field("result")}, typ: n.Spec.Result, nouns: nouns(n.Spec.ID)}}
		for i := 0; i < min(len(queue), maxPlaces); i++ {
			at := queue[i]
			if at.typ.Kind == model.Ref {
				at.nouns = slices.Concat(at.nouns, lastNoun(at.typ.Def.Name))
			}
			base := at.typ.Base()
			if base.Kind == model.List {
				queue = append(queue, place{append(slices.Clip(at.steps), model.Step{Kind: model.StepIndex}), base.Elem, at.nouns})
			}
			for _, f := range base.Fields {
				part := place{append(slices.Clip(at.steps), field(f.Name)), f.Type, at.nouns}
				if f.Role == "" {
					o.add(n, part, clues(f, at.nouns))
					part.nouns = lastNoun(f.Name)
				}
				if !fit.Scalar(f.Type) {
					queue = append(queue, part)
				}
			}
		}
	}
	return o
}

func (o *offers) add(n *graph.Node, at place, clues []weighted) {
	for _, c := range clues {
		if k := (sourced{n, c.clue}); o.places[k].typ == nil {
			o.places[k] = at
			if len(o.sources[c.clue]) < maxSources {
				o.sources[c.clue] = append(o.sources[c.clue], n)
			}
		}
	}
}

type weighted struct {
	clue
	weight int
}

// clues returns what a field may be matched by, the most telling first. The
// field issue_id, and the id of something named issue, share a clue.
func clues(f *model.Field, owners []string) []weighted {
	kind := f.Type.Base().Kind
	var all []weighted
	if f.Type.Kind == model.Ref {
		all = append(all, weighted{clue{def: f.Type.Def}, 4})
	}
	if stem, ok := strings.CutSuffix(f.Name, "_id"); ok {
		return append(all, weighted{clue{name: f.Name, kind: kind}, 3}, weighted{clue{noun: strings.Join(lastNoun(stem), ""), name: "id", kind: kind}, 3})
	}
	for _, noun := range owners {
		all = append(all, weighted{clue{noun: noun, name: f.Name, kind: kind}, 3})
	}
	return append(all, weighted{clue{name: f.Name, kind: kind}, 1})
}

var wordOfName = regexp.MustCompile(`[A-Z]?[a-z0-9]+`)

// nouns returns the words of a name, less the first of several, which is a verb.
func nouns(name string) []string {
	words := wordOfName.FindAllString(name, -1)
	for i, word := range words {
		words[i] = singular(strings.ToLower(word))
	}
	if len(words) > 1 {
		return words[1:]
	}
	return words
}

func lastNoun(name string) []string {
	words := nouns(name)
	return words[max(0, len(words)-1):]
}

func singular(word string) string {
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(word, "s")
}

var bareLabel = regexp.MustCompile(`^[a-z]\w*$`)

// bind returns the member of a bind that fills arg from source, and its weight; 0 if there is none.
func (o *offers) bind(source *graph.Node, arg *model.Field, clues []weighted) (string, int) {
	for _, c := range clues {
		if at := o.places[sourced{source, c.clue}]; at.typ != nil && fit.Type(at.typ, arg.Type) == nil {
			label := arg.Name
			if !bareLabel.MatchString(label) {
				label = strconv.Quote(label)
			}
			return label + ": " + strconv.Quote(typepath.Format(at.steps)), c.weight
		}
	}
	return "", 0
}

// binding says how a mark, or one of the moves to n, could give it arg.
func (o *offers) binding(n *graph.Node, arg *model.Field) string {
	if mark := o.argumentMark(n.Spec, arg); mark != "" {
		return mark
	}
	mend, best := "bind it in a move from a spec whose result holds it, or keep it in the working set", 0
	if len(o.entities) > 0 {
		mend = "mark it and a result's field that holds it as the key of one entity, " + mend
	}
	wanted := clues(arg, nouns(n.Spec.ID))
	for _, e := range n.MovesIn() {
		if e.Error != nil || e.Fallback { // these cannot bind from a result
			continue
		}
		if member, weight := o.bind(e.From, arg, wanted); weight > best {
			mend, best = fmt.Sprintf("add bind: {%s} to the move from %s (%s)", member, e.From.Spec.ID, e.Move.Pos), weight
		}
	}
	return mend
}

// proposal is a move that source could offer.
type proposal struct {
	source  *graph.Node
	members []string
	weight  int
	harm    int // the other rules that it might break
}

// wayIn says which mark, or else which moves, could lead to n, the best first and ready to paste.
func (o *offers) wayIn(n *graph.Node) string {
	for _, arg := range o.in.wanted(n.Spec) {
		if mark := o.argumentMark(n.Spec, arg); mark != "" && len(n.Spec.After) == 0 {
			return mark
		}
	}
	var advice []string
	for _, p := range o.proposals(n) {
		bind := ""
		if len(p.members) > 0 {
			bind = ", bind: {" + strings.Join(p.members, ", ") + "}"
		}
		advice = append(advice, fmt.Sprintf("{%s: %q%s} to the nextMoves of %s", n.Spec.Kind, n.Spec.ID, bind, p.source.Spec.ID))
	}
	if len(advice) == 0 {
		return fmt.Sprintf("add {%s: %q} to the nextMoves of a spec that comes before it", n.Spec.Kind, n.Spec.ID)
	}
	return "add " + strings.Join(advice, ", or ")
}

func (o *offers) proposals(n *graph.Node) []proposal {
	args, owners := o.in.wanted(n.Spec), nouns(n.Spec.ID)
	var sources []*graph.Node
	for _, read := range n.Spec.After {
		sources = append(sources, o.in.graph.Node(read))
	}
	wanted := make([][]weighted, len(args))
	for i, arg := range args {
		wanted[i] = clues(arg, owners)
		for _, c := range wanted[i] {
			sources = append(sources, o.sources[c.clue]...)
		}
	}
	if reached := o.in.reach.Nodes; len(sources) == 0 && len(reached) > 0 && !slices.ContainsFunc(args, func(f *model.Field) bool { return isID(f.Name) }) {
		sources = reached[:1]
	}
	var all []proposal
	seen := map[*graph.Node]bool{}
	for _, source := range sources {
		if seen[source] || !o.in.reach.Has(source) {
			continue
		}
		seen[source] = true
		p := proposal{source: source}
		for i, arg := range args {
			if member, weight := o.bind(source, arg, wanted[i]); weight > 0 {
				p.members, p.weight = append(p.members, member), p.weight+weight
			}
		}
		if len(n.Spec.After) > 0 && !slices.Contains(n.Spec.After, source.Spec) {
			p.harm++
		}
		if !source.OpenTo(o.in.grants[n.Spec.Scope]) {
			p.harm++
		}
		all = append(all, p)
	}
	slices.SortStableFunc(all, func(a, b proposal) int {
		return cmp.Or(a.harm-b.harm, len(b.members)-len(a.members), b.weight-a.weight)
	})
	all = slices.DeleteFunc(all, func(p proposal) bool { return p.harm > all[0].harm })
	return all[:min(len(all), maxNamed)]
}
