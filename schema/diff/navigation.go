package diff

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark/schema/audit"
	"github.com/waymark/waymark/schema/graph"
	"github.com/waymark/waymark/schema/model"
)

// link is a move, by the current ids of its ends.
type link struct {
	from, to string
	code     string // of the error that offers it; "" for a success
}

func (l link) String() string {
	if l.code != "" {
		return "its error " + l.code
	}
	return "its answer"
}

func links(s *model.Surface, currentID func(string) string) []link {
	var all []link
	for _, n := range graph.New(s).Nodes {
		for _, e := range n.Out {
			l := link{from: currentID(e.From.Spec.ID), to: currentID(e.To.Spec.ID)}
			if e.Error != nil {
				l.code = e.Error.Code
			}
			all = append(all, l)
		}
	}
	return all
}

func (c *comparison) moves() {
	wasEntry := map[*model.Spec]bool{}
	for _, was := range c.before.Specs {
		if !was.Entry {
			continue
		}
		is := c.successors[was.ID]
		wasEntry[is] = true
		if is == nil || !is.Entry {
			c.notef(Navigation, "entry-removed", c.currentID(was.ID), "an agent no longer starts here")
		}
	}
	for _, is := range c.after.Specs {
		if is.Entry && !wasEntry[is] {
			c.notef(Navigation, "entry-added", is.ID, "an agent may now start here")
		}
	}
	before, after := links(c.before, c.currentID), links(c.after, func(id string) string { return id })
	for _, l := range without(before, after) {
		c.notef(Navigation, "move-removed", l.from, "%s no longer leads to %s", l, l.to)
	}
	for _, l := range without(after, before) {
		c.notef(Navigation, "move-added", l.from, "%s now leads to %s", l, l.to)
	}
}

// strandingRules are the audit's rules for a tool that no agent finds.
var strandingRules = []string{audit.RuleIsolated, audit.RuleUnreachable, audit.RuleUnobtainableEntity}

// gap identifies a finding of the audit across versions. The stranding rules share one.
type gap struct{ rule, spec, subject string }

func gapOf(f audit.Finding, spec string) gap {
	if slices.Contains(strandingRules, f.Rule) {
		return gap{spec: spec}
	}
	return gap{f.Rule, spec, f.Subject}
}

// gaps reports what the audit finds in only one of the surfaces, waived or not.
func (c *comparison) gaps() {
	var before, after []gap
	for _, f := range audit.Findings(c.before, graph.New(c.before)) {
		before = append(before, gapOf(f, c.currentID(f.Spec)))
	}
	findings := map[gap]audit.Finding{}
	for _, f := range audit.Findings(c.after, graph.New(c.after)) {
		g := gapOf(f, f.Spec)
		after, findings[g] = append(after, g), f
	}
	for _, g := range without(after, before) {
		f, note := findings[g], ""
		if f.Waiver != nil {
			note = " [waived]"
		}
		if g.rule == "" || g.rule == audit.RuleUnreachableInScope || g.rule == audit.RuleNoEntry {
			c.notef(Stranding, "stranded", g.spec, "%s%s", f.Message, note)
		} else {
			c.notef(Navigation, "gap-opened", g.spec, "%s: %s%s", g.rule, f.Message, note)
		}
	}
	for _, g := range without(before, after) {
		if g.spec != "" && c.after.Spec(g.spec) == nil {
			continue
		}
		at := ""
		if g.subject != "" {
			at = " at " + g.subject
		}
		c.notef(Navigation, "gap-closed", g.spec, "the audit no longer reports %s%s", cmp.Or(g.rule, "it as stranded"), at)
	}
}
