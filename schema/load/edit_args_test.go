package load_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

const importedPets = `surface: name: "shop"
entities: {pet: {}, owner: {}}
#Filter: {tag?: string, age?: int}
specs: list: {
	kind: "query", summary: "List.", upstream: {http: "POST /{owner}/pets", params: at: name: "offset"}
	args: {owner: string, at?: int, filter?: #Filter}, unlisted: ["filter"], examples: [{owner: "o", filter: tag: "t"}]
	result: rows: [...{id: int}], marks: {"args.owner": "owner", "result.rows[*].id": "pet"}
	nextMoves: [{query: "read", each: of: "result.rows", bind: {owner: "args.owner", id: "item.id"}}]
}
specs: read: {kind: "query", summary: "Read.", args: {owner: string, id: int, filter?: #Filter}, say: "Pet {args.id}."}
`

// sketchOfList words what the edits below can change of the spec list.
func sketchOfList(s *model.Surface) string {
	list := s.Specs[0]
	text := fmt.Sprint(fit.FieldNames(list.Args), list.Examples, " takes ", len(list.Takes), " yields ", list.Yields[0].Path.Source)
	for _, b := range list.Moves[0].Args {
		text += " " + b.Name + "=" + string(b.Literal)
	}
	if p := list.Handler.(*model.Upstream).Paging; p != nil {
		text += " paged in " + p.In + " over " + list.Moves[0].Each.Of.Source
	}
	return fmt.Sprint(text, " shared ", fit.FieldNames(s.Specs[1].Args.Field("filter").Type))
}

func TestEditsOfArguments(t *testing.T) {
	for edits, want := range map[string]string{
		`edits: list: pinArgs: owner: "me"`:        `[at filter] [{"filter":{"tag":"t"}}] takes 0 yields result.rows[*].id owner="me" id= shared`,
		`surface: pinArgs: owner: "me"`:            `takes 0 yields result.rows[*].id id= shared`,
		`edits: list: dropArgs: ["filter"]`:        `[owner at] [{"owner":"o"}] takes 1`,
		`edits: list: pinArgs: "filter.tag": "t"`:  `[{"filter":{},"owner":"o"}] takes 1 yields result.rows[*].id owner= id= shared [tag age]`,
		`edits: list: addArgs: color: string`:      `[owner at filter color] [] takes 1`,
		`edits: list: addArgs: at?: int`:           `already has the argument "at"`,
		`edits: list: pinArgs: owner: 1`:           `edits.cue:1:23: owner of list: `,
		`edits: list: pinArgs: owner: ".."`:        `goes in the path, so it cannot be ".."`,
		`edits: list: pinArgs: ownr: "me"`:         `did you mean "owner"`,
		`surface: pinArgs: ownr: "me"`:             `no spec has an argument "ownr" to pin; did you mean "owner"`,
		`edits: list: dropArgs: ["owner"]`:         `is required, so it cannot be dropped; give it a fixed value with pinArgs`,
		`edits: list: pinArgs: "owner.name": "me"`: `a dotted name reaches only into structs`,
		`edits: read: pinArgs: id: 1`:              `edits.cue:1:23: this takes id away, but the sentence at pets.gen.cue:`,
		`edits: list: page: max: 50`:               `set upstream.items to the field that holds the rows, among: rows`,

		`edits: list: upstream: {items: "rows", paging: {style: "offset", param: "offset"}}`: `[owner filter limit cursor] [{"owner":"o","filter":{"tag":"t"}}] ` +
			`takes 1 yields result.items[*].id owner= id= paged in body over result.items`,
	} {
		surface, diags, err := load.Files(map[string][]byte{"pets.gen.cue": []byte(importedPets), "edits.cue": []byte(edits)})
		got := fmt.Sprint(diags)
		if surface != nil {
			got = sketchOfList(surface)
		}
		if err != nil || len(diags) > 1 || !strings.Contains(got, want) {
			t.Errorf("%s: %v\n got %s\nwant %s", edits, err, got, want)
		}
	}
}

func TestAMoveToAPinnedArgumentGoesOnlyToThatValue(t *testing.T) {
	const spec = `surface: name: "shop"
specs: read: {kind: "query", summary: "Read.", args: {owner?: string, filter?: {tag: string, age?: int}}}
specs: find: {kind: "query", summary: "Find.", args: owner: string, result: {owner: string, id: int}, nextMoves: [{query: "read", %s}]}
`
	for _, c := range []struct{ move, edit, want string }{
		{`bind: owner: "result.owner"`, ``, `only result.owner ["me"]`},
		{`bind: owner: "args.owner", only: result: id: 1`, ``, `only result.id [1] args.owner ["me"]`},
		{`bind: filter: tag: "result.owner"`, ``, `only result.owner ["t"]`},
		{`bindIfPresent: owner: "result.owner"`, ``, `only`},
		{`bind: owner: "args.owner"`, `edits: find: pinArgs: owner: "me"`, `only`},
		{`args: {owner: "me", filter: {tag: "t", age: 1}}`, ``, `only`},
		{`bind: owner: "args.owner"`, `edits: find: pinArgs: owner: "you"`, `cannot send "you"`},
		{`bind: owner: "result.id"`, ``, `cannot send result.id`},
		{`args: owner: "you"`, ``, `owner of read is pinned to "me" at edits.cue:1:24, so the move cannot send "you"`},
		{`args: filter: {tag: "u", age: 1}`, ``, `filter.tag of read is pinned to "t"`},
	} {
		for _, file := range []string{"own.cue", "pets.gen.cue"} {
			edits := `edits: read: pinArgs: {owner: "me", "filter.tag": "t"}` + "\n" + c.edit
			surface, diags, err := load.Files(map[string][]byte{file: fmt.Appendf(nil, spec, c.move), "edits.cue": []byte(edits)})
			got, want := fmt.Sprint(diags), c.want
			if surface != nil {
				got = "no move"
				for _, m := range surface.Specs[0].Moves {
					got = "only"
					for _, condition := range slices.Concat(m.Only...) {
						got += fmt.Sprint(" ", condition.Path.Source, " ", condition.Rules[0].Enum)
					}
				}
			}
			if file == "pets.gen.cue" && !strings.HasPrefix(want, "only") {
				want = "no move"
			}
			if err != nil || got != want && (surface != nil || !strings.Contains(got, want)) {
				t.Errorf("%s in %s: %v\n got %s\nwant %s", c.move, file, err, got, want)
			}
		}
	}
}
