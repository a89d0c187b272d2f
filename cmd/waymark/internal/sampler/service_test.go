package sampler

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/waymark/internal/sampler/api"
	"github.com/waymark/waymark/runtime/waymark"
)

type service struct {
	numbers func(context.Context) ([]float64, error)
	purged  bool

	sawDefaults *api.DefaultsArgs // if set, receives the arguments of Defaults
}

func (*service) Echo(_ context.Context, args api.Awkward) (api.Awkward, error) { return args, nil }

func (*service) Describe(_ context.Context, args api.Facts) (api.Facts, error) { return args, nil }

func (s *service) Defaults(_ context.Context, args api.DefaultsArgs) (api.DefaultsResult, error) {
	if s.sawDefaults != nil {
		*s.sawDefaults = args
	}
	if args.Tries == 99 {
		return nil, nil
	}
	return &api.DefaultsResultValue{Loud: args.Loud, Level: string(args.Level), Tries: args.Tries, Tags: args.Tags}, nil
}

func (s *service) Numbers(ctx context.Context, _ api.NumbersArgs) (api.NumbersResult, error) {
	if s.numbers == nil {
		return nil, nil
	}
	return s.numbers(ctx)
}

// List pages through rows 1 to 7. The even ones are done, and only the first has an owner.
func (*service) List(_ context.Context, args api.ListArgs) (api.ListResult, error) {
	after, _ := strconv.ParseInt(args.Cursor, 10, 64)
	var rows []api.Row
	for id := max(after+1, args.Min); id <= 7 && len(rows) <= args.Limit; id++ {
		row := api.Row{ID: id, State: []api.RowState{api.RowStateDone, api.RowStateOpen}[id%2]}
		if id == 1 {
			row.Owner = &api.RowOwner{Name: new("root")}
		}
		rows = append(rows, row)
	}
	result := api.ListResult{Total: 7000}
	result.Items, result.NextCursor = waymark.Cut(rows, args.Limit, func(r api.Row) string { return strconv.FormatInt(r.ID, 10) })
	return result, nil
}

func (*service) Focus(ctx context.Context, args api.FocusArgs) (api.FocusResult, api.FocusDelta, error) {
	before := api.WorkingSetFrom(ctx)
	api.SetWorkingSet(ctx, api.WorkingSet{DocID: &args.DocID})
	err := map[int64]error{
		403: fmt.Errorf("wrapped: %w", api.ErrLocked),
		404: waymark.NotFound.Errorf("no document in %s", waymark.Lang(ctx)),
		409: waymark.Conflict,
		500: errors.New("secret detail"),
		501: waymark.Code("undeclared"),
	}[args.DocID]
	return api.FocusResult{}, api.FocusDelta{From: before.DocID}, err
}

func (*service) Doc(_ context.Context, args api.DocArgs) (api.DocResult, error) {
	return api.DocResult(args), nil
}

func (*service) Rename(_ context.Context, args api.RenameArgs) (api.RenameResult, error) {
	return api.RenameResult{Title: args.Title}, nil
}

func (*service) Label(context.Context, api.LabelArgs) (api.LabelResult, error) {
	return api.LabelResult{}, nil
}

func (s *service) Purge(context.Context, api.PurgeArgs) (api.PurgeResult, error) {
	s.purged = true
	return api.PurgeResult{}, nil
}

func (*service) Report(context.Context, api.ReportArgs) (api.ReportResult, error) {
	return api.ReportResult{}, nil
}

func notANumber(context.Context) ([]float64, error) { return []float64{math.NaN()}, nil }

// fixture is a server and one caller of it.
type fixture struct {
	*testing.T
	ctx     context.Context
	service *service
	server  *waymark.Server
	log     *bytes.Buffer
}

func start(t *testing.T, options ...waymark.Option) fixture {
	f := fixture{T: t, ctx: t.Context(), service: &service{}, log: &bytes.Buffer{}}
	options = append(options, waymark.WithLogger(slog.New(slog.NewTextHandler(f.log, nil))))
	var err error
	if f.server, err = waymark.NewServer[api.Service](api.Surface, f.service, options...); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f fixture) as(id string, scopes ...string) fixture {
	f.ctx = waymark.WithCaller(f.ctx, waymark.Caller{ID: id, Scopes: scopes})
	return f
}

func (f fixture) call(tool, args string) *waymark.Envelope {
	f.Helper()
	env := f.server.Call(f.ctx, waymark.Request{Tool: "sampler_" + tool, Args: json.RawMessage(args)})
	if text := env.AppendJSON(nil); !json.Valid(text) {
		f.Fatalf("the envelope is not JSON: %s", text)
	}
	return env
}

func (f fixture) follow(a waymark.Affordance) *waymark.Envelope {
	f.Helper()
	return f.call(strings.TrimPrefix(a.Tool, "sampler_"), string(a.Args))
}

func (f fixture) equal(got, want string) {
	f.Helper()
	if got != want {
		f.Errorf("got\n\t%s\nwant\n\t%s", got, want)
	}
}

// outcome gives a result, or a refusal's status, code and message.
func outcome(env *waymark.Envelope) string {
	if env.OK {
		return string(env.Result)
	}
	return fmt.Sprint(env.Status, " ", env.Error)
}

// offers gives the affordances as "spec{args}[needs]".
func offers(env *waymark.Envelope) string {
	var all []string
	for _, a := range env.Affordances {
		text := a.Spec + string(a.Args)
		if len(a.Needs) > 0 {
			text += fmt.Sprint(a.Needs)
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}
