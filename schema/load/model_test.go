package load_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"cuelang.org/go/cue/cuecontext"
	cueload "cuelang.org/go/cue/load"

	"github.com/waymark/waymark/schema"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

func bindings(args []*model.Binding) string {
	var words []string
	for _, b := range args {
		switch {
		case b.Path != nil:
			words = append(words, b.Name+"="+b.Path.Source)
		case b.Fields != nil:
			words = append(words, b.Name+"={"+bindings(b.Fields)+"}")
		default:
			words = append(words, b.Name+"="+string(b.Literal))
		}
	}
	return strings.Join(words, " ")
}

func TestModel(t *testing.T) {
	s := mustLoad(t, "testdata")
	list, ship, later := s.Spec("list"), s.Spec("ship"), s.Spec("later")
	rows := list.Moves[0]
	var tools, defs []string
	for _, tool := range s.Tools {
		tools = append(tools, fmt.Sprint(tool.Name, ":", len(tool.Specs)))
	}
	for _, def := range s.Defs {
		defs = append(defs, def.Name)
	}
	expect := func(want string, got ...any) {
		t.Helper()
		if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
			t.Errorf("got %s, want %s", text, want)
		}
	}
	expect("0.0.0 [en] [2026-07-28]", s.Version, s.Languages, s.Protocols)
	expect("SHOP_HOURS [Opening hours.] [Tax rates.]", s.Files[0].Env, s.Files[0].Summary, s.Files[1].Summary)
	expect("isolated later", s.Waivers[0].Rule, s.Waivers[0].Spec)
	expect("[clerk guest owner] guest", s.Scopes[2].Grants, list.Scope)
	expect("[my_shop_list:1 my_shop_read:2 my_shop_ship:1 my_shop_till:2] open", tools, s.Spec("open_till").Action)
	expect("[Event Focus Row]", defs)
	expect("true false", s.WorkingSet.Field("cart").Optional, ship.Delta.Field("cart").Optional)
	expect("[cart tag limit cursor] [items has_more nextCursor total] 10", fit.FieldNames(list.Args), fit.FieldNames(list.Result), list.Args.Field("limit").Default)
	expect(`[{"tag":"x","limit":5}]`, list.Examples)
	expect("my_shop_old_list /api/old-list /api/list", list.Aliases[0].Tool, list.Aliases[0].Routes[0].Path, list.Routes[0].Path)
	expect("POST [job-id] 3", ship.Routes[0].Method, ship.Routes[0].Params, len(ship.Routes))
	expect("<nil> [] <nil> 1", later.Tool, later.Routes, s.Spec("pick").Tool, len(s.Spec("pick").Routes))

	expect(`state=item.state to={city=item.notes["ship to"] zip="1"} [to.street] 3`, bindings(rows.Args), rows.Needs, rows.Each.Max)
	expect("2 1 2 item.owner true false", len(rows.Only), len(rows.Only[0]), len(rows.Only[1]), rows.Only[1][1].Path.Source, rows.Only[1][1].Null, rows.Only[1][1].Value)
	expect(`ids=result.items[*].id to={city="Oslo"} [state to.zip to.street] page`, bindings(list.Moves[1].Args), list.Moves[1].Needs, list.Moves[1].Only[0][0].Path.Root)
	expect("[id]", list.Moves[2].Needs)
	expect(`["a" "b"]`, ship.Moves[0].Args[0].Path.Type.Enum())
	expect("404 true 1 409 false 0", ship.Errors[0].Status, ship.Errors[0].Fallback, len(ship.Errors[0].Moves), ship.Errors[1].Status, ship.Errors[1].Fallback, len(ship.Errors[1].Moves))
}

// The language must hold as plain CUE too, loaded as "cue vet -c=false waymark.cue spec/*.cue" loads it.
func TestLanguageUnifiesWithSurfaces(t *testing.T) {
	for _, path := range []string{"testdata/shop.cue", "../surfaces/tracker/tracker.cue"} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		vet := func(extra string) error {
			dir := folder(t, "-- waymark.cue --\n"+schema.Language+"\n-- spec/a.cue --\n"+string(text)+extra)
			inst := cueload.Instances([]string{"waymark.cue", "spec/a.cue"}, &cueload.Config{Dir: dir})[0]
			return cuecontext.New().BuildInstance(inst).Validate()
		}
		if err := vet(""); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		if err := vet(`specs: x: {kind: "op", summary: "X.", entri: true}`); err == nil || !strings.Contains(err.Error(), "entri") {
			t.Errorf("%s: a misspelt key gives %v", path, err)
		}
	}
}
