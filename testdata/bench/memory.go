package main

import (
	"bytes"
	"fmt"
	"log"
	"net/http"
	"os"
	"runtime"
	"strings"

	"github.com/waymark/waymark/testdata/fixtures/bulk"
)

const (
	callSize  = 4_000_000
	replySize = 16_000_000
)

// peak returns the most resident memory that a process has had, in bytes.
func peak(pid int) (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10, err
}

// growth returns how far a new server's peak memory rises for a request, whose answer must hold want.
// The way is "route", "mcp" or "stdio".
func (b *bench) growth(api *remote, way string, r request, want string) (int, error) {
	var pid int
	var send func(request) ([]byte, error)
	if way == "stdio" {
		s, err := openSession(b.server, api.variable(), "BENCH_STDIO=1")
		if err != nil {
			return 0, err
		}
		defer s.close()
		pid, send = s.cmd.Process.Pid, func(r request) ([]byte, error) {
			return s.ask("tools/call", `"name":"`+r.tool+`","arguments":`+r.args)
		}
	} else {
		s, err := b.start("relay", api.variable())
		if err != nil {
			return 0, err
		}
		defer s.stop()
		pid, send = s.cmd.Process.Pid, func(r request) ([]byte, error) {
			if way == "route" {
				r.tool = ""
			}
			body, _, err := s.send(r)
			return body, err
		}
	}
	if _, err := send(take("{}")); err != nil {
		return 0, err
	}
	before, err := peak(pid)
	if err != nil {
		return 0, err
	}
	answer, err := send(r)
	if err != nil {
		return 0, err
	}
	if !bytes.Contains(answer, []byte(want)) {
		return 0, fmt.Errorf("%s: the answer lacks %s: %.300s", way, want, answer)
	}
	after, err := peak(pid)
	return after - before, err
}

func take(args string) request { return request{tool: "relay_take", path: "/api/take", args: args} }

// worst is the largest growth among some cases.
type worst struct {
	bytes int
	name  string
}

func (w *worst) note(bytes int, name string) {
	if os.Getenv("WAYMARK_BENCH_VERBOSE") != "" {
		log.Printf("%4d MB  %s", bytes/1e6, name)
	}
	if bytes > w.bytes {
		*w = worst{bytes, name}
	}
}

func (w *worst) report(b *bench, work string, size int) {
	b.compare(work, fmt.Sprintf("%d MB, for %s", w.bytes/1e6, w.name), fmt.Sprintf("its size: %d MB", size/1e6), float64(w.bytes)/float64(size), 10)
}

// memory measures the peak memory of large calls and large replies, each in a new server.
func (b *bench) memory() error {
	if runtime.GOOS != "linux" {
		b.note("Peak memory for a call and for a reply", "skipped: it needs Linux")
		return nil
	}
	api := startRemote(remoteReply{})
	defer api.Close()
	if err := b.buildServer(); err != nil {
		return err
	}
	if err := b.callMemory(api); err != nil {
		return err
	}
	if err := b.forwardMemory(api); err != nil {
		return err
	}
	return b.replyMemory(api)
}

func (b *bench) callMemory(api *remote) error {
	const accepted, refused = `"ok":true`, "invalid_argument"
	most := map[string]*worst{accepted: {}, refused: {}}
	for _, c := range []struct{ frame, item, want string }{
		{`{"nope":[*]}`, `0`, refused},
		{`{"numbers":[*,"x"]}`, `0`, refused},
		{`{"issues":[*]}`, `{}`, refused},
		{`{*}`, `"#":0`, refused},
		{`{"numbers":[*]}`, `0`, accepted},
		{`{"numbers":"[*]"}`, `\"0\"`, accepted},
		{`{"words":[*]}`, `""`, accepted},
		{`{"distinct":[*]}`, `#`, accepted},
		{`{"counts":{*}}`, `"#":0`, accepted},
		{`{"free":[*]}`, `[{}]`, accepted},
	} {
		args := bulk.Text(callSize, c.frame, c.item)
		for _, way := range []string{"route", "mcp", "stdio"} {
			grown, err := b.growth(api, way, take(args), c.want)
			if err != nil {
				return err
			}
			most[c.want].note(grown, fmt.Sprintf("`%s` by %s", strings.Replace(c.frame, "*", c.item+",…", 1), way))
		}
	}
	most[refused].report(b, "Peak memory for a 4 MB call that is refused: the worst shape", callSize)
	most[accepted].report(b, "The same, accepted", callSize)
	return nil
}

func (b *bench) forwardMemory(api *remote) error {
	api.reply.Store(&remoteReply{http.StatusOK, `{"issues":[{},{}],"next":"more"}`})
	for _, use := range []struct{ work, spec, frame, want string }{
		{"The same, sent on to an upstream API", "send", "*", `"ok":true`},
		{"The same, staged, so that the answer repeats it", "stage", "*", `"confirm":`},
		{"The same, as the query of an upstream page", "search", `{"filter":*}`, "too_large"},
	} {
		var most worst
		for _, c := range []struct{ frame, item string }{
			{`{"numbers":[*]}`, `0`}, {`{"prices":{*}}`, `"#":1.50`}, {`{"free":[*]}`, `[{}]`}, {`{"text":"*"}`, `a line of text\r\n`},
		} {
			args := bulk.Text(callSize, strings.Replace(use.frame, "*", c.frame, 1), c.item)
			for _, way := range []string{"route", "mcp"} {
				grown, err := b.growth(api, way, request{tool: "relay_" + use.spec, path: "/api/" + use.spec, args: args}, use.want)
				if err != nil {
					return err
				}
				most.note(grown, fmt.Sprintf("`%s` by %s", strings.Replace(c.frame, "*", c.item+",…", 1), way))
			}
		}
		most.report(b, use.work, callSize)
	}
	return nil
}

func (b *bench) replyMemory(api *remote) error {
	page, one := request{tool: "relay_list_issues", args: "{}"}, request{tool: "relay_get_issue", args: `{"number":1}`}
	part := request{tool: "relay_get_issue", args: `{"number":1,"_part":"first"}`}
	var most worst
	for _, c := range []struct {
		name, frame, item string
		status            int
		request           request
		want              string
	}{
		{"a page of issues", `{"issues":[*]}`, issues(1), http.StatusOK, page, "Showing 200 issues."},
		{"a page of `{}`", `{"issues":[*]}`, `{ }`, http.StatusOK, page, "Showing 200 issues."},
		{"a page with many other members", `{"issues":[{}],*}`, `"#":0`, http.StatusOK, page, "too_large"},
		{"a page of one wide row", `{"issues":[{"labels":[*]},{}]}`, `{}`, http.StatusOK, page, "too_large"},
		{"a plain result", `{"number":1,"labels":[*]}`, `{}`, http.StatusOK, one, "too_large"},
		{"one string of escapes", `{"body":"*"}`, `\n\u00e9`, http.StatusOK, one, "too_large"},
		{"a part of a plain result", `{"number":1,"labels":[*]}`, `{}`, http.StatusOK, part, "part 1"},
		{"a part of one string of escapes", `{"user":{"login":"*"}}`, `a\n\u00e9`, http.StatusOK, part, "part 1"},
		{"a part of one string of CRLF", `{"body":"*"}`, `\r\n`, http.StatusOK, part, "part 1"},
		{"text that is not JSON", `*`, `"`, http.StatusOK, one, `"ok":false`},
		{"an error's body", `{"errors":[*]}`, `{}`, http.StatusBadRequest, one, "answered 400"},
	} {
		api.reply.Store(&remoteReply{c.status, bulk.Text(replySize, c.frame, c.item)})
		grown, err := b.growth(api, "mcp", c.request, c.want)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		most.note(grown, c.name)
	}
	most.report(b, "Peak memory for a 16 MB upstream reply: the worst shape", replySize)
	return nil
}
