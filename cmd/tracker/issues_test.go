package main

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/waymark/waymark/generated/tracker"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/store/storetest"
	"github.com/waymark/waymark/runtime/waymark"
)

func onEachStore(t *testing.T, test func(*testing.T, tracker.Service)) {
	storetest.Each(t, func(t *testing.T, location string) {
		db, err := store.Open(t.Context(), location)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { db.Close() })
		s, err := newService(t.Context(), db)
		if err != nil {
			t.Fatal(err)
		}
		test(t, s)
	})
}

func fileIssue(t *testing.T, s tracker.Service, title, body string) int64 {
	t.Helper()
	issue, err := s.FileIssue(t.Context(), tracker.FileIssueArgs{Title: title, Body: body})
	if err != nil {
		t.Fatal(err)
	}
	return issue.ID
}

func TestOneOfManyClosersWins(t *testing.T) {
	onEachStore(t, func(t *testing.T, s tracker.Service) {
		id := fileIssue(t, s, "Contested", "")
		errs := make([]error, 12)
		var closers sync.WaitGroup
		for i := range errs {
			closers.Go(func() { _, errs[i] = s.CloseIssue(t.Context(), tracker.CloseIssueArgs{ID: id}) })
		}
		closers.Wait()
		if rest := slices.DeleteFunc(errs, func(err error) bool { return errors.Is(err, tracker.ErrAlreadyClosed) }); len(rest) != 1 || rest[0] != nil {
			t.Errorf("besides already_closed, got %v; want one success", rest)
		}
	})
}

func TestADeletedIDIsNotReused(t *testing.T) {
	onEachStore(t, func(t *testing.T, s tracker.Service) {
		id := fileIssue(t, s, "First", "")
		if _, err := s.DeleteIssue(t.Context(), tracker.DeleteIssueArgs{ID: id}); err != nil {
			t.Fatal(err)
		}
		if next := fileIssue(t, s, "Second", ""); next <= id {
			t.Errorf("got id %d after deleting %d", next, id)
		}
		if _, err := s.GetIssue(t.Context(), tracker.GetIssueArgs{ID: id}); !errors.Is(err, waymark.NotFound) {
			t.Errorf("reading the deleted issue gave %v", err)
		}
	})
}

func TestPagesHoldEachMatchOnceInOneOrder(t *testing.T) {
	onEachStore(t, func(t *testing.T, s tracker.Service) {
		random := rand.New(rand.NewPCG(1, 2))
		vocabulary := []string{"Jam", "jam", "100%", "%", "a_b", "axb", "_", `\`, "'", "打印机", "打印", "ÉCRAN", "écran"}
		sentence := func(n int) string {
			words := make([]string, n)
			for i := range words {
				words[i] = vocabulary[random.IntN(len(vocabulary))]
			}
			return strings.Join(words, " ")
		}
		texts := map[int64]string{}
		for range 40 {
			title, body := sentence(1+random.IntN(3)), sentence(random.IntN(5))
			texts[fileIssue(t, s, title, body)] = strings.ToLower(title + " " + body)
		}
		search := func(q string, limit int) (ids []int64) {
			args := tracker.SearchIssuesArgs{Q: &q, State: tracker.SearchIssuesStateOpen, Limit: limit}
			for len(ids) <= len(texts) {
				page, err := s.SearchIssues(t.Context(), args)
				if err != nil {
					t.Fatal(err)
				}
				for _, item := range page.Items {
					ids = append(ids, item.ID)
				}
				if args.Cursor = page.NextCursor; args.Cursor == "" {
					break
				}
			}
			return ids
		}
		for range 50 {
			q := sentence(random.IntN(3))
			var want []int64
			for id, text := range texts {
				if !slices.ContainsFunc(strings.Fields(strings.ToLower(q)), func(word string) bool { return !strings.Contains(text, word) }) {
					want = append(want, id)
				}
			}
			slices.Sort(want)
			whole, paged := search(q, 100), search(q, 1+random.IntN(7))
			if !slices.Equal(whole, paged) || !slices.Equal(slices.Sorted(slices.Values(whole)), want) {
				t.Fatalf("%q: one page %v, small pages %v, want the ids %v", q, whole, paged, want)
			}
		}
	})
}
