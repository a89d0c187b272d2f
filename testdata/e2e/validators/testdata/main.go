// Command validators answers calls to a generated surface whose handlers echo
// their arguments. Each line of input is a spec's id, a tab and the arguments;
// each line of output is the envelope. The test that builds it writes package
// api and the type echo.
package main

import (
	"bufio"
	"context"
	"log"
	"os"
	"strings"

	"validators/api"

	"github.com/waymark/waymark/runtime/waymark"
)

func main() {
	server, err := waymark.NewServer(api.Surface, api.Service(echo{}))
	if err != nil {
		log.Fatal(err)
	}
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	in.Buffer(nil, 4<<20)
	for in.Scan() {
		spec, args, _ := strings.Cut(in.Text(), "\t")
		envelope := server.Call(context.Background(), waymark.Request{Spec: spec, Args: []byte(args)})
		_, _ = out.Write(append(envelope.AppendJSON(nil), '\n')) // Flush reports a failure
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
