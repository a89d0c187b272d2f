package records

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/waymark"
)

const selectRecords = `SELECT id, title, summary,
	(SELECT count(*) FROM record_documents WHERE record_id = records.id),
	(SELECT count(*) FROM record_documents WHERE record_id = records.id AND shift IS NULL),
	(SELECT count(*) FROM record_positions WHERE record_id = records.id) FROM records `

func recordFields(r *Record) []any {
	return []any{&r.ID, &r.Title, &r.Summary, &r.Documents, &r.Unread, &r.Positions}
}

func (w work) record(ctx context.Context) (r Record, err error) {
	err = w.row(ctx, selectRecords+`WHERE id = $1`).Scan(recordFields(&r)...)
	return r, err
}

// Get returns one record.
func (s *Store) Get(ctx context.Context, id meridians.RecordID) (Record, error) {
	return within(ctx, s.db.Read, id, func(w work) (Record, error) { return w.record(ctx) })
}

// Describe returns the caller's newest records, and the focused one.
func (s *Store) Describe(ctx context.Context, _ meridians.DescribeArgs) (d meridians.DescribeResult, err error) {
	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		focused, err := sqlrows.Collect(ctx, tx, recordFields, selectRecords+`WHERE owner = $1 AND id = $2`, owner(ctx), orFocused(ctx, nil))
		if err != nil {
			return err
		}
		if len(focused) > 0 {
			d.Focused = &focused[0]
		}
		if d.Newest, err = sqlrows.Collect(ctx, tx, recordFields, selectRecords+`WHERE owner = $1 ORDER BY id DESC LIMIT 10`, owner(ctx)); err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, `SELECT count(*) FROM records WHERE owner = $1`, owner(ctx)).Scan(&d.Total)
	})
	return d, err
}

// ListRecords returns a page of records.
func (s *Store) ListRecords(ctx context.Context, args meridians.ListRecordsArgs) (page meridians.ListRecordsResult, err error) {
	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		rows, err := sqlrows.Collect(ctx, tx, recordFields, selectRecords+`WHERE owner = $1 AND ($2 = '' OR id < CAST($2 AS INTEGER)) ORDER BY id DESC LIMIT $3`,
			owner(ctx), args.Cursor, args.Limit+1)
		page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(r Record) string { return fmt.Sprint(r.ID) })
		return err
	})
	return page, err
}

// Focus puts a record in the caller's working set.
func (s *Store) Focus(ctx context.Context, args meridians.FocusArgs) (Record, meridians.FocusDelta, error) {
	delta := meridians.FocusDelta{Previous: orFocused(ctx, nil)}
	record, err := s.Get(ctx, args.RecordID)
	if err == nil {
		meridians.SetWorkingSet(ctx, meridians.WorkingSet{RecordID: &record.ID})
	}
	return record, delta, err
}

func orFocused(ctx context.Context, id *meridians.RecordID) *meridians.RecordID {
	if id != nil {
		return id
	}
	return meridians.WorkingSetFrom(ctx).RecordID
}

const selectDocuments = `SELECT record_id, number, stream, date, title, shift, body FROM record_documents `

func documentFields(d *meridians.Document) []any {
	return []any{&d.RecordID, &d.Number, &d.Stream, &d.Date, &d.Title, &d.Shift, &d.Body}
}

// documentKey orders documents across records.
func documentKey(d meridians.Document) string { return fmt.Sprint(d.RecordID, " ", d.Number) }

// inScope holds for the caller's ($1) records: the one that $2 names, or else all.
const inScope = `record_id IN (SELECT id FROM records WHERE owner = $1 AND ($2 IS NULL OR id = $2))`

// ListDocuments returns a page of documents.
func (s *Store) ListDocuments(ctx context.Context, args meridians.ListDocumentsArgs) (page meridians.ListDocumentsResult, err error) {
	id := orFocused(ctx, args.RecordID)
	var afterRecord, afterNumber int64
	_, _ = fmt.Sscan(args.Cursor, &afterRecord, &afterNumber) // no cursor is the start
	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		if err := checkOwner(ctx, tx, id); err != nil {
			return err
		}
		rows, err := sqlrows.Collect(ctx, tx, documentFields, selectDocuments+`WHERE `+inScope+`
			AND ($3 IS NULL OR stream = $3) AND (record_id, number) > ($4, $5) ORDER BY record_id, number LIMIT $6`,
			owner(ctx), id, args.Stream, afterRecord, afterNumber, args.Limit+1)
		page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, documentKey)
		return err
	})
	return page, err
}

const selectChanges = `SELECT id, record_id, kind, text, at FROM record_changes `

func changeFields(c *meridians.Change) []any {
	return []any{&c.ID, &c.RecordID, &c.Kind, &c.Text, unixTime{&c.At}}
}

// WhatsChanged returns a page of the feed.
func (s *Store) WhatsChanged(ctx context.Context, args meridians.WhatsChangedArgs) (page meridians.WhatsChangedResult, err error) {
	id := orFocused(ctx, args.RecordID)
	err = s.db.Read(ctx, func(tx *sql.Tx) error {
		if err := checkOwner(ctx, tx, id); err != nil {
			return err
		}
		rows, err := sqlrows.Collect(ctx, tx, changeFields, selectChanges+`WHERE `+inScope+`
			AND id > $3 AND ($4 = '' OR id < CAST($4 AS INTEGER)) ORDER BY id DESC LIMIT $5`,
			owner(ctx), id, args.Since, args.Cursor, args.Limit+1)
		page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(c meridians.Change) string { return fmt.Sprint(c.ID) })
		return err
	})
	return page, err
}

// Count returns how many records the caller has.
func (s *Store) Count(ctx context.Context) (n int64, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT count(*) FROM records WHERE owner = $1`, owner(ctx)).Scan(&n)
	return n, err
}
