// Package prefect runs a real Prefect server for a test, and tests an import against it.
package prefect

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/waymark/waymark/testdata/need"
	"github.com/waymark/waymark/testdata/served"
)

// Server is a Prefect server on loopback that lives in a temporary folder and calls nobody.
type Server struct {
	t   testing.TB
	API string // the base URL of its API
}

// Start runs an empty server until the test ends. It has no UI and no background services.
func Start(t testing.TB) Server {
	t.Helper()
	program, home, addr := need.Program(t, "prefect"), t.TempDir(), served.FreeAddr(t)
	s := Server{t, "http://" + addr.String() + "/api"}
	cmd := exec.CommandContext(t.Context(), program, "server", "start",
		"--host", addr.IP.String(), "--port", strconv.Itoa(addr.Port), "--no-services", "--no-ui", "--analytics-off")
	cmd.Dir, cmd.Env = home, []string{
		"HOME=" + home, "PREFECT_HOME=" + home, "PATH=" + os.Getenv("PATH"), "PREFECT_API_URL=" + s.API,
		"DO_NOT_TRACK=1", "PREFECT_SERVER_ANALYTICS_ENABLED=false", "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY=false",
		"PREFECT_API_BLOCKS_REGISTER_ON_START=false",
	}
	served.Await(t, cmd, s.API+"/health")
	return s
}

// Create posts fields to a collection such as "/flows/", and returns the id of what that makes.
func (s Server) Create(collection string, fields map[string]any) (id string) {
	s.t.Helper()
	body, err := json.Marshal(fields)
	s.check(err)
	response, err := http.Post(s.API+collection, "application/json", bytes.NewReader(body))
	s.check(err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	s.check(err)
	var made struct{ ID string }
	if json.Unmarshal(body, &made) != nil || made.ID == "" {
		s.t.Fatalf("POST %s: %s: %s", collection, response.Status, body)
	}
	return made.ID
}

// SeedFlows makes n flows, named flow-001 and up, and returns their ids.
func (s Server) SeedFlows(n int) (ids []string) {
	s.t.Helper()
	for i := range n {
		ids = append(ids, s.Create("/flows/", map[string]any{"name": fmt.Sprintf("flow-%03d", i+1)}))
	}
	return ids
}

func (s Server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
