package main

import (
	"context"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"

	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/upstream"
	"github.com/waymark/waymark/runtime/waymark"

	"example.com/bench/relay/api"
)

// token is sent upstream by both servers. Waymark also searches every reply for it.
const token = "bench-Zq81-not-a-real-token"

type relayService struct{}

func (relayService) Take(context.Context, api.TakeArgs) (api.TakeResult, error) {
	return api.TakeResult{}, nil
}

// relayServer stands in front of the API at BENCH_UPSTREAM.
func relayServer() (*waymark.Server, error) {
	client, err := upstream.New(api.Surface.Definition, upstream.WithURL(os.Getenv("BENCH_UPSTREAM")), upstream.WithToken(token))
	if err != nil {
		return nil, err
	}
	return waymark.NewServer[api.Service](api.Surface, relayService{}, waymark.WithUpstream(client))
}

func relayHandler() (http.Handler, error) {
	srv, err := relayServer()
	if err != nil {
		return nil, err
	}
	return bothTransports(srv), nil
}

func relayStdio() error {
	srv, err := relayServer()
	if err != nil {
		return err
	}
	return mcpserver.ServeStdio(context.Background(), srv, os.Stdin, os.Stdout)
}

func proxyHandler() (http.Handler, error) {
	target, err := url.Parse(os.Getenv("BENCH_UPSTREAM"))
	return http.StripPrefix("/api", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Header.Set("Authorization", "Bearer "+token)
	}}), err
}
