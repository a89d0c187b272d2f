package telemetry_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/limit"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/telemetry"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestSpansAndMetrics(t *testing.T) {
	def := &waymark.Definition{Name: "desk", Languages: []string{"en"}, Specs: []waymark.Spec{
		{ID: "look", Tool: "look", Routes: []string{"GET /look"}},
		{ID: "fail", Routes: []string{"GET /fail"}},
	}}
	spans, reader := tracetest.NewInMemoryExporter(), metric.NewManualReader()
	middleware, err := telemetry.Middleware(def, telemetry.Config{
		Traces: trace.NewTracerProvider(trace.WithSyncer(spans)), Metrics: metric.NewMeterProvider(metric.WithReader(reader)),
	})
	if err != nil {
		t.Fatal(err)
	}
	srv, err := waymark.NewServer(&waymark.Surface[int]{Definition: def, Handlers: map[string]waymark.SpecHandler[int]{
		"look": func(context.Context, int, *waymark.Call) error { return nil },
		"fail": func(context.Context, int, *waymark.Call) error { return errors.New("broken") },
	}}, 0, waymark.WithMiddleware(middleware, limit.Rate(4, time.Hour)), waymark.WithLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		t.Fatal(err)
	}
	parent := func(digit string) string {
		return "00-" + strings.Repeat(digit, 32) + "-" + strings.Repeat(digit, 16) + "-01"
	}
	routes, mcp := httpserver.Handler(srv), mcpserver.Handler(srv)
	const call = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"look","_meta":{"traceparent":%q}}}`
	calls := []struct {
		handler                          http.Handler
		method, path, body, header, want string
	}{
		{routes, "GET", "/look", "", parent("a"), "desk look: desk look http ok; Unset, parent a"},
		{routes, "GET", "/fail", "", "damaged", "desk fail: desk fail http internal; Error, parent 0"},
		{mcp, "POST", "/mcp", fmt.Sprintf(call, ""), parent("b"), "desk look: desk look mcp ok; Unset, parent b"},
		{mcp, "POST", "/mcp", fmt.Sprintf(call, parent("c")), parent("b"), "desk look: desk look mcp ok; Unset, parent c"},
		{routes, "GET", "/look", "", "", "desk look: desk look http rate_limited; Unset, parent 0"},
	}
	for _, c := range calls {
		spans.Reset()
		req := httptest.NewRequest(c.method, c.path, strings.NewReader(c.body))
		req.Header.Set("Content-Type", "application/json")
		req.Header.Set("Traceparent", c.header)
		c.handler.ServeHTTP(httptest.NewRecorder(), req)
		var got string
		for _, span := range spans.GetSpans() {
			got += span.Name + ":"
			for _, attribute := range span.Attributes {
				got += " " + attribute.Value.AsString()
			}
			got += fmt.Sprintf("; %v, parent %.1s", span.Status.Code, span.Parent.SpanID().String())
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	var collected metricdata.ResourceMetrics
	if err := reader.Collect(t.Context(), &collected); err != nil {
		t.Fatal(err)
	}
	var counted, timed int
	for _, m := range collected.ScopeMetrics[0].Metrics {
		switch data := m.Data.(type) {
		case metricdata.Sum[int64]:
			for _, point := range data.DataPoints {
				counted += int(point.Value)
			}
		case metricdata.Histogram[float64]:
			for _, point := range data.DataPoints {
				timed += int(point.Count)
			}
		}
	}
	if counted != len(calls) || timed != len(calls) {
		t.Errorf("%d calls counted and %d timed, want %d", counted, timed, len(calls))
	}
}
