// Command server serves the benchmark's surfaces in one of several ways, on a
// loopback port that it prints. GET /usage tells how much it has used, and
// /profile gives a CPU profile. With BENCH_STDIO set, it serves the relay on stdio.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/pprof"
	"os"
	"runtime"
	"syscall"
)

var handlers = map[string]func() (http.Handler, error){
	"waymark": waymarkHandler, "sdk": sdkHandler, "mcp-go": mcpGoHandler, "bare": bareHandler, "relay": relayHandler, "proxy": proxyHandler,
}

func main() {
	if os.Getenv("BENCH_STDIO") != "" {
		if err := relayStdio(); err != nil {
			log.Fatal(err)
		}
		return
	}
	if len(os.Args) != 2 || handlers[os.Args[1]] == nil {
		log.Fatal("usage: server waymark|sdk|mcp-go|bare|relay|proxy")
	}
	handler, err := handlers[os.Args[1]]()
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("http://" + listener.Addr().String())
	log.Fatal(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/usage":
			usage(w, r.URL.Query().Has("heap"))
		case "/profile":
			pprof.Profile(w, r)
		default:
			handler.ServeHTTP(w, r)
		}
	})))
}

func usage(w http.ResponseWriter, withHeap bool) {
	var own syscall.Rusage
	var memory runtime.MemStats
	if withHeap {
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&memory)
	}
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &own); err != nil {
		log.Fatal(err)
	}
	_ = json.NewEncoder(w).Encode(map[string]int64{"CPU": own.Utime.Nano() + own.Stime.Nano(), "Heap": int64(memory.HeapAlloc)})
}
