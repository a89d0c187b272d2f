package load_test

import (
	"slices"
	"testing"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

func TestTracker(t *testing.T) {
	s, diags, err := load.Dir("../surfaces/tracker")
	if err != nil || len(diags) > 0 {
		t.Fatal(err, diags)
	}
	search, get, closing := s.Spec("search_issues"), s.Spec("get_issue"), s.Spec("close_issue")
	for what, ok := range map[string]bool{
		"prefix":       s.ToolPrefix == "tracker_" && get.Tool.Name == "tracker_get_issue",
		"catalog":      s.Catalog.MaxTools == 40 && s.Catalog.MaxBytes == 80<<10 && s.Catalog.OutputSchemas == model.OutputFull,
		"grants":       slices.Equal(s.Scopes[0].Grants, []string{"admin", "member"}),
		"page args":    slices.Equal(fit.FieldNames(search.Args), []string{"q", "state", "limit", "cursor"}),
		"doc comment":  search.Args.Field("q").Doc == "Words to look for in the title and body.",
		"named result": get.Result.Kind == model.Ref && get.Result.Def.Name == "Issue",
		"route":        slices.Equal(get.Routes[0].Params, []string{"id"}),
		"only":         get.Moves[0].Only[0][0].Path.Source == "result.state" && get.Moves[0].To == closing,
		"needs":        slices.Equal(search.Moves[1].Needs, []string{"title"}),
		"fallback":     closing.Fallback && closing.Moves[0].To == search,
		"error":        closing.Errors[0].Status == 409 && closing.Errors[0].Moves[0].To == get,
		"sentence":     len(search.Say) == 2 && search.Say[1].Parts[0].Kind == model.PartPlural,
	} {
		if !ok {
			t.Errorf("%s is wrong", what)
		}
	}
}
