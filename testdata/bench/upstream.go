package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
)

// remote is an API that gives one reply to every request.
type remote struct {
	*httptest.Server
	reply atomic.Pointer[remoteReply]
}

type remoteReply struct {
	status int
	body   string
}

func startRemote(reply remoteReply) *remote {
	api := &remote{}
	api.reply.Store(&reply)
	api.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // a request that is cut off fails the server's call
		reply := api.reply.Load()
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(reply.body)))
		w.WriteHeader(reply.status)
		_, _ = io.WriteString(w, reply.body) // the server that reads it is judged by its answer
	}))
	return api
}

func (api *remote) variable() string { return "BENCH_UPSTREAM=" + api.URL }

// issues returns rows like an issue tracker's, with commas between them.
func issues(count int) string {
	rows := make([]string, count)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"id":%d,"number":%d,"title":"The export stops at row %[2]d of a large sheet","state":"open","locked":false,`+
			`"url":"https://api.example.com/repos/acme/sheets/issues/%[2]d","user":{"id":%d,"login":"user-%[3]d","admin":false},`+
			`"labels":[{"id":208045946,"name":"bug","color":"f29513"},{"id":208045947,"name":"export","color":"0e8a16"}],`+
			`"comments":%d,"created_at":"2026-03-14T09:26:53Z","closed_at":null,`+
			`"body":"Steps:\n1. Open a sheet.\n2. Choose \"Export\".\nIt stops with no message, and the file is cut short."}`,
			1296269000+i, i+1, 5830+i%17, i%9)
	}
	return strings.Join(rows, ",")
}

// upstream compares the CPU time of passing on a page of 200 rows with that of a reverse proxy.
// The short rows fit the default budget of an answer.
func (b *bench) upstream() error {
	short := regexp.MustCompile(`"url":"[^"]*",|"labels":\[[^]]*\],|,"body":"Steps.*?short\."`).ReplaceAllString(issues(200), "")
	if err := b.relay("[" + short + "]"); err != nil {
		return err
	}
	return b.relay("[" + issues(200) + "]")
}

func (b *bench) relay(rows string) error {
	const perRound = 200
	api := startRemote(remoteReply{http.StatusOK, `{"issues":` + rows + `,"next":"Y3Vyc29yOjIwMA"}`})
	defer api.Close()
	ours, err := b.start("relay", api.variable())
	if err != nil {
		return err
	}
	defer ours.stop()
	proxy, err := b.start("proxy", api.variable())
	if err != nil {
		return err
	}
	defer proxy.stop()
	route := request{path: "/api/issues"}
	loads := []workload{{ours, route}, {ours, request{tool: "relay_list_issues", args: "{}"}}, {proxy, route}}
	for _, l := range loads {
		got, err := l.server.answer(l.request)
		if err != nil {
			return err
		}
		if !strings.Contains(got, rows) || l.server == ours && (!strings.Contains(got, "Showing 200 issues.") || !strings.Contains(got, `{"number":3}`)) {
			return fmt.Errorf("%s lacks the rows, the sentence or a move: %.300s", l.server.name, got)
		}
	}
	times, err := inTurns(loads, perRound)
	if err != nil {
		return err
	}
	micros := func(i int) string { return fmt.Sprintf("%d µs", times[i].Microseconds()) }
	work := fmt.Sprintf("An upstream page of 200 rows, %d KB, on a route: CPU per call", len(rows)/1000)
	b.compare(work, micros(0), "`httputil.ReverseProxy` "+micros(2), float64(times[0])/float64(times[2]), 2)
	fmt.Printf("| The same over MCP, which sends the rows twice | %s | the same | %.3f× | |\n", micros(1), float64(times[1])/float64(times[2]))
	return nil
}
