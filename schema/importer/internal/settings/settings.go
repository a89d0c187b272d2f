// Package settings finds the parameters that nearly every operation of an API has and that
// hold the same value in each call, such as a version header, and makes each one setting of the surface.
package settings

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// A parameter is common when minOperations have it, and minPercent of all.
const minOperations, minPercent = 3, 80

var (
	// standing matches the names of values that belong to a deployment rather than to a call.
	standing = regexp.MustCompile(`(^|_)(version|tenant|account|org|organi[sz]ation|workspace|company|realm|subscription)(_?id|_name|_slug)?$|^v$`)
	// perCall matches the names of values that a caller chooses or makes anew for each call.
	perCall = regexp.MustCompile(`(^|_)(if|range|prefer|request|correlation|trace|traceparent|span|idempotency|nonce|signature|digest|date|time|timestamp|` +
		`page|limit|offset|cursor|size|sort|order|filter|fields?|select|expand|include|min|max|since|from|to|resource)(_|$)`)
	validID = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)
)

// use is one operation's parameter.
type use struct {
	op       *draft.Operation
	param    model.Param
	value    model.JSON // its default or its only value, or ""
	required bool
}

// Find turns the common parameters of an API into settings. A folder that already holds an import
// keeps exactly the settings that it has, which are in earlier, so that no call gains or loses an argument.
func Find(api *draft.API, first bool, earlier []string) {
	byID := map[string][]use{}
	for _, op := range api.Operations {
		for _, u := range usesOf(op) {
			id := strings.Join(naming.LowerWords(u.param.Name), "_")
			if (u.param.In == "header" || u.param.In == "query") && validID.MatchString(id) {
				byID[id] = append(byID[id], u)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		uses := byID[id]
		if !slices.Contains(earlier, id) && (!first || !isCommon(id, uses, len(api.Operations))) {
			continue
		}
		setting := model.Setting{ID: id}
		for _, u := range uses {
			setting.Value, setting.Required = cmp.Or(setting.Value, text(u.value)), setting.Required || u.required
			u.op.Drop(u.param.Arg)
			constants := slices.DeleteFunc(u.op.Upstream.Constants, func(c model.Constant) bool { return c.Arg == u.param.Arg })
			u.op.Upstream.Constants = append(constants, model.Constant{Param: u.param, Setting: id})
		}
		api.Service.Settings = append(api.Service.Settings, setting)
	}
}

// usesOf returns an operation's constants, and the arguments that hold one plain value.
func usesOf(op *draft.Operation) (uses []use) {
	for _, c := range op.Upstream.Constants {
		uses = append(uses, use{op, c.Param, c.Value, true})
	}
	for _, p := range op.Upstream.Params {
		f := op.Args.Field(p.Arg)
		if !fit.Scalar(f.Type) && f.Type.Base().Kind != model.Any || p.Style == "json" {
			continue
		}
		u := use{op, p, op.Defaults[p.Arg], f.Required()}
		if values := f.Type.Enum(); len(values) == 1 {
			u.value = values[0]
		}
		uses = append(uses, u)
	}
	return uses
}

func isCommon(id string, uses []use, operations int) bool {
	if len(uses) < minOperations || 100*len(uses) < minPercent*operations || perCall.MatchString(id) {
		return false
	}
	var value string
	required := true
	for _, u := range uses {
		value, required = cmp.Or(value, text(u.value)), required && u.required
		if u.value != "" && text(u.value) != value || u.param.In != uses[0].param.In {
			return false // the operations want different values
		}
	}
	if uses[0].param.In == "header" {
		return required || standing.MatchString(id)
	}
	// An optional account in the query may well be a filter.
	return standing.MatchString(id) && (required || value != "" || strings.HasSuffix(id, "version"))
}

// text returns a value as a request holds it, or "" if it is null or not on one line.
func text(value model.JSON) string {
	var s string
	if json.Unmarshal([]byte(value), &s) != nil {
		s = string(value)
	}
	if strings.ContainsFunc(s, unicode.IsControl) {
		return ""
	}
	return s
}
