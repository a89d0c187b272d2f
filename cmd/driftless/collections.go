package main

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"

	"github.com/waymark/waymark/cmd/driftless/internal/terms"
	api "github.com/waymark/waymark/generated/driftless"
)

var collections = table[api.Collection]{"collections", "collection", "id, title, project_id, criterion", func(c *api.Collection) []any {
	return []any{&c.ID, &c.Title, &c.ProjectID, &c.Criterion}
}}

var records = table[api.Record]{"records", "record", "id, collection_id, title, status, note, fields, remedy", func(r *api.Record) []any {
	return []any{&r.ID, &r.CollectionID, &r.Title, &r.Status, &r.Note, fromJSON{&r.Fields}, fromJSON{&r.Remedy}}
}}

func (s service) ListCollections(ctx context.Context, args api.ListCollectionsArgs) (page api.ListCollectionsResult, err error) {
	page.Items, page.NextCursor, err = collections.list(ctx, s.db, filter{words: args.Query}, args.Limit, args.Cursor)
	return page, err
}

func (s service) AddCollection(ctx context.Context, args api.AddCollectionArgs) (api.CollectionBrief, error) {
	collection := api.CollectionBrief{Title: string(args.Title), ProjectID: args.ProjectID}
	err := s.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		collection.ID, err = addCollection(ctx, tx, args)
		return err
	})
	return collection, err
}

func addCollection(ctx context.Context, q querier, args api.AddCollectionArgs) (id api.ID, err error) {
	if err := projects.require(ctx, q, args.ProjectID); err != nil {
		return 0, err
	}
	err = q.QueryRowContext(ctx, `INSERT INTO collections (title, project_id, criterion) VALUES (?, ?, ?) RETURNING id`,
		args.Title, args.ProjectID, args.Criterion).Scan(&id)
	if err != nil {
		return 0, err
	}
	return id, collections.index(ctx, q, id, terms.Index(string(args.Title), string(args.Criterion)))
}

func (s service) RetrieveCollection(ctx context.Context, args api.RetrieveCollectionArgs) (page api.RetrieveCollectionResult, err error) {
	if page.Collection, err = collections.get(ctx, s.db, "id", args.ID); err != nil {
		return page, err
	}
	page.Items, page.NextCursor, err = records.list(ctx, s.db, within("collection_id", args.ID, args.Status, args.Query), args.Limit, args.Cursor)
	return page, err
}

// backlog names the records of a collection to work on first, if any are left.
func backlog(ctx context.Context, q querier, collection api.ID) (*api.BundleBacklog, error) {
	for _, status := range []api.RecordStatus{api.RecordStatusFailed, api.RecordStatusOpen} {
		var left bool
		err := q.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM records WHERE collection_id = ? AND status = ?)`, collection, status).Scan(&left)
		if err != nil || left {
			return &api.BundleBacklog{CollectionID: collection, Status: status}, err
		}
	}
	return nil, nil
}

func (s service) GetRecord(ctx context.Context, args api.GetRecordArgs) (api.Record, error) {
	return records.get(ctx, s.db, "id", args.RecordID)
}

func (s service) AddRecord(ctx context.Context, args api.AddRecordArgs) (api.RecordBrief, error) {
	r := api.Record{CollectionID: args.CollectionID, Title: string(args.Title), Status: api.RecordStatusOpen, Fields: args.Fields, Remedy: args.Remedy}
	assign(&r.Status, args.Status)
	assign(&r.Note, args.Note)
	err := s.db.Tx(ctx, func(tx *sql.Tx) error {
		if err := collections.require(ctx, tx, &r.CollectionID); err != nil {
			return err
		}
		err := tx.QueryRowContext(ctx, `INSERT INTO records (`+records.columns+`) VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id`,
			r.CollectionID, r.Title, r.Status, r.Note, toJSON(r.Fields), toJSON(r.Remedy)).Scan(&r.ID)
		if err != nil {
			return err
		}
		return records.index(ctx, tx, r.ID, recordWords(r))
	})
	return api.RecordBrief{ID: r.ID, CollectionID: r.CollectionID, Title: r.Title, Status: r.Status}, err
}

func (s service) UpdateRecord(ctx context.Context, args api.UpdateRecordArgs) (result api.UpdateRecordResult, err error) {
	err = s.db.Tx(ctx, func(tx *sql.Tx) error {
		r, err := records.get(ctx, tx, "id", args.RecordID)
		if err != nil {
			return err
		}
		previous := r.Status
		r.Status, r.Remedy = args.Status, cmp.Or(args.Remedy, r.Remedy)
		assign(&r.Title, args.Title)
		assign(&r.Note, args.Note)
		if args.Fields != nil {
			r.Fields = args.Fields
		}
		result = api.UpdateRecordResult{ID: r.ID, CollectionID: r.CollectionID, Title: r.Title, Status: r.Status, PreviousStatus: previous}
		_, err = tx.ExecContext(ctx, `UPDATE records SET title = ?, status = ?, note = ?, fields = ?, remedy = ? WHERE id = ?`,
			r.Title, r.Status, r.Note, toJSON(r.Fields), toJSON(r.Remedy), r.ID)
		if err != nil {
			return err
		}
		return records.index(ctx, tx, r.ID, recordWords(r))
	})
	return result, err
}

func recordWords(r api.Record) string {
	return labels(r.CollectionID, r.Status) + " " + terms.Index(slices.AppendSeq([]string{r.Title, r.Note}, maps.Values(r.Fields))...)
}
