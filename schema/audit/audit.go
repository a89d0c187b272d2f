// Package audit finds the gaps in a valid surface that keep an agent from
// finding its way.
package audit

import (
	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/graph"
	"github.com/waymark/waymark/schema/model"
)

// Rule is one question that the audit asks.
type Rule struct {
	ID     string // stable: waivers name it
	Reason string // why a gap of this kind matters
	find   func(input) diag.List
}

// input is what rules read.
type input struct {
	surface *model.Surface
	graph   *graph.Graph
}

// Rules returns every rule, in the order in which they run.
func Rules() []Rule { return []Rule{isolated} }

// Finding is a gap, excused or not.
type Finding struct {
	diag.Diagnostic
	Waiver *model.Waiver // the narrowest that matches, or nil
}

// Findings runs every rule on s, whose graph is g. They come by rule, then by spec id.
func Findings(s *model.Surface, g *graph.Graph) []Finding {
	waivers := indexWaivers(s.Waivers)
	var findings []Finding
	for _, rule := range Rules() {
		for _, d := range rule.find(input{surface: s, graph: g}) {
			d.Rule, d.Severity = rule.ID, diag.Error
			findings = append(findings, Finding{Diagnostic: d, Waiver: waivers.match(d)})
		}
	}
	return findings
}

// Check returns the gaps of s that no waiver excuses, as errors in file order.
func Check(s *model.Surface) diag.List {
	var list diag.List
	for _, f := range Findings(s, graph.New(s)) {
		if f.Waiver == nil {
			list = append(list, f.Diagnostic)
		}
	}
	return list.Sorted()
}
