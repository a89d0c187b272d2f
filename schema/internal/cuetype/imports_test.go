package cuetype_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/waymark/waymark/schema/load"
)

func TestImportedDefinitionsGetNamesOfTheirOwn(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"cue.mod/module.cue":  `module: "shop.example/api", language: version: "v0.17.0"`,
		"billing/billing.cue": "package billing\n#ID: string\n#Bill: {id: #ID}",
		"spec/shop.cue": `package shop
import "shop.example/api/billing"
surface: {name: "shop", version: "1.0.0", summary: "A shop."}
#ID: int
#Order: #ID: bool
specs: pay: {kind: "op", entry: true, summary: "Pay.", args: {a: billing.#Bill, b: billing.#ID, c: #Order.#ID, d: #ID}}`,
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	surface, diags, err := load.Dir(filepath.Join(dir, "spec"))
	if surface == nil {
		t.Fatal(diags, err)
	}
	got := show(surface.Specs[0].Args)
	for _, d := range surface.Defs {
		got += "; " + d.Name + "=" + show(d.Type)
	}
	if want := "struct{a:#Bill b:#BillingID c:#OrderID d:#ID}; Bill=struct{id:#BillingID}; BillingID=string; ID=int; OrderID=bool"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
