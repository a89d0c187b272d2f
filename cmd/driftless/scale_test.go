package main

import (
	"context"
	"slices"
	"testing"
	"time"

	api "github.com/waymark/waymark/generated/driftless"
	"github.com/waymark/waymark/runtime/waymark"
)

// A read is one call to a workspace whose last card and record have the id last.
type read func(ctx context.Context, c *api.Client, last api.ID) error

func errorOf[T any](_ T, _ *waymark.Envelope, err error) error { return err }

func findCards(words api.Words, status *api.CardStatus, ready bool) read {
	return func(ctx context.Context, c *api.Client, _ api.ID) error {
		return errorOf(c.ListCards(ctx, api.ListCardsArgs{ProjectID: seedProject, Query: &words, Status: status, Ready: ready}))
	}
}

func findRecords(words api.Words, status *api.RecordStatus) read {
	return func(ctx context.Context, c *api.Client, _ api.ID) error {
		return errorOf(c.RetrieveCollection(ctx, api.RetrieveCollectionArgs{ID: seedCollection, Query: &words, Status: status}))
	}
}

var reads = []struct {
	name string
	call read
}{
	{"context_retrieve", func(ctx context.Context, c *api.Client, _ api.ID) error {
		return errorOf(c.RetrieveContext(ctx, api.RetrieveContextArgs{Task: "triage the failed GitHub issue sync", Files: api.Paths{"sync/github/run.go"}}))
	}},
	{"context_get", func(ctx context.Context, c *api.Client, _ api.ID) error {
		return errorOf(c.GetTopic(ctx, api.GetTopicArgs{Slug: seedTopic}))
	}},
	{"projects", func(ctx context.Context, c *api.Client, _ api.ID) error {
		return errorOf(c.ListProjects(ctx, api.ListProjectsArgs{}))
	}},
	{"card_next", func(ctx context.Context, c *api.Client, _ api.ID) error {
		return errorOf(c.NextCard(ctx, api.NextCardArgs{ProjectID: seedProject}))
	}},
	{"card_get", func(ctx context.Context, c *api.Client, last api.ID) error {
		return errorOf(c.GetCard(ctx, api.GetCardArgs{ProjectID: seedProject, CardID: last}))
	}},
	{"cards", findCards("", nil, false)},
	{"cards_status", findCards("", new(api.CardStatusBlocked), false)},
	{"cards_ready", findCards("", nil, true)},
	{"cards_common_word", findCards("sync", nil, false)},
	{"cards_common_words_status", findCards("the sync", new(api.CardStatusBlocked), false)},
	{"cards_common_word_ready", findCards("sync", nil, true)},
	{"cards_chinese", findCards("工单", nil, false)},
	{"cards_rare_and_common_word", findCards("github sync", nil, false)},
	{"cards_absent_word", findCards("zebra", nil, false)},
	{"cards_words_that_never_meet", findCards("billing calendar", nil, false)},
	{"collections", func(ctx context.Context, c *api.Client, _ api.ID) error {
		return errorOf(c.ListCollections(ctx, api.ListCollectionsArgs{}))
	}},
	{"records", findRecords("", nil)},
	{"records_rare_status", findRecords("", new(api.RecordStatusFailed))},
	{"records_common_word", findRecords("sync", nil)},
	{"records_common_word_rare_status", findRecords("sync", new(api.RecordStatusFailed))},
	{"record_get", func(ctx context.Context, c *api.Client, last api.ID) error {
		return errorOf(c.GetRecord(ctx, api.GetRecordArgs{RecordID: last}))
	}},
	{"connections", func(ctx context.Context, c *api.Client, _ api.ID) error {
		return errorOf(c.ListConnections(ctx, api.ListConnectionsArgs{}))
	}},
	{"operations", func(ctx context.Context, c *api.Client, last api.ID) error {
		return errorOf(c.ListOperations(ctx, api.ListOperationsArgs{Provider: "github", RecordID: &last}))
	}},
}

// BenchmarkReads makes each read on two workspaces in turn, and reports the medians and their ratio.
func BenchmarkReads(b *testing.B) {
	scales := [2]int{5_000, 50_000}
	var clients [2]*api.Client
	for i, scale := range scales {
		_, clients[i] = seeded(b, scale)
	}
	for _, read := range reads {
		b.Run(read.name, func(b *testing.B) {
			var micros [2][]float64
			for b.Loop() {
				for i, client := range clients {
					start := time.Now()
					if err := read.call(b.Context(), client, api.ID(scales[i])); err != nil {
						b.Fatal(err)
					}
					micros[i] = append(micros[i], time.Since(start).Seconds()*1e6)
				}
			}
			median := func(i int) float64 { return slices.Sorted(slices.Values(micros[i]))[len(micros[i])/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(0), "µs@5k")
			b.ReportMetric(median(1), "µs@50k")
			b.ReportMetric(median(1)/median(0), "ratio")
		})
	}
}
