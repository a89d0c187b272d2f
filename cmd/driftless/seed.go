package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/cmd/driftless/internal/connection"
	api "github.com/waymark/waymark/generated/driftless"
	"github.com/waymark/waymark/runtime/serve"
	"github.com/waymark/waymark/runtime/waymark"
)

const minScale, defaultScale, maxScale = 10, 500, 1_000_000

func seedCommand(env *serve.Env) *cobra.Command {
	var scale int
	cmd := &cobra.Command{
		Use:   "seed",
		Short: "Fill an empty workspace with made-up work, and a failed GitHub issue sync to triage",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if scale < minScale || scale > maxScale {
				return fmt.Errorf("--scale must be from %d to %d", minScale, maxScale)
			}
			db, err := openStore(cmd.Context(), env)
			if err != nil {
				return err
			}
			s, err := newService(cmd.Context(), db, nil)
			if err != nil {
				return err
			}
			if err := s.seed(cmd.Context(), scale); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Seeded %d cards and %[1]d records. Start with the task \"triage the failed GitHub issue sync\".\n", scale)
			return err
		},
	}
	cmd.Flags().IntVar(&scale, "scale", defaultScale, "how many cards, and how many records")
	return cmd
}

// The seed's project, collection and governing topic. The ids are an empty workspace's first.
const (
	seedProject    api.ID = 1
	seedCollection api.ID = 1
	seedTopic             = "github-issue-sync"
)

var (
	seedServices = strings.Fields("billing calendar chat contacts email invoices payroll search storage 工单")
	seedParts    = strings.Fields("cache export import mapping quota retry schedule schema token webhook")
	seedVerbs    = strings.Fields("Audit Document Measure Review Simplify Test")
	seedStatuses = []api.CardStatus{
		api.CardStatusDone, api.CardStatusDone, api.CardStatusDone, api.CardStatusTodo, api.CardStatusTodo,
		api.CardStatusTodo, api.CardStatusInProgress, api.CardStatusBlocked, api.CardStatusCancelled,
	}
)

// seedConnection has no address: only a connections file can give it one.
var seedConnection = connection.Connection{Provider: "github", Title: "GitHub", Operations: []connection.Operation{
	{ID: "issues.list", Summary: "List a repository's issues.", Method: "GET", Path: "/repos/{owner}/{repo}/issues", Query: []string{"state", "page"}},
	{ID: "issues.get", Summary: "Read one issue.", Method: "GET", Path: "/repos/{owner}/{repo}/issues/{number}"},
	{ID: "issues.comment", Summary: "Comment on an issue.", Method: "POST", Path: "/repos/{owner}/{repo}/issues/{number}/comments"},
}}

// seed writes the same workspace for the same scale, all of it or none.
func (s service) seed(ctx context.Context, scale int) error {
	return s.db.Tx(ctx, func(tx *sql.Tx) error {
		var used bool
		err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM projects UNION ALL SELECT 1 FROM topics UNION ALL SELECT 1 FROM collections)`).Scan(&used)
		if err != nil {
			return err
		}
		if used {
			return errors.New("the workspace is not empty, and was left as it is; point DRIFTLESS_STORE at a new file")
		}
		if err := seedFrame(ctx, tx); err != nil {
			return err
		}
		random := rand.New(rand.NewPCG(1, 1))
		if err := seedCards(ctx, tx, random, scale); err != nil {
			return err
		}
		return seedRecords(ctx, tx, random, scale)
	})
}

// seedFrame writes what does not grow with the scale.
func seedFrame(ctx context.Context, tx *sql.Tx) error {
	if _, err := addProject(ctx, tx, "Integrations"); err != nil {
		return err
	}
	_, err := addCollection(ctx, tx, api.AddCollectionArgs{
		Title: "Sync runs", ProjectID: new(seedProject),
		Criterion: "Fetch a failed run's issue again, once. Resolve the run if that succeeds, and dismiss it if the issue is gone.",
	})
	if err != nil {
		return err
	}
	all := []api.AddTopicArgs{{
		Slug: seedTopic, Title: "GitHub issue sync", ProjectID: new(seedProject), Files: api.Paths{"sync/github"},
		Summary: "Why issues are mirrored, and how to triage a failed run.",
		Body:    "Support works from a copy of each GitHub issue. A run that meets the rate limit is not tried again, and stays in Sync runs as failed.",
	}}
	for i, name := range seedServices {
		for _, part := range seedParts {
			all = append(all, api.AddTopicArgs{
				Slug: api.Slug(fmt.Sprintf("%s-%d", part, i+1)), Title: api.Title("The " + name + " " + part), Files: api.Paths{"sync/" + name + "/" + part},
				Summary: fmt.Sprintf("How the %s sync uses its %s.", name, part), Body: "Made up, to give searches something to pass over.",
			})
		}
	}
	for _, topic := range all {
		if err := addTopic(ctx, tx, topic); err != nil {
			return err
		}
	}
	if _, err = connections.get(ctx, tx, "provider", seedConnection.Provider); errors.Is(err, waymark.NotFound) {
		return putConnection(ctx, tx, seedConnection)
	}
	return err
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// seedCards ends with the card to triage, so that only its priority brings it up.
func seedCards(ctx context.Context, tx *sql.Tx, random *rand.Rand, scale int) error {
	var rows, words, needs batch
	for id := api.ID(1); id <= api.ID(scale); id++ {
		name, part := pick(random, seedServices), pick(random, seedParts)
		c := api.Card{
			ID: id, ProjectID: seedProject, Status: pick(random, seedStatuses), Priority: api.Priority(1 + random.IntN(4)),
			Title: fmt.Sprintf("%s the %s %s", pick(random, seedVerbs), name, part), Body: "Routine work on the sync.",
		}
		if id == api.ID(scale) {
			c.Title, c.Body = "Triage the failed GitHub issue sync", "A run met the rate limit. Settle every failed run."
			c.Status, c.Priority, c.Topic, c.CollectionID = api.CardStatusTodo, 0, new(seedTopic), new(seedCollection)
		} else if c.Status == api.CardStatusTodo && id > 1 && random.IntN(2) == 0 {
			needs.add(id, id-1)
		}
		rows.add(id, c.ProjectID, c.Title, c.Status, c.Priority, c.Body, c.Topic, c.CollectionID)
		words.add(id, cardWords(c))
	}
	if err := rows.insert(ctx, tx, "cards", "id, project_id, title, status, priority, body, topic, collection_id"); err != nil {
		return err
	}
	if err := needs.insert(ctx, tx, "dependencies", "card_id, needs_id"); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE cards SET waiting = `+countWaiting+` WHERE id IN (SELECT card_id FROM dependencies)`); err != nil {
		return err
	}
	return words.insert(ctx, tx, "cards_words", "rowid, words")
}

// seedRecords ends with the one run that failed.
func seedRecords(ctx context.Context, tx *sql.Tx, random *rand.Rand, scale int) error {
	var rows, words batch
	for id := api.ID(1); id <= api.ID(scale); id++ {
		r := api.Record{
			ID: id, CollectionID: seedCollection, Status: api.RecordStatusResolved,
			Title: fmt.Sprintf("Run %d of the %s sync", id, pick(random, seedServices)), Fields: api.Values{"stage": pick(random, seedParts)},
		}
		if id == api.ID(scale) {
			r.Title, r.Status, r.Note = "The GitHub sync of issue 42 failed", api.RecordStatusFailed, "GitHub answered 429: rate limit exceeded."
			r.Remedy = &api.Remedy{Provider: "github", Operation: "issues.get", Params: api.Values{"owner": "example", "repo": "widgets", "number": "42"}}
		} else if random.IntN(10) == 0 {
			r.Status = api.RecordStatusDismissed
		}
		rows.add(id, r.CollectionID, r.Title, r.Status, r.Note, toJSON(r.Fields), toJSON(r.Remedy))
		words.add(id, recordWords(r))
	}
	if err := rows.insert(ctx, tx, "records", records.columns); err != nil {
		return err
	}
	return words.insert(ctx, tx, "records_words", "rowid, words")
}

// A batch holds rows for one prepared statement to insert.
type batch [][]any

func (b *batch) add(values ...any) { *b = append(*b, values) }

func (b *batch) insert(ctx context.Context, tx *sql.Tx, name, columns string) error {
	statement, err := tx.PrepareContext(ctx, "INSERT INTO "+name+" ("+columns+") VALUES (?"+strings.Repeat(", ?", strings.Count(columns, ","))+")")
	if err != nil {
		return err
	}
	defer func() { _ = statement.Close() }()
	for _, values := range *b {
		// The transaction ends with ctx; watching it for each row too costs a goroutine each.
		if _, err := statement.ExecContext(context.WithoutCancel(ctx), values...); err != nil {
			return err
		}
	}
	return nil
}
