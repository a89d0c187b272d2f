package cuetype

import (
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
)

// Evaluate builds a package whose definitions may be mutually recursive. It may
// rewrite the package's syntax, as deferred.go tells.
//
// Given #P: {c?: #C} and #C: {p: #P}, CUE's structure sharing reports a cycle
// that is not there. Evaluating without it is slower, so it is the second try,
// and then the value belongs to a context of its own.
func Evaluate(ctx *cue.Context, inst *build.Instance) cue.Value {
	deferReferences(inst)
	v := ctx.BuildInstance(inst)
	if err := v.Err(); err != nil && (hasCycle(err) || hasCycle(v.Validate())) {
		return cuecontext.New(cuecontext.CUE_DEBUG("sharing=0")).BuildInstance(inst)
	}
	return v
}

func hasCycle(err error) bool {
	return slices.ContainsFunc(errors.Errors(err), func(e errors.Error) bool {
		format, _ := e.Msg()
		return format == "structural cycle"
	})
}
