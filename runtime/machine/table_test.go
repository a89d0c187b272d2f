package machine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/machines/api"
)

var languages = api.Surface.Definition.Languages

func TestTheModelIsATableFile(t *testing.T) {
	f := onSQLite(t)
	model := f.Call("model", `{}`)
	declared := string(caller.Must(api.TrackTable().MarshalJSON()))
	for _, data := range [][]byte{model.Result, model.AppendJSON([]byte("\ufeff"))} {
		f.Equal(string(caller.Must(caller.Must(machine.ParseTable(data, languages)).MarshalJSON())), declared)
	}
	f.Equal(fmt.Sprint(strings.Count(declared, `"outcome"`)), "12")
}

const small = `{"domains": [{"id": "red", "start": "a"}], "slots": [{"id": "go", "name": "Go"}],
	"positions": [{"id": "a"}, {"id": "b", "final": true}], "rules": [{"position": "a", "slot": "go", "to": ["b"]}]}`

func TestFaultsInATableFile(t *testing.T) {
	f := onSQLite(t)
	for edit, want := range map[[2]string]string{
		{`"start": "a"`, `"start": "A"`}:      `domains[0].start: there is no position "A"; did you mean "a"?`,
		{`"slot": "go"`, `"slot": "run"`}:     "rules[0]: there is no slot \"run\"\nthere is no rule for the position \"a\" and the slot \"go\"; add one, or an otherwise",
		{`"to": ["b"]`, `"to": []`}:           `rules[0] (a, go): a rule has either to or blocked`,
		{`["b"]`, `["b"], "outcome": "held"`}: `rules[0] (a, go): the rule comes to "moved", not "held"; outcome may be left out`,
		{`"id": "b"`, `"id": "a"`}:            `positions[1]: the id "a" is already that of positions[0]`,
		{`"final"`, `"finale"`}:               `line 2: unknown key "finale"`,
		{`{"domains"`, `{"format": 2, "x"`}:   `its format is 2, and this program reads format 1`,
	} {
		_, err := machine.ParseTable([]byte(strings.Replace(small, edit[0], edit[1], 1)), languages)
		f.Equal(fmt.Sprint(err), want)
	}
}

func TestARunThatDoesNotFitIsReportedAndKept(t *testing.T) {
	before := onSQLite(t)
	before.Call("step", `{}`)

	path := filepath.Join(t.TempDir(), "track.json")
	if err := os.WriteFile(path, []byte(small), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("MACHINES_TRACK", path)
	f := open(t, before.location)
	const misfit = `conflict: Run 1 was recorded on another table, and does not fit this one: the table has no domain "blue". ` +
		`It is kept. Export it, start or switch to another run, or bring the old table back.`
	f.expect("status", `{}`, "", misfit)
	f.expect("step", `{}`, "", misfit)
	if list := string(f.Call("sessions", `{}`).Result); !strings.Contains(list, `"fits":false`) {
		t.Error(list)
	}
	f.expect("export", `{}`, "name", "main")
	f.expect("create", `{}`, "position", "a")
	f.expect("step", `{"lang":"zh"}`, "slot_name to_name finished", "Go b true")

	before.expect("status", `{"session_id":1}`, "steps positions", "1 {blue:bend,red:bend}")
}

// FuzzParseTable checks that a table that is accepted can be stepped on, and written out and read again.
func FuzzParseTable(fuzz *testing.F) {
	fuzz.Add([]byte(small))
	fuzz.Add(caller.Must(api.DoorTable().MarshalJSON()))
	fuzz.Fuzz(func(t *testing.T, data []byte) {
		table, err := machine.ParseTable(data, languages)
		if err != nil {
			return
		}
		if _, err := machine.ParseTable(caller.Must(table.MarshalJSON()), languages); err != nil {
			t.Errorf("%s is accepted, but not as it is written out: %v", data, err)
		}
		if env := onSQLite(t, machine.WithTable(table)).Call("step", `{}`); !env.OK {
			t.Errorf("%s: %v", data, env.Error)
		}
	})
}

func TestALaterFormatIsRefusedInItsEnvelopeToo(t *testing.T) {
	later := strings.Replace(string(caller.Must(api.TrackTable().MarshalJSON())), `"format":1`, `"format":2`, 1)
	_, err := machine.ParseTable([]byte(`{"ok":true,"result":`+later+`}`), []string{"en"})
	if err == nil || !strings.Contains(err.Error(), "its format is 2") {
		t.Errorf("got %v", err)
	}
}
