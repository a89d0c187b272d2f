package otlp

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/waymark/waymark/runtime/internal/linked"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestStopSendsTracesAndMetrics(t *testing.T) {
	var bodies sync.Map
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies.Store(r.URL.Path, string(body))
	}))
	defer collector.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", collector.URL+"/traces")
	t.Setenv("OTEL_EXPORTER_OTLP_METRICS_ENDPOINT", collector.URL+"/metrics")
	middleware, stop, err := linked.OTLP(t.Context(), &waymark.Definition{Name: "desk"})
	if err != nil {
		t.Fatal(err)
	}
	_, _ = middleware(func(context.Context, *waymark.Request) (*waymark.Envelope, error) {
		return &waymark.Envelope{OK: true}, nil
	})(t.Context(), &waymark.Request{Spec: "look"})
	if err := stop(t.Context()); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"/traces": "desk look", "/metrics": "waymark.call.duration"} {
		if body, _ := bodies.LoadOrStore(path, ""); !strings.Contains(body.(string), want) {
			t.Errorf("%s got %q", path, body)
		}
	}
}
