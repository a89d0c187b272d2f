package main

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/waymark/waymark/generated/tracker"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
)

// migrations only ever grow. Neither kind of key gives a deleted issue's id out again.
var migrations = []store.Migration{{
	SQL:      `CREATE TABLE tracker_issues (id INTEGER PRIMARY KEY AUTOINCREMENT,` + firstSchema,
	Postgres: `CREATE TABLE tracker_issues (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,` + firstSchema,
}}

const firstSchema = `
	title        TEXT NOT NULL,
	body         TEXT NOT NULL,
	state        TEXT NOT NULL CHECK (state IN ('open', 'closed')),
	opened_at    BIGINT NOT NULL, -- Unix seconds
	title_folded TEXT NOT NULL,
	body_folded  TEXT NOT NULL
);
CREATE INDEX tracker_issues_by_state ON tracker_issues (state, id)`

type service struct{ db *store.DB }

func newService(ctx context.Context, db *store.DB) (tracker.Service, error) {
	if err := db.Migrate(ctx, "tracker", migrations...); err != nil {
		return nil, err
	}
	return service{db}, nil
}

const issueColumns = "id, title, state, body, opened_at"

func scanIssue(row *sql.Row) (tracker.Issue, error) {
	var issue tracker.Issue
	var opened int64
	err := row.Scan(&issue.ID, &issue.Title, &issue.State, &issue.Body, &opened)
	issue.OpenedAt = time.Unix(opened, 0).UTC()
	return issue, err
}

func (s service) GetIssue(ctx context.Context, args tracker.GetIssueArgs) (tracker.Issue, error) {
	issue, err := scanIssue(s.db.QueryRowContext(ctx, `SELECT `+issueColumns+` FROM tracker_issues WHERE id = $1`, args.ID))
	return issue, orNotFound(ctx, args.ID, err)
}

func (s service) FileIssue(ctx context.Context, args tracker.FileIssueArgs) (issue tracker.Issue, err error) {
	noNUL := inLang(ctx, "must not hold the character U+0000", "不能含有字符 U+0000") // PostgreSQL cannot store it
	switch {
	case strings.TrimSpace(args.Title) == "":
		return issue, waymark.InvalidField("title", inLang(ctx, "must not be blank", "不能只有空白"))
	case strings.ContainsRune(args.Title, 0):
		return issue, waymark.InvalidField("title", noNUL)
	case strings.ContainsRune(args.Body, 0):
		return issue, waymark.InvalidField("body", noNUL)
	}
	title, body := searchable(args.Title), searchable(args.Body)
	err = s.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		issue, err = scanIssue(tx.QueryRowContext(ctx, `
			INSERT INTO tracker_issues (title, body, state, opened_at, title_folded, body_folded)
			VALUES ($1, $2, 'open', $3, $4, $5) RETURNING `+issueColumns,
			args.Title, args.Body, time.Now().Unix(), title, body))
		return err
	})
	return issue, err
}

// CloseIssue reads and writes in one serializable transaction, so that of two
// callers who close an issue at once, one is told that it was closed before.
func (s service) CloseIssue(ctx context.Context, args tracker.CloseIssueArgs) (issue tracker.Issue, err error) {
	err = s.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		if issue, err = scanIssue(tx.QueryRowContext(ctx, `SELECT `+issueColumns+` FROM tracker_issues WHERE id = $1`, args.ID)); err != nil {
			return err
		}
		if issue.State == tracker.StateClosed {
			return tracker.ErrAlreadyClosed
		}
		issue.State = tracker.StateClosed
		_, err = tx.ExecContext(ctx, `UPDATE tracker_issues SET state = 'closed' WHERE id = $1`, args.ID)
		return err
	})
	return issue, orNotFound(ctx, args.ID, err)
}

func (s service) DeleteIssue(ctx context.Context, args tracker.DeleteIssueArgs) (deleted tracker.DeleteIssueResult, err error) {
	err = s.db.Tx(ctx, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, `DELETE FROM tracker_issues WHERE id = $1 RETURNING id`, args.ID).Scan(&deleted.ID)
	})
	return deleted, orNotFound(ctx, args.ID, err)
}

// orNotFound turns a missing row into the refusal for a missing issue.
func orNotFound(ctx context.Context, id int64, err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return waymark.NotFound.Errorf(inLang(ctx, "There is no issue %d.", "没有编号为 %d 的工单。"), id)
	}
	return err
}

func inLang(ctx context.Context, en, zh string) string {
	if waymark.Lang(ctx) == "zh" {
		return zh
	}
	return en
}
