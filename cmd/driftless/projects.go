package main

import (
	"context"
	"database/sql"

	"github.com/waymark/waymark/cmd/driftless/internal/terms"
	api "github.com/waymark/waymark/generated/driftless"
)

var projects = table[api.Project]{"projects", "project", "id, title", func(p *api.Project) []any {
	return []any{&p.ID, &p.Title}
}}

func (s service) ListProjects(ctx context.Context, args api.ListProjectsArgs) (page api.ListProjectsResult, err error) {
	page.Items, page.NextCursor, err = projects.list(ctx, s.db, filter{words: args.Query}, args.Limit, args.Cursor)
	return page, err
}

func (s service) AddProject(ctx context.Context, args api.AddProjectArgs) (api.Project, error) {
	project := api.Project{Title: string(args.Title)}
	err := s.db.Tx(ctx, func(tx *sql.Tx) (err error) {
		project.ID, err = addProject(ctx, tx, project.Title)
		return err
	})
	return project, err
}

func addProject(ctx context.Context, q querier, title string) (id api.ID, err error) {
	if err := q.QueryRowContext(ctx, `INSERT INTO projects (title) VALUES (?) RETURNING id`, title).Scan(&id); err != nil {
		return 0, err
	}
	return id, projects.index(ctx, q, id, terms.Index(title))
}
