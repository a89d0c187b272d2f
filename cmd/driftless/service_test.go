package main

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	api "github.com/waymark/waymark/generated/driftless"
	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serviceAt(t testing.TB, file string) service {
	db := must(store.Open(t.Context(), file))
	t.Cleanup(func() { db.Close() })
	return must(newService(t.Context(), db, nil))
}

func seeded(t testing.TB, scale int) (service, *api.Client) {
	s := serviceAt(t, filepath.Join(t.TempDir(), "store.db"))
	if err := s.seed(t.Context(), scale); err != nil {
		t.Fatal(err)
	}
	engine := waymark.WithEngine(api.CardMachine, must(machine.New(t.Context(), s.db, api.Surface.Definition, api.CardMachine)))
	return s, api.NewLocalClient(must(waymark.NewServer[api.Service](api.Surface, s, engine)))
}

func cardIDs(t *testing.T, s service, args api.ListCardsArgs) (ids []api.ID) {
	for args.ProjectID, args.Limit = seedProject, 3; ; {
		page := must(s.ListCards(t.Context(), args))
		for _, card := range page.Items {
			ids = append(ids, card.ID)
		}
		if args.Cursor = page.NextCursor; args.Cursor == "" {
			return ids
		}
	}
}

// After any changes, readiness and every filter agree with the cards themselves, and no card waits for itself.
func TestRandomChangesKeepCardsConsistent(t *testing.T) {
	const n = 12
	s, _ := seeded(t, n)
	random, refused := rand.New(rand.NewPCG(5, 5)), map[waymark.Code]bool{}
	for range 150 {
		args := api.SetCardArgs{ProjectID: seedProject, CardID: api.ID(1 + random.IntN(n))}
		if random.IntN(4) == 0 {
			args.DependsOn = api.Dependencies{api.ID(1 + random.IntN(n))}[:random.IntN(2)]
		} else {
			args.Status = new(pick(random, seedStatuses))
		}
		if _, _, err := s.SetCard(t.Context(), args); err != nil {
			code, _ := errors.AsType[waymark.Code](err)
			refused[code] = true
		}
		var ready, doneSyncs []api.ID
		needs := map[api.ID]api.ID{}
		for id := api.ID(1); id <= n; id++ {
			b := must(s.GetCard(t.Context(), api.GetCardArgs{ProjectID: seedProject, CardID: id}))
			free := true
			for _, need := range b.DependsOn {
				needs[id], free = need.ID, need.Status == api.CardStatusDone
			}
			if free && b.Card.Status == api.CardStatusTodo {
				ready = append(ready, id)
			}
			if b.Card.Status == api.CardStatusDone {
				doneSyncs = append(doneSyncs, id)
			}
		}
		at := args.CardID
		for range n {
			at = needs[at]
		}
		if at != 0 {
			t.Fatalf("a cycle: %v", needs)
		}
		for _, query := range []*api.Words{nil, new(api.Words("sync"))} {
			if got := cardIDs(t, s, api.ListCardsArgs{Ready: true, Query: query}); !slices.Equal(got, ready) {
				t.Fatalf("ready cards are %v, want %v", got, ready)
			}
			if got := cardIDs(t, s, api.ListCardsArgs{Status: new(api.CardStatusDone), Query: query}); !slices.Equal(got, doneSyncs) {
				t.Fatalf("done cards are %v, want %v", got, doneSyncs)
			}
		}
	}
	if len(refused) != 3 || !refused[api.ErrIllegalStatus] || !refused[api.ErrNotReady] || !refused[api.ErrDependencyCycle] {
		t.Errorf("the refusals were %v", refused)
	}
}

func TestRankedPagesLoseNoTopic(t *testing.T) {
	s, _ := seeded(t, minScale)
	args := api.RetrieveContextArgs{Task: "billing sync webhook", Limit: 1000}
	want := must(s.RetrieveContext(t.Context(), args)).Items
	var got []api.Topic
	for args.Limit = 7; len(got) == 0 || args.Cursor != ""; {
		page := must(s.RetrieveContext(t.Context(), args))
		got, args.Cursor = append(got, page.Items...), page.NextCursor
	}
	if len(want) != 101 || want[0].Title != "The billing webhook" || toJSON(got) != toJSON(want) {
		t.Errorf("pages gave %d topics and one call gave %d, first %q", len(got), len(want), want[0].Title)
	}
}

func TestLongestRowsFitAnAnswer(t *testing.T) {
	s, client := seeded(t, minScale)
	long := func(n int) string { return strings.Repeat("同", n) }
	card := api.AddCardArgs{ProjectID: seedProject, Title: api.Title(long(200)), Body: new(api.Prose(long(2000)))}
	var needs api.Dependencies
	for range 20 {
		needs = append(needs, must(s.AddCard(t.Context(), card)).ID)
	}
	card.DependsOn = needs
	if _, _, err := client.GetCard(t.Context(), api.GetCardArgs{ProjectID: seedProject, CardID: must(s.AddCard(t.Context(), card)).ID}); err != nil {
		t.Error(err)
	}
	args, rows := api.ListCardsArgs{ProjectID: seedProject, Query: new(api.Words("同")), View: api.ListCardsViewFull, Limit: 100}, 0
	for _, err := range client.ListCardsAll(t.Context(), args) {
		rows += must(1, err)
	}
	if rows != 21 {
		t.Errorf("the pages held %d cards, want 21", rows)
	}
}

// Any text can be stored and searched for, and a title with a letter in it finds its own row.
func FuzzSearch(f *testing.F) {
	for _, text := range []string{`a" OR "b`, "NEAR(a b)", "head:x*", "-^", "同步失败", "ＧｉｔHub同步", "a\x00b", "§310a0", "\u0301", "\xff"} {
		f.Add(text)
	}
	s, _ := seeded(f, minScale)
	f.Fuzz(func(t *testing.T, text string) {
		id := must(s.AddProject(t.Context(), api.AddProjectArgs{Title: api.Title(text)})).ID
		page := must(s.ListProjects(t.Context(), api.ListProjectsArgs{Query: new(api.Words(text)), Limit: 1, Cursor: toJSON(id - 1)}))
		if len(page.Items) == 0 && strings.ContainsAny(text, "abx同") {
			t.Errorf("%q does not find itself", text)
		}
		must(s.RetrieveContext(t.Context(), api.RetrieveContextArgs{Task: text, Files: api.Paths{text}, Limit: 1}))
	})
}
