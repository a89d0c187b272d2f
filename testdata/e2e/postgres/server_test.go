// Package postgres tests the store on a PostgreSQL server of its own, which it can restart and make roles in.
package postgres

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/waymark/waymark/runtime/store"
	_ "github.com/waymark/waymark/runtime/store/postgres"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/need"
)

type server struct {
	*testing.T
	bin, dir string
	port     int
}

func start(t *testing.T) server {
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps the server's programs off PATH
	s := server{T: t, bin: filepath.Dir(need.Program(t, append([]string{"initdb"}, debian...)...))}
	s.dir = caller.Must(os.MkdirTemp("", "waymark-pg")) // another user cannot enter a test's own folder
	t.Cleanup(func() { _ = os.RemoveAll(s.dir) })
	if os.Geteuid() == 0 {
		caller.Must(exec.CommandContext(t.Context(), "chown", "nobody", s.dir).Output())
	}
	free := caller.Must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	s.port = free.Addr().(*net.TCPAddr).Port
	_ = free.Close()
	s.run("initdb", "-D", "data", "-U", "owner", "--auth=trust", "-E", "UTF8", "--no-sync")
	s.control("start", "-o", fmt.Sprintf("-h 127.0.0.1 -p %d -k %s -c fsync=off", s.port, s.dir))
	t.Cleanup(func() { s.control("stop", "-m", "immediate") })
	return s
}

// run runs one of the server's programs, which refuse to run as root.
func (s server) run(program string, args ...string) {
	s.Helper()
	args = append([]string{filepath.Join(s.bin, program)}, args...)
	if os.Geteuid() == 0 {
		args = append([]string{"setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "LC_ALL=C")
	if out, err := cmd.CombinedOutput(); err != nil {
		s.Fatalf("%s: %v\n%s", program, err, out)
	}
}

func (s server) control(args ...string) {
	s.Helper()
	s.run("pg_ctl", append(args, "-s", "-w", "-D", "data", "-l", "log")...)
}

func (s server) open(role string) *store.DB {
	db := caller.Must(store.Open(s.Context(), fmt.Sprintf("postgres://%s@127.0.0.1:%d/postgres?sslmode=disable", role, s.port)))
	s.Cleanup(func() { _ = db.Close() })
	return db
}
