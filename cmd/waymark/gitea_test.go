//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestGitea imports the document of a real server, and then uses that server through the import.
func TestGitea(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a large project")
	}
	program, err := exec.LookPath("gitea")
	if err != nil && os.Getenv("WAYMARK_REQUIRE_TOOLS") != "1" {
		t.Skip("gitea is not installed")
	}
	g := gitea{T: t, program: program}
	g.check(err)
	g.install()
	g.run("migrate")
	g.run("admin", "user", "create", "--username", "tester", "--email", "tester@example.com", "--random-password", "--must-change-password=false")
	printed := strings.Fields(g.run("admin", "user", "generate-access-token", "--username", "tester", "--scopes", "all", "--raw"))
	document := g.start()

	settings := goSettings(t)
	runScripts(t, "../../testdata/gitea", func(env *testscript.Env) error {
		useGo(env, settings)
		env.Setenv("API", g.url+"/api/v1")
		env.Setenv("TOKEN", printed[len(printed)-1])
		return os.WriteFile(filepath.Join(env.WorkDir, "swagger.json"), document, 0o666)
	})
}

// gitea is a server on loopback that lives in one folder and calls nobody.
type gitea struct {
	*testing.T
	program, dir, url string
	as                *syscall.Credential // nil for this process's user
}

const giteaConfig = `RUN_MODE = prod
WORK_PATH = %s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %d
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[api]
; Lower than the limits that the transcript asks for.
MAX_RESPONSE_ITEMS = 3
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
[log]
LEVEL = error
`

func (g *gitea) check(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *gitea) install() {
	dir, err := os.MkdirTemp("", "gitea") // another user could not enter a TempDir
	g.check(err)
	g.Cleanup(func() { _ = os.RemoveAll(dir) })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	g.check(err)
	g.check(listener.Close())
	g.dir, g.url = dir, "http://"+listener.Addr().String()
	config := filepath.Join(dir, "app.ini")
	g.check(os.WriteFile(config, fmt.Appendf(nil, giteaConfig, dir, listener.Addr().(*net.TCPAddr).Port), 0o600))
	if os.Getuid() != 0 {
		return
	}
	// Gitea does not run as root, and nobody else may be able to read the folder that it is installed in.
	nobody, err := user.Lookup("nobody")
	g.check(err)
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	binary, err := os.ReadFile(g.program)
	g.check(err)
	g.program, g.as = filepath.Join(dir, "gitea"), &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	g.check(os.WriteFile(g.program, binary, 0o700))
	for _, path := range []string{dir, config, g.program} {
		g.check(os.Chown(path, uid, gid))
	}
}

func (g *gitea) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(g.Context(), g.program, append([]string{"--config", filepath.Join(g.dir, "app.ini")}, args...)...)
	cmd.Dir, cmd.Env = g.dir, []string{"HOME=" + g.dir, "PATH=" + os.Getenv("PATH")}
	cmd.SysProcAttr, cmd.Stderr, cmd.WaitDelay = &syscall.SysProcAttr{Credential: g.as}, g.Output(), time.Second
	return cmd
}

func (g *gitea) run(args ...string) string {
	out, err := g.command(args...).Output()
	if err != nil {
		g.Fatalf("gitea %s: %v\n%s", args, err, out)
	}
	return string(out)
}

// start serves until the test ends, and returns the server's own document.
func (g *gitea) start() []byte {
	web, ended := g.command("web"), make(chan struct{})
	web.Stdout = web.Stderr
	g.check(web.Start())
	go func() { _ = web.Wait(); close(ended) }()
	g.Cleanup(func() { <-ended })
	for deadline := time.After(2 * time.Minute); ; {
		if response, err := http.Get(g.url + "/swagger.v1.json"); err == nil {
			document, err := io.ReadAll(response.Body)
			g.check(errors.Join(err, response.Body.Close()))
			return document
		}
		select {
		case <-ended:
			g.Fatal("gitea stopped")
		case <-deadline:
			g.Fatal("gitea did not start")
		case <-time.After(100 * time.Millisecond):
		}
	}
}
