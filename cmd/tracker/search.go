package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/waymark/waymark/generated/tracker"
	"github.com/waymark/waymark/runtime/fold"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
)

// searchable returns the form in which text is stored for searching. PostgreSQL
// cannot store a NUL, and an accent that folding has split off is put back on its letter.
func searchable(text string) string {
	return norm.NFKC.String(fold.Text(strings.ReplaceAll(text, "\x00", " ")))
}

// match is an issue and its place in the order of a search: the highest score
// first, then the newest. An issue's text never changes, so neither does its place.
type match struct {
	tracker.Brief
	score int64
}

const positionFormat = "%d:%d"

func (m match) position() string { return fmt.Sprintf(positionFormat, m.score, m.ID) }

func (s service) SearchIssues(ctx context.Context, args tracker.SearchIssuesArgs) (result tracker.SearchIssuesResult, err error) {
	after := match{score: math.MaxInt32}
	if args.Cursor != "" {
		if _, err := fmt.Sscanf(args.Cursor, positionFormat, &after.score, &after.ID); err != nil {
			return result, waymark.InvalidField("cursor", inLang(ctx, "is damaged", "已损坏"))
		}
	}
	query, values := s.searchQuery(args, after)
	rows, err := s.db.QueryContext(ctx, query, values...)
	if err != nil {
		return result, err
	}
	defer rows.Close()
	var matches []match
	for rows.Next() {
		var m match
		if err := rows.Scan(&m.ID, &m.Title, &m.State, &m.score); err != nil {
			return result, err
		}
		matches = append(matches, m)
	}
	matches, result.NextCursor = waymark.Cut(matches, args.Limit, match.position)
	for _, m := range matches {
		result.Items = append(result.Items, m.Brief)
	}
	return result, rows.Err()
}

// searchQuery finds the issues that hold every word, anywhere in the title or
// body: Chinese has no spaces to find a word's edges by. An issue scores one for
// each word in its title, one if the title holds them as typed, and one if it is nothing else.
func (s service) searchQuery(args tracker.SearchIssuesArgs, after match) (query string, values []any) {
	bind := func(value any) string {
		values = append(values, value)
		return fmt.Sprint("$", len(values))
	}
	state, limit := bind(string(args.State)), bind(args.Limit+1)
	var phrase string
	if args.Q != nil {
		phrase = searchable(*args.Q)
	}
	if phrase == "" { // the index alone gives this order
		if args.Cursor == "" {
			after.ID = math.MaxInt64
		}
		query = fmt.Sprintf(`SELECT id, title, state, 0 FROM tracker_issues WHERE state = %s AND id < %s ORDER BY id DESC LIMIT %s`,
			state, bind(after.ID), limit)
		return query, values
	}

	find := "instr" // not LIKE, to which % and _ are more than text
	if s.db.Dialect() == store.Postgres {
		find = "strpos"
	}
	holds := func(column, text string) string { return fmt.Sprintf("%s(%s, %s) > 0", find, column, text) }
	point := func(condition string) string { return "CASE WHEN " + condition + " THEN 1 ELSE 0 END" }
	whole := bind(phrase)
	conditions := []string{"state = " + state}
	points := []string{point(holds("title_folded", whole)), point("title_folded = " + whole)}
	for _, word := range slices.Compact(slices.Sorted(strings.FieldsSeq(phrase))) {
		word = bind(word)
		conditions = append(conditions, "("+holds("title_folded", word)+" OR "+holds("body_folded", word)+")")
		points = append(points, point(holds("title_folded", word)))
	}
	query = fmt.Sprintf(`
		SELECT id, title, state, score
		FROM (SELECT id, title, state, %s AS score FROM tracker_issues WHERE %s) AS matches
		WHERE (score, id) < (%s, %s) ORDER BY score DESC, id DESC LIMIT %s`,
		strings.Join(points, " + "), strings.Join(conditions, " AND "), bind(after.score), bind(after.ID), limit)
	return query, values
}
