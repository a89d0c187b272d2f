package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/waymark/waymark/cmd/meridians-central/plane"
	central "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/client"
	"github.com/waymark/waymark/runtime/store"
	"github.com/waymark/waymark/runtime/waymark"
)

// centralTimeout bounds one request to a remote central plane.
const centralTimeout = 20 * time.Second

// centralLink is how Meridians reaches the central plane.
type centralLink struct {
	*central.Client
	embedded *plane.Plane // nil when it is remote
}

// openCentral embeds the central plane in db, where each call is made as its
// caller. With MERIDIANS_CENTRAL_URL every call goes there instead, with
// MERIDIANS_CENTRAL_TOKEN and nothing of the caller's.
func openCentral(ctx context.Context, db *store.DB) (link centralLink, err error) {
	if url := strings.TrimSpace(os.Getenv("MERIDIANS_CENTRAL_URL")); url != "" {
		link.Client, err = central.NewClient(url,
			client.WithToken(os.Getenv("MERIDIANS_CENTRAL_TOKEN")), client.WithHTTPClient(&http.Client{Timeout: centralTimeout}))
		if err != nil {
			return link, fmt.Errorf("MERIDIANS_CENTRAL_URL: %w", err)
		}
		return link, nil
	}
	if link.embedded, err = plane.Open(ctx, db); err != nil {
		return link, err
	}
	server, err := waymark.NewServer[central.Service](central.Surface, link.embedded, waymark.WithMiddleware(link.embedded.Demote))
	if err != nil {
		return link, err
	}
	link.Client = central.NewLocalClient(server)
	return link, nil
}

func seedShelf(ctx context.Context, s *service) (string, error) {
	if s.central.embedded == nil {
		return "The shelf is remote, so it was left alone: run meridians-central seed there.", nil
	}
	added, err := s.central.embedded.Seed(ctx)
	return fmt.Sprintf("Put %d listings on the shelf.", added), err
}

// relay makes a call of the central plane's with arguments of Meridians', and returns its result as Meridians' type.
func relay[Result, Args, CentralArgs, CentralResult any](ctx context.Context, args Args,
	call func(context.Context, CentralArgs) (CentralResult, *waymark.Envelope, error),
) (result Result, err error) {
	sent, err := recast[CentralArgs](args)
	if err != nil {
		return result, err
	}
	answer, envelope, err := call(ctx, sent)
	if err != nil {
		return result, fromCentral(ctx, envelope, err)
	}
	return recast[Result](answer)
}

// recast converts between the Go types that the two surfaces generate from one CUE type.
func recast[To, From any](from From) (to To, err error) {
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, &to)
	}
	return to, err
}

// fromCentral passes a refusal on as it is, unless the link is at fault rather than the call.
func fromCentral(ctx context.Context, envelope *waymark.Envelope, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, waymark.Unauthenticated):
		return waymark.Upstream.Errorf("The central plane does not admit this server; check MERIDIANS_CENTRAL_TOKEN.")
	case envelope != nil && envelope.Error != nil && !errors.Is(err, waymark.Internal):
		return err
	}
	slog.ErrorContext(ctx, "the central plane failed", "err", err)
	return waymark.Upstream.Errorf("The central plane gave no usable answer; this server's log has the cause.")
}
