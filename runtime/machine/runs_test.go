package machine_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/store/storetest"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/machines/api"
)

func TestNamedRuns(t *testing.T) {
	onEachStore(t, func(f fixture) {
		const run = "session_id session_name steps"
		f.Call("step", `{}`)
		f.expect("create", `{"name":" <b>第二局</b> "}`, run, "2 <b>第二局</b> 0")
		f.expect("create", `{"name":"a\u0000b"}`, "", "invalid_argument: Invalid arguments. name: must be one line of visible text.")
		f.expect("branch", `{"session_id":1}`, run, "3 run-3 1")
		f.expect("step", `{}`, "session_id number", "3 2")
		f.expect("reset", `{"session_id":1}`, run, "1 main 0")
		f.expect("status", `{}`, run, "3 run-3 2")
		f.expect("switch", `{"session_id":1}`, run, "1 main 0")
		f.expect("rewind", `{}`, "", "invalid_argument: Invalid arguments. steps: the run has only 0 to go back.")
		f.expect("rewind", `{"step_id":1}`, run, "1 main 1")
		f.expect("rewind", `{"step_id":2}`, "", "not_found: Run 1 has no step 2.")

		var listed []string
		for r, err := range f.client.SessionsAll(f.Ctx, api.SessionsArgs{Limit: 2}) {
			listed = append(listed, fmt.Sprint(r.SessionID, r.Active, r.Steps, err))
		}
		f.Equal(strings.Join(listed, ", "), "1 true 1 <nil>, 2 false 0 <nil>, 3 false 2 <nil>")

		markdown, _, _ := f.client.Export(f.Ctx, api.ExportArgs{SessionID: new(int64(2))})
		if !strings.HasPrefix(markdown.Content, `# \<b\>第二局\</b\>`+"\n") {
			f.Errorf("the name is not kept as text:\n%s", markdown.Content)
		}

		f.Ctx = waymark.WithCaller(f.Ctx, waymark.Caller{ID: "another"})
		f.expect("status", `{}`, run, "1 main 0")
		f.expect("switch", `{"session_id":2}`, "", "not_found: There is no run 2.")
	})
}

func (f fixture) timeline() []string {
	var steps []string
	for step, err := range f.client.TimelineAll(f.Ctx, api.TimelineArgs{Limit: 7}) {
		if err != nil || step.Number != int64(len(steps)+1) {
			f.Fatalf("after %d steps comes number %d: %v", len(steps), step.Number, err)
		}
		steps = append(steps, fmt.Sprint(step.Domain, step.From, step.Outcome, step.NewGround))
	}
	return steps
}

// TestARunIsATree holds random steps and jumps to a plain model of each step's path.
func TestARunIsATree(t *testing.T) {
	onEachStore(t, func(f fixture) {
		random := rand.New(rand.NewPCG(4, 4))
		paths, parents, head := [][]string{nil}, []int{0}, 0
		for range 150 {
			switch n := random.IntN(10); {
			case n < 7:
				step := caller.Must(f.track.Step(f.Ctx, machine.StepRequest{Slot: []string{"", "rest", "jog"}[n%3]}))
				paths = append(paths, append(slices.Clone(paths[head]), fmt.Sprint(string(step.Domain), string(step.From), api.MachineStepOutcome(step.Outcome), step.NewGround)))
				parents, head = append(parents, head), len(parents)
			case n == 7 && head != 0:
				f.Call("rewind", `{}`)
				head = parents[head]
			default:
				head = random.IntN(len(paths))
				f.Call("rewind", fmt.Sprintf(`{"step_id":%d}`, head))
			}
			f.Equal(fmt.Sprint(f.timeline()), fmt.Sprint(paths[head]))
		}
		export, _, _ := f.client.Export(f.Ctx, api.ExportArgs{Format: api.ExportFormatJSON})
		f.expect("import", `{"content":`+quoted("\ufeff"+export.Content+"\r\n")+`}`, "session_id session_name", "2 main")
		f.Equal(fmt.Sprint(f.timeline()), fmt.Sprint(paths[head]))
		again, _, _ := f.client.Export(f.Ctx, api.ExportArgs{Format: api.ExportFormatJSON})
		_, tree, _ := strings.Cut(export.Content, `"head"`)
		if !strings.HasSuffix(again.Content, tree) {
			f.Errorf("the imported tree differs:\n%s\n%s", export.Content, again.Content)
		}
		f.expect("branch", fmt.Sprintf(`{"step_id":%d}`, len(paths)-1), "session_id", "3")
		f.Equal(fmt.Sprint(f.timeline()), fmt.Sprint(paths[len(paths)-1]))
	})
}

// format1 is an export in the first format, which every later version must read.
const format1 = `{"format":1,"machine":"track","name":"kept","created_at":"2026-12-25T00:00:00Z","head":1,"steps":[
	{"id":1,"parent":0,"domain":"red","slot":"run","outcome":"moved","from":"line","to":"bend","source":"table","at":"2026-12-25T00:00:00Z"}]}`

func TestImportRefusesWhatTheTableWouldNot(t *testing.T) {
	f := onSQLite(t)
	for edit, want := range map[[2]string]string{
		{`"to":"bend"`, `"to":"home"`}: "content.steps[0]: the running table does not allow this step: red has the turn, at line.",
		{`"parent":0`, `"parent":1`}:   "content.steps[0]: steps must be numbered from 1, each after its parent, and head must be one of them or 0.",
		{`"head":1`, `"head":2`}:       "content.head: steps must be numbered from 1, each after its parent, and head must be one of them or 0.",
		{`"format":1`, `"format":2`}:   `content: has format "2", and this program reads a run of format 1.`,
		{`"track"`, `"door"`}:          `content: is a run of the machine "door", not of "track".`,
		{format1, `# Markdown`}:        "content: is not a run exported as JSON: line 1: not valid JSON in UTF-8.",
	} {
		f.expect("import", `{"content":`+quoted(strings.Replace(format1, edit[0], edit[1], 1))+`}`, "", "invalid_argument: Invalid arguments. "+want)
	}
	if wrapped := `{"content":{"result":{"content":` + format1 + `}}}`; f.Call("import", `{"content":`+wrapped+`}`).OK {
		t.Error("an export was unwrapped further than an envelope calls for")
	}
	f.expect("import", `{"content":`+format1+`}`, "session_id session_name positions", "2 kept {blue:bend,red:bend}")
}

func TestConcurrentStepsAreNeitherLostNorDoubled(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		const writers, each = 4, 15
		var wg sync.WaitGroup
		for range writers {
			f := open(t, location)
			wg.Go(func() {
				for range each {
					if env := f.Call("step", `{"slot":"jog"}`); !env.OK {
						t.Error(env.Error)
					}
				}
			})
		}
		wg.Wait()
		if got := len(open(t, location).timeline()); got != writers*each {
			t.Errorf("%d steps were acknowledged, and %d are there", writers*each, got)
		}
	})
}

// BenchmarkStep moves a domain at the end of a short run and of a long one, in
// new SQLite files or else in the store that MACHINES_STORE names. It takes them in
// turn, so that other load on the computer weighs on both alike.
func BenchmarkStep(b *testing.B) {
	lap := []struct{ domain, slot, outcome, from, to string }{
		{"red", "run", "moved", "line", "bend"},
		{"blue", "jog", "same", "bend", "line"},
		{"red", "jog", "same", "bend", "line"},
		{"blue", "run", "moved", "line", "bend"},
	}
	prepare := func(length int) (step func() time.Duration) {
		var steps []string
		for i := range length {
			s := lap[i%len(lap)]
			steps = append(steps, fmt.Sprintf(`{"id":%d,"parent":%d,"domain":%q,"slot":%q,"outcome":%q,"from":%q,"to":%q}`,
				i+1, i, s.domain, s.slot, s.outcome, s.from, s.to))
		}
		f := open(b, cmp.Or(os.Getenv("MACHINES_STORE"), filepath.Join(b.TempDir(), "runs.db")))
		caller.Must(f.track.Answer(f.Ctx, "import", fmt.Appendf(nil, `{"content":{"format":1,"machine":"track","head":%d,"steps":[%s]}}`, length, strings.Join(steps, ","))))
		session := caller.Must(f.track.Status(f.Ctx, 0)).SessionID
		return func() time.Duration {
			began := time.Now()
			env := f.Call("step", fmt.Sprintf(`{"session_id":%d,"slot":%q}`, session, lap[length%len(lap)].slot))
			if length++; !env.OK || strings.Contains(string(env.Result), `"blocked"`) {
				b.Fatal(env.Say)
			}
			return time.Since(began)
		}
	}
	short, long := prepare(1000), prepare(100_000)
	var onShort, onLong time.Duration
	for b.Loop() {
		onShort += short()
		onLong += long()
	}
	b.ReportMetric(onShort.Seconds()*1000/float64(b.N), "ms/short")
	b.ReportMetric(onLong.Seconds()*1000/float64(b.N), "ms/long")
	b.ReportMetric(onLong.Seconds()/onShort.Seconds(), "long/short")
}
