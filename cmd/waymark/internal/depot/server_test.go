package depot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/waymark/waymark/cmd/waymark/internal/depot/api"
	"github.com/waymark/waymark/runtime/waymark"
)

const (
	crates    = 120
	hugeCrate = 100 // its notes alone are over the budget
)

type service struct {
	writes  atomic.Int64
	fail    atomic.Bool   // makes shipping end in an unknown way
	held    atomic.Bool   // makes shipping refuse
	release chan struct{} // if set, scrapping waits for it
}

func crate(id int64) api.Crate {
	size := id * id % 1500
	if id == hugeCrate {
		size = 9000
	}
	return api.Crate{ID: id, Label: fmt.Sprint("crate ", id), Notes: strings.Repeat("n", int(size))}
}

func (*service) ListCrates(_ context.Context, args api.ListCratesArgs) (page api.ListCratesResult, _ error) {
	after, _ := strconv.ParseInt(args.Cursor, 10, 64)
	var rows []api.Crate
	for id := max(after+1, args.From); id <= crates && len(rows) <= args.Limit; id++ {
		rows = append(rows, crate(id))
	}
	page.Items, page.NextCursor = waymark.Cut(rows, args.Limit, func(c api.Crate) string { return fmt.Sprint(c.ID) })
	return page, nil
}

func (*service) GetCrate(_ context.Context, args api.GetCrateArgs) (api.Crate, error) {
	return crate(args.ID), nil
}

func (s *service) RelabelCrate(_ context.Context, args api.RelabelCrateArgs) (api.Crate, error) {
	s.writes.Add(1)
	relabelled := crate(args.ID)
	relabelled.Label = args.Label
	return relabelled, nil
}

func (s *service) ScrapCrate(context.Context, api.ScrapCrateArgs) (api.ScrapCrateResult, error) {
	n := s.writes.Add(1)
	if s.release != nil {
		<-s.release
	}
	return api.ScrapCrateResult{Scrapped: n}, nil
}

func (s *service) PreviewShipCrate(_ context.Context, args api.ShipCrateArgs) (api.ShipCratePreview, error) {
	if s.held.Load() {
		return api.ShipCratePreview{}, api.ErrHeld
	}
	if args.ID == hugeCrate {
		return api.ShipCratePreview{Notes: new(crate(args.ID).Notes)}, nil
	}
	return api.ShipCratePreview{Cost: 10 * args.ID}, nil
}

func (s *service) ShipCrate(ctx context.Context, args api.ShipCrateArgs) (api.ShipCrateResult, error) {
	if s.held.Load() {
		return api.ShipCrateResult{}, api.ErrHeld
	}
	if s.writes.Add(1); s.fail.Load() {
		return api.ShipCrateResult{}, errors.New("the line went dead")
	}
	api.SetWorkingSet(ctx, api.WorkingSet{Shipped: &args.ID})
	return api.ShipCrateResult{}, nil
}

func (*service) AuditBooks(context.Context, api.AuditBooksArgs) (api.AuditBooksResult, error) {
	return api.AuditBooksResult{}, nil
}

func (*service) Dump(context.Context, api.DumpArgs) (api.DumpResult, error) {
	return api.DumpResult{}, nil
}

// fixture is a server and one caller of it.
type fixture struct {
	*testing.T
	*service
	ctx    context.Context
	server *waymark.Server
}

func start(t *testing.T, options ...waymark.Option) fixture {
	return fixture{T: t, ctx: t.Context(), service: &service{}}.replica(options...)
}

// replica returns another server on the same handlers.
func (f fixture) replica(options ...waymark.Option) fixture {
	options = append(options, waymark.WithLogger(slog.New(slog.DiscardHandler)))
	f.server = must(waymark.NewServer[api.Service](api.Surface, f.service, options...))
	return f
}

func (f fixture) as(id string, scopes ...string) fixture {
	f.ctx = waymark.WithCaller(f.ctx, waymark.Caller{ID: id, Scopes: scopes})
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f fixture) call(tool, args string) *waymark.Envelope {
	return f.follow(waymark.Affordance{Tool: "depot_" + tool, Args: json.RawMessage(args)})
}

func (f fixture) follow(a waymark.Affordance) *waymark.Envelope {
	return f.server.Call(f.ctx, waymark.Request{Tool: a.Tool, Args: a.Args})
}

func (f fixture) equal(got, want string) {
	f.Helper()
	if got != want {
		f.Errorf("got\n\t%s\nwant\n\t%s", got, want)
	}
}

func outcome(env *waymark.Envelope) string {
	if env.OK {
		return string(env.Result)
	}
	return env.Error.Error()
}

func offers(env *waymark.Envelope) string {
	var all []string
	for _, a := range env.Affordances {
		all = append(all, strings.TrimPrefix(a.Tool, "depot_")+string(a.Args)+strings.Join(a.Needs, ","))
	}
	return strings.Join(all, " ")
}
