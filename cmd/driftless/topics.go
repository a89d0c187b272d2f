package main

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark/cmd/driftless/internal/terms"
	api "github.com/waymark/waymark/generated/driftless"
	"github.com/waymark/waymark/runtime/waymark"
)

var topics = table[api.Topic]{"topics", "topic", "slug, title, summary, project_id, body, files", func(t *api.Topic) []any {
	return []any{&t.Slug, &t.Title, &t.Summary, &t.ProjectID, &t.Body, fromJSON{&t.Files}}
}}

// What one match adds to a topic's score. A score depends on no other topic,
// so that a cursor holds its place while topics are added.
const (
	fileScore = 100
	headScore = 3
	bodyScore = 1
)

var stopWords = strings.Fields("a an and are as at be by for from how i in is it of on or that the this to was we what why with")

func (s service) RetrieveContext(ctx context.Context, args api.RetrieveContextArgs) (page api.RetrieveContextResult, err error) {
	score, id := int64(math.MaxInt64), int64(0)
	if _, err := fmt.Sscan(args.Cursor, &score, &id); err != nil && args.Cursor != "" {
		return page, errCursor
	}
	words := terms.Search(args.Task)
	if telling := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(stopWords, w) }); len(telling) > 0 {
		words = telling
	}
	scores := map[string]int{}
	for _, word := range words {
		scores["head:"+terms.All(word)], scores["body:"+terms.All(word)] = headScore, bodyScore
	}
	for _, file := range args.Files {
		for at := cleanPath(file); at != "/"; at = path.Dir(at) {
			scores["files:"+terms.All(pathLabel(at))] = fileScore
		}
	}
	found, err := topics.scan(ctx, s.db, `
		SELECT score || ' ' || id, `+topics.columns+` FROM (
			SELECT hit.rowid AS topic_id, sum(wanted.value) AS score
			FROM json_each($1) AS wanted CROSS JOIN topics_words AS hit WHERE topics_words MATCH wanted.key
			GROUP BY topic_id HAVING score < $2 OR score = $2 AND topic_id > $3
			ORDER BY score DESC, topic_id LIMIT $4
		) JOIN topics ON id = topic_id ORDER BY score DESC, id`, toJSON(scores), score, id, args.Limit+1)
	page.Items, page.NextCursor = cut(found, args.Limit)
	return page, err
}

func cleanPath(file string) string {
	return path.Clean("/" + strings.ReplaceAll(strings.TrimSpace(file), `\`, "/"))
}

func pathLabel(clean string) string {
	sum := sha256.Sum256([]byte(clean))
	return terms.Label(string(sum[:12]))
}

func (s service) GetTopic(ctx context.Context, args api.GetTopicArgs) (api.Topic, error) {
	return topics.get(ctx, s.db, "slug", args.Slug)
}

func (s service) AddTopic(ctx context.Context, args api.AddTopicArgs) (api.TopicBrief, error) {
	err := s.db.Tx(ctx, func(tx *sql.Tx) error { return addTopic(ctx, tx, args) })
	return api.TopicBrief{Slug: string(args.Slug), Title: string(args.Title), Summary: args.Summary, ProjectID: args.ProjectID}, err
}

func addTopic(ctx context.Context, q querier, args api.AddTopicArgs) error {
	switch _, err := topics.get(ctx, q, "slug", args.Slug); {
	case err == nil:
		return api.ErrSlugTaken
	case !errors.Is(err, waymark.NotFound):
		return err
	}
	if err := projects.require(ctx, q, args.ProjectID); err != nil {
		return err
	}
	var id api.ID
	err := q.QueryRowContext(ctx, `INSERT INTO topics (`+topics.columns+`) VALUES (?, ?, ?, ?, ?, ?) RETURNING id`,
		args.Slug, args.Title, args.Summary, args.ProjectID, args.Body, toJSON(append([]string{}, args.Files...))).Scan(&id)
	if err != nil {
		return err
	}
	var files []string
	for _, file := range args.Files {
		files = append(files, pathLabel(cleanPath(file)))
	}
	_, err = q.ExecContext(ctx, `INSERT INTO topics_words (rowid, head, body, files) VALUES (?, ?, ?, ?)`,
		id, terms.Index(string(args.Slug), string(args.Title)), terms.Index(args.Summary, args.Body), strings.Join(files, " "))
	return err
}
