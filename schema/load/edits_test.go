package load_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/load"
)

const edited = `surface: name: "shop"
specs: list: {kind: "query", summary: "List.", nextMoves: [{query: "read"}, {op: "write"}]}
specs: read: {kind: "query", summary: "Read.", nextMoves: [{op: "write"}]}
specs: write: {kind: "op", summary: "Write.", after: ["read"]}
`

func TestEdits(t *testing.T) {
	const list, read, write = "shop_list List. >read >write; ", "shop_read Read. >write; ", "shop_write Write. <read; "
	for edits, want := range map[string]string{
		`{}`:                     list + read + write,
		`read: summary: "Look."`: list + "shop_read Look. >write; " + write,
		`read: rename: "see"`:    "shop_list List. >see >write; shop_see Read. >write; shop_write Write. <see; ",
		`read: {rename: "see", aliases: ["read"]}`:                      "shop_list List. >see >write; shop_see Read. =shop_read >write; shop_write Write. <see; ",
		`read: hidden: true`:                                            "shop_list List. >write; shop_write Write.; ",
		`{read: hidden: true, list: dropMoves: ["read"]}`:               "shop_list List. >write; shop_write Write.; ",
		`list: dropMoves: ["write"]`:                                    "shop_list List. >read; " + read + write,
		`read: addMoves: [{query: "list"}]`:                             list + "shop_read Read. >list >write; " + write,
		`write: after: []`:                                              list + read + "shop_write Write.; ",
		`{read: rename: "see", list: dropMoves: ["see"]}`:               "shop_list List. >write; shop_see Read. >write; shop_write Write. <see; ",
		`list: {dropMoves: ["read"], addMoves: [{query: "read"}]}`:      list + read + write,
		`raed: hidden: true`:                                            `edits.cue:1:8: no spec has the id "raed"`,
		`read: rename: "list"`:                                          `edits.cue:1:14: "list" is the id of the spec at spec.cue:2:8`,
		`read: caption: "x"`:                                            `(unknown-key)`,
		`{list: hidden: true, read: hidden: true, write: hidden: true}`: `edits.cue:1:1: edits hide every spec`,
	} {
		surface, diags, err := load.Files(map[string][]byte{"spec.cue": []byte(edited), "edits.cue": []byte("edits: " + edits)})
		if err != nil {
			t.Fatal(err)
		}
		if len(diags) > 0 {
			if len(diags) > 1 || !strings.Contains(diags[0].String(), want) {
				t.Errorf("%s: got %v, want %s", edits, diags, want)
			}
			continue
		}
		var got strings.Builder
		for _, spec := range surface.Specs {
			fmt.Fprint(&got, spec.Tool.Name, " ", spec.Summary.Default())
			for _, alias := range spec.Aliases {
				got.WriteString(" =" + alias.Tool)
			}
			for _, m := range spec.Moves {
				got.WriteString(" >" + m.To.ID)
			}
			for _, before := range spec.After {
				got.WriteString(" <" + before.ID)
			}
			got.WriteString("; ")
		}
		if got.String() != want {
			t.Errorf("%s:\n got %s\nwant %s", edits, &got, want)
		}
	}
}
