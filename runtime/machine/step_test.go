package machine_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/machines/api"
)

const stepped = "outcome domain slot from to next_domain"

func TestEveryOutcome(t *testing.T) {
	onEachStore(t, func(f fixture) {
		f.expect("step", `{"slot":"take a  REST"}`, stepped, "held red rest line line blue")
		f.expect("step", `{"slot":"rest"}`, stepped+" why", "blocked blue rest bend null blue No way.")
		f.expect("step", `{"slot":"慢跑"}`, stepped+" triggers", "same blue jog bend line red [tired,bored]")
		f.expect("step", `{}`, stepped+" source new_ground", "moved red run line bend blue table false")
		f.expect("step", `{"slot":"ＲＵＮ","target":"弯道"}`, stepped+" source target", "moved blue run line bend red caller bend")
		f.expect("step", `{}`, stepped+" new_ground", "moved red run bend fork blue true")
		f.expect("step", `{}`, stepped, "moved blue run bend fork red")

		open := f.expect("step", `{"lang":"zh"}`, stepped+" candidates", "open red run fork null red [home,line,fork]")
		f.Equal(open.Say, "从「岔路」经「跑」，去向未定：终点、起跑线、岔路。请用 target 选一个。")
		f.Equal(f.ToolOffers(open), `step{"slot":"run","target":"home","lang":"zh"} step{"slot":"run","target":"line","lang":"zh"} step{"slot":"run","target":"fork","lang":"zh"}`)
		f.expect("step", `{"slot":"rest"}`, "outcome why", "blocked Not | here.")
		f.expect("step", `{"target":"home straight"}`, stepped+" finished", "moved red run fork home blue false")

		f.expect("step", `{"slot":"run","target":"fork"}`, stepped, "held blue run fork fork blue") // the ring skips red
		done := f.expect("step", `{"slot":"run","target":"home"}`, "finished", "true")
		f.Equal(done.Say, "Blue moved from Fork to Home Straight by Run. The run has finished.")
		f.expect("step", `{}`, stepped+" why", "blocked blue null home null blue Home Straight is final.")
		f.expect("status", `{}`, "steps lap positions last.outcome", "13 6 {blue:home,red:home} blocked")
	})
}

func TestSlotsAndTargetsAreNeverIgnored(t *testing.T) {
	f := onSQLite(t)
	const invalid = "invalid_argument: Invalid arguments. "
	f.expect("step", `{"slot":"rnu"}`, "", invalid+`slot: expected one of rest (Take a Rest), run (Run), jog (Jog), got "rnu"; did you mean "run"?`)
	f.expect("step", `{"target":"bend"}`, "", invalid+`target: no step is waiting for a target; give a slot with it.`)
	f.expect("step", `{"slot":"run","target":"home"}`, "", invalid+`target: expected one of bend (Bend), got "home".`)
	f.expect("step", `{"session_id":2}`, "", "not_found: There is no run 2.")
	f.expect("status", `{}`, "steps last measures.trend", "0 null fresh")
}

func TestOptions(t *testing.T) {
	f := onSQLite(t)
	env := f.expect("options", `{"session_id":1}`, "depth cannot_move ahead", "3 [{slot:jog,slot_name:Jog,why:No way.}] "+
		"[{position:bend,position_name:Bend,steps_away:1},{position:fork,position_name:Fork,steps_away:2},{position:home,position_name:Home Straight,steps_away:3}]")
	f.Equal(env.Say, "Red stands at Line. It can take: Take a Rest, Run; one is blocked.")
	f.Equal(f.ToolOffers(env), `step{"session_id":1,"slot":"rest"} step{"session_id":1,"slot":"run"}`)
	f.expect("options", `{"depth":1}`, "ahead", "[{position:bend,position_name:Bend,steps_away:1}]")
	f.expect("options", `{"depth":9}`, "", "invalid_argument: Invalid arguments. depth: expected an integer (at least 1, at most 8), got 9.")
	f.Equal(f.ToolOffers(f.Call("status", `{"session_id":1}`)), `options{"session_id":1}`)
	f.Equal(f.ToolOffers(f.Call("branch", `{"session_id":1}`)), `options{}`)
}

func TestMeasures(t *testing.T) {
	f := onSQLite(t)
	const measures = "measures.window measures.new_ground measures.slots measures.domains measures.visited measures.trend"
	take := func(slots ...string) {
		for _, slot := range slots {
			f.Call("step", `{"slot":"`+slot+`"}`)
		}
	}
	take("run", "jog")
	f.expect("status", `{}`, measures, "2 0 2 2 2 settling")
	take("run")
	env := f.expect("status", `{}`, measures, "3 1 2 2 3 finding")
	f.Equal(env.Say, "Blue stands at Line; 3 steps have been taken. The last step was for Red: moved. The run is still finding new ground.")
	take("rest", "rest", "rest", "rest", "rest")
	f.expect("status", `{}`, measures, "5 0 1 2 3 stuck")
	f.expect("rewind", `{"steps":6}`, measures, "2 0 2 2 2 settling")
	f.expect("step", `{"slot":"run"}`, "new_ground", "true") // new on this path, though a step left behind went there
}

func TestTriggers(t *testing.T) {
	f := onSQLite(t)
	env := f.expect("door", `{}`, "domain position", "door shut")
	f.Equal(f.ToolOffers(env), `door{"trigger":"push"}`)
	f.expect("door", `{"trigger":"pull"}`, "outcome why", "blocked pull does not apply at shut; what does is: push.")
	env = f.expect("door", `{"trigger":"PUSH"}`, "outcome trigger to", "moved push ajar")
	f.Equal(f.ToolOffers(env), `door{"trigger":"push"} door{"trigger":"pull"}`)
	f.expect("status", `{}`, "steps", "0")
}

func TestGuardsAndHooks(t *testing.T) {
	var told []string
	var f fixture
	f = onSQLite(t,
		machine.WithGuard(func(ctx context.Context, step machine.Proposal) (string, error) {
			if _, err := f.track.Status(ctx, step.SessionID); err != nil { // a guard may use the store
				return "", err
			}
			switch {
			case step.Slot == api.TrackSlotRest && step.Domain == api.TrackDomainRed:
				return "no rest in " + waymark.Lang(ctx), nil
			case step.Slot == api.TrackSlotJog:
				return "", errors.New("the guard failed")
			}
			return "", nil
		}),
		machine.WithHook(func(context.Context, machine.Step) { panic("in a hook") }),
		machine.WithHook(func(_ context.Context, step machine.Step) { told = append(told, fmt.Sprint(step.Number, step.Outcome)) }),
	)
	f.Equal(f.ToolOffers(f.Call("options", `{}`)), `step{"slot":"run"}`)
	f.expect("step", `{"slot":"rest"}`, stepped+" why", "blocked red rest line null red no rest in en")
	f.expect("step", `{"slot":"run"}`, "outcome", "moved")
	f.expect("step", `{"slot":"jog"}`, "", "internal: The server failed; its log has the cause.")
	f.Equal(strings.Join(told, " "), "1blocked 2moved")

	export, _, _ := f.client.Export(f.Ctx, api.ExportArgs{Format: api.ExportFormatJSON})
	f.expect("import", `{"content":`+export.Content+`}`, "steps", "2")
}

func TestToolsAdvertiseTheRunningTable(t *testing.T) {
	f := onSQLite(t)
	schemas := map[string]string{}
	for _, tool := range caller.Must(f.Server.Tools(f.Ctx)) {
		schemas[tool.Name], _, _ = strings.Cut(string(tool.JSON), `"outputSchema"`)
	}
	for _, c := range []struct {
		tool, text string
		want       bool
	}{
		{"step", `"enum":["rest","run","jog"]`, true},
		{"step", `"enum":["bend","fork","home","line"]`, true},
		{"door", `"enum":["push","pull"]`, true},
		{"status", "session_id", true},
		{"options", "session_id", false},
		{"model", `"lang"`, false},
	} {
		if strings.Contains(schemas[c.tool], c.text) != c.want {
			t.Errorf("%s in %s should be %v", c.text, schemas[c.tool], c.want)
		}
	}
	f.expect("model", `{"lang":"zh"}`, "format", "1")
}
