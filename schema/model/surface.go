// Package model is a surface as plain, resolved data: every default applied,
// every reference a pointer, every path typed. The loader builds it; audits and
// generators read it and never change it.
//
// It is the toolchain's own, and no part of the API offered to users.
package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/diag"
)

// Surface is one API.
type Surface struct {
	Pos            diag.Pos
	Name           string
	Version        string
	Summary        Text
	Languages      []string // the first is the default
	ToolPrefix     string
	Protocols      []string // MCP versions; nil means all
	DefaultScopes  []string
	Scopes         []*Scope // by id
	WorkingSet     *Type    // a struct whose fields are all optional, or nil
	Fallback       []*Move  // may bind from the working set only
	Files          []File   // by variable
	Waivers        []Waiver
	MaxAnswerBytes int // 0 for the runtime's default
	Service        Service
	Catalog        Catalog
	Machines       []*Machine // by name
	Specs          []*Spec    // by id, so that moving a spec between files changes no output
	Tools          []*Tool    // by name
	Defs           []*Def     // the definitions that some type uses, by name
}

// Spec returns the spec with the given id, or nil.
func (s *Surface) Spec(id string) *Spec {
	i, ok := slices.BinarySearchFunc(s.Specs, id, func(spec *Spec, id string) int { return cmp.Compare(spec.ID, id) })
	if !ok {
		return nil
	}
	return s.Specs[i]
}

// HasUpstream reports whether an existing HTTP API answers some spec.
func (s *Surface) HasUpstream() bool {
	return slices.ContainsFunc(s.Specs, func(spec *Spec) bool {
		_, forwards := spec.Handler.(*Upstream)
		return forwards && !spec.Planned
	})
}

// Text holds one string per language, in the order of [Surface.Languages].
// It is nil where the spec gives none.
type Text []string

// Default returns the text in the surface's first language.
func (t Text) Default() string {
	if len(t) == 0 {
		return ""
	}
	return t[0]
}

// Scope is a permission.
type Scope struct {
	Pos    diag.Pos
	ID     string
	Grants []string // itself and all that it includes, transitively; sorted
}

// File is a configuration file that an environment variable names.
type File struct {
	Pos     diag.Pos
	Env     string
	Summary Text
}

// Waiver excuses the audit's findings that match it.
type Waiver struct {
	Pos     diag.Pos
	Rule    string
	Spec    string // "" matches any
	Subject string // "" matches any
	Reason  string
}

// Catalog bounds what tools/list holds.
type Catalog struct {
	Pos           diag.Pos
	Generic       bool
	MaxTools      int
	MaxBytes      int
	OutputSchemas OutputSchemas
}

// GenericTools names the tools of a generic catalog. Each is also served at /api/ and its name.
type GenericTools struct{ Query, RunOp, Ops, Manifest string }

// GenericTools returns the names that the generic tools have, if the catalog is generic.
func (s *Surface) GenericTools() GenericTools {
	prefix := strings.ReplaceAll(s.Name, "-", "_") + "_"
	return GenericTools{prefix + "query", prefix + "run_op", prefix + "ops", prefix + "manifest"}
}

// GenericNames returns the names of the generic tools that the surface has: all four, or none.
func (s *Surface) GenericNames() []string {
	if !s.Catalog.Generic {
		return nil
	}
	names := s.GenericTools()
	return []string{names.Query, names.RunOp, names.Ops, names.Manifest}
}

// OutputSchemas says how much of an answer's type a tool advertises.
type OutputSchemas string

// The values of catalog.outputSchemas.
const (
	OutputFull     OutputSchemas = "full"
	OutputEnvelope OutputSchemas = "envelope"
	OutputNone     OutputSchemas = "none"
)

// Tool is an MCP tool. When several specs share it, either each has an Action,
// or all but at most one have a Given.
type Tool struct {
	Name  string  // with the prefix
	Specs []*Spec // by id
}

// DefaultAnswerBytes is the runtime's budget for an answer.
const DefaultAnswerBytes = 50_000

// AnswerBytes returns the budget of a spec that has none of its own.
func (s *Surface) AnswerBytes() int { return cmp.Or(s.MaxAnswerBytes, DefaultAnswerBytes) }

// GenericTool returns the generic tool that takes the id of spec, or "" if none does.
func (s *Surface) GenericTool(spec *Spec) string {
	switch {
	case !s.Catalog.Generic || spec.Expose == ExposeHTTP:
		return ""
	case spec.Kind == Query:
		return s.GenericTools().Query
	}
	return s.GenericTools().RunOp
}
