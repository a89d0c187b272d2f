package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
)

const (
	defaultAddr = "127.0.0.1:8080"
	// grace is how long calls may go on after a signal.
	grace = 30 * time.Second
)

func (a *app) serveCommand() *cobra.Command {
	var (
		addr    string
		allowed []string
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve MCP and the routes over HTTP",
		Long: "Serve /mcp, the routes, /api/agent, /openapi.json and /healthz over HTTP.\n" +
			"Whoever can reach the address calls with the local caller's scopes.",
		Example: columns(
			[2]string{a.def.Name + " serve --addr 127.0.0.1:0", "# a free port, named in the log"},
			[2]string{a.def.Name + " serve --allow-host api.example.com", "# behind a proxy with that name"},
		),
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serveHTTP(cmd.Context(), addr, allowed) },
	}
	cmd.Flags().StringVar(&addr, "addr", defaultAddr, "listen on `HOST:PORT`")
	cmd.Flags().StringSliceVar(&allowed, "allow-host", nil, "answer this `HOST` or origin as well as loopback; may be repeated")
	return cmd
}

func (a *app) serveHTTP(ctx context.Context, addr string, allowed []string) error {
	host, port, err := net.SplitHostPort(addr)
	if err != nil || port == "" {
		return fmt.Errorf("--addr is %q; use HOST:PORT, such as %s", addr, defaultAddr)
	}
	protocols, err := a.env.protocols(a.def)
	if err != nil {
		return err
	}
	return a.withServer(ctx, func(srv *waymark.Server) error {
		listener, err := net.Listen("tcp", addr)
		if err != nil {
			return err
		}
		bound := *listener.Addr().(*net.TCPAddr)
		if !bound.IP.IsLoopback() {
			a.env.log.Warn("callers are not authenticated, and this address is not loopback", "addr", bound.String())
			if bound.IP.IsUnspecified() {
				bound.IP = net.IPv4(127, 0, 0, 1)
			} else {
				allowed = append(allowed, net.JoinHostPort(host, fmt.Sprint(bound.Port)), bound.String())
			}
		}
		// Scripts read the port from this line, so no log level hides it.
		slog.New(slog.NewTextHandler(os.Stderr, nil)).Info("serving "+a.def.Name, "url", "http://"+bound.String())
		return failure(a.serveUntilDone(ctx, listener, handler(srv, allowed, protocols)))
	})
}

// handler joins the two HTTP transports. A ServeMux would clean the path, and
// so send an argument such as ".." to another route.
func handler(srv *waymark.Server, allowed, protocols []string) http.Handler {
	mcp := mcpserver.Handler(srv, mcpserver.WithProtocols(protocols...), mcpserver.WithAllowedHosts(allowed...))
	routes := httpserver.Guard(srv, httpserver.Handler(srv, httpserver.WithProtocols(protocols...)), allowed...)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/mcp" || r.URL.Path == "/mcp/" {
			mcp.ServeHTTP(w, r)
		} else {
			routes.ServeHTTP(w, r)
		}
	})
}

func (a *app) serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler) error {
	// There is no WriteTimeout, which would cut off long calls and their progress.
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(a.env.log.Handler(), slog.LevelWarn),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	a.env.log.Info("stopping once the calls in flight are answered")
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := server.Shutdown(deadline); err != nil {
		return errors.Join(fmt.Errorf("calls were still running after %v: %w", grace, err), server.Close())
	}
	return nil
}
