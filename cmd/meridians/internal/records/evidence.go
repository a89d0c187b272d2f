package records

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/waymark"
)

// CreateRecord starts an empty record, and focuses it.
func (s *Store) CreateRecord(ctx context.Context, args meridians.CreateRecordArgs) (record Record, _ meridians.CreateRecordDelta, err error) {
	err = s.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		record, err = insert(ctx, tx, content{Title: string(args.Title), Summary: args.Summary}, "Created")
		return err
	})
	meridians.SetWorkingSet(ctx, meridians.WorkingSet{RecordID: &record.ID})
	return record, meridians.CreateRecordDelta{Created: record.ID}, err
}

// AddDocument appends an unread document, and opens its stream if that is new.
func (s *Store) AddDocument(ctx context.Context, args meridians.AddDocumentArgs) (added meridians.DocumentBrief, delta meridians.AddDocumentDelta, err error) {
	added = meridians.DocumentBrief{RecordID: args.RecordID, Stream: string(args.Stream), Date: string(args.Date), Title: string(args.Title)}
	added.Number, err = within(ctx, s.db.Tx, args.RecordID, func(w work) (int64, error) {
		record, err := w.record(ctx)
		if err != nil {
			return 0, err
		}
		if record.Documents >= maxDocuments {
			return 0, full(maxDocuments, "documents")
		}
		if delta.StreamOpened, err = w.admit(ctx, args.Stream); err != nil {
			return 0, err
		}
		number := record.Documents + 1
		if err := w.exec(ctx, `INSERT INTO record_documents VALUES ($1, $2, $3, $4, $5, $6, NULL)`, number, args.Stream, args.Date, args.Title, args.Body); err != nil {
			return 0, err
		}
		return number, w.note(ctx, meridians.ChangeKindDocument, "Document %d joined %s: %s", number, args.Stream, args.Title)
	})
	return added, delta, err
}

func full(most int, what string) error {
	return waymark.Conflict.Errorf("A record holds at most %d %s; start another.", most, what)
}

// admit readies a stream for a document, and tells whether it had to be opened.
func (w work) admit(ctx context.Context, name meridians.StreamName) (bool, error) {
	streams, err := w.streams(ctx)
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(streams, func(s meridians.Stream) bool { return s.Name == name }) {
		_, err := w.openStream(ctx, name)
		return false, err
	}
	if len(streams) >= maxStreams {
		return false, full(maxStreams, "streams")
	}
	return true, w.exec(ctx, `INSERT INTO record_streams VALUES ($1, $2, $3, NULL)`, name, evenOdds)
}

func (w work) streams(ctx context.Context) ([]meridians.Stream, error) {
	return sqlrows.Collect(ctx, w.tx, func(s *meridians.Stream) []any { return []any{&s.Name, &s.Belief, &s.Outcome, &s.Documents} }, `
		SELECT name, belief, outcome, coalesce(n, 0) FROM record_streams
		LEFT JOIN (SELECT stream, count(*) AS n FROM record_documents WHERE record_id = $1 GROUP BY stream) ON stream = name
		WHERE record_id = $1 ORDER BY name`, w.id)
}

// openStream refuses a stream that the record lacks or has merged.
func (w work) openStream(ctx context.Context, name meridians.StreamName) (meridians.Stream, error) {
	streams, err := w.streams(ctx)
	if err != nil {
		return meridians.Stream{}, err
	}
	names := make([]meridians.StreamName, len(streams))
	for i, s := range streams {
		if names[i] = s.Name; s.Name == name && s.Outcome != nil {
			return s, meridians.ErrStreamMerged
		} else if s.Name == name {
			return s, nil
		}
	}
	return meridians.Stream{}, waymark.NotFound.Errorf("Record %d has no stream %s; it has %v.", w.id, name, names)
}

// ReadHotspots ranks fixed windows, which are counted in Julian days: every seventh is a Monday.
func (s *Store) ReadHotspots(ctx context.Context, args meridians.ReadHotspotsArgs) (meridians.ReadHotspotsResult, error) {
	var belowMovement int64
	var afterDay string
	_, _ = fmt.Sscan(args.Cursor, &belowMovement, &afterDay) // no cursor is the start
	return within(ctx, s.db.Read, args.RecordID, func(w work) (page meridians.ReadHotspotsResult, err error) {
		rows, err := sqlrows.Collect(ctx, w.tx, func(h *meridians.ReadHotspotsItem) []any {
			return []any{&h.From, &h.To, &h.Movement, &h.Net, &h.Documents}
		}, `
			SELECT date(max(start, julianday('0000-01-01'))) AS first_day, date(min(start + $2 - 1, julianday('9999-12-31'))),
				sum(abs(shift)) AS movement, sum(shift), count(*)
			FROM (SELECT CAST(julianday(date) + 0.5 AS INTEGER) / $2 * $2 AS start, shift
				FROM record_documents WHERE record_id = $1 AND shift IS NOT NULL)
			GROUP BY start HAVING movement > 0 AND ($3 = 0 OR movement < $3 OR movement = $3 AND first_day > $4)
			ORDER BY movement DESC, start LIMIT $5`, w.id, args.Days, belowMovement, afterDay, args.Limit+1)
		page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(h meridians.ReadHotspotsItem) string { return fmt.Sprint(h.Movement, " ", h.From) })
		return page, err
	})
}

// WindowContext returns a page of a window's documents, by date.
func (s *Store) WindowContext(ctx context.Context, args meridians.WindowContextArgs) (meridians.WindowContextResult, error) {
	if args.To < args.From {
		return meridians.WindowContextResult{}, waymark.InvalidField("to", "must not be before from")
	}
	var afterDay string
	var afterNumber int64
	_, _ = fmt.Sscan(args.Cursor, &afterDay, &afterNumber) // no cursor is the start
	const inWindow = `WHERE record_id = $1 AND date BETWEEN $2 AND $3 `
	return within(ctx, s.db.Read, args.RecordID, func(w work) (page meridians.WindowContextResult, err error) {
		rows, err := sqlrows.Collect(ctx, w.tx, documentFields, selectDocuments+inWindow+`AND (date, number) > ($4, $5) ORDER BY date, number LIMIT $6`,
			w.id, args.From, args.To, afterDay, afterNumber, args.Limit+1)
		if err != nil {
			return page, err
		}
		page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(d meridians.Document) string { return fmt.Sprint(d.Date, " ", d.Number) })
		page.Streams, err = sqlrows.Collect(ctx, w.tx, func(s *meridians.WindowContextResultStreamsItem) []any { return []any{&s.Stream, &s.Net} },
			`SELECT stream, coalesce(sum(shift), 0) FROM record_documents `+inWindow+`GROUP BY stream ORDER BY stream`, w.id, args.From, args.To)
		return page, err
	})
}
