//go:build unix

// Package gitea tests an import against a real Gitea server.
package gitea

import (
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/waymark/waymark/testdata/e2e"
	"github.com/waymark/waymark/testdata/need"
	"github.com/waymark/waymark/testdata/served"
)

// TestGitea imports the document of a real server, and then uses that server through the import.
func TestGitea(t *testing.T) {
	g := gitea{T: t, program: need.Program(t, "gitea")}
	g.install()
	g.run("migrate")
	g.run("admin", "user", "create", "--username", "tester", "--email", "tester@example.com", "--random-password", "--must-change-password=false")
	printed := strings.Fields(g.run("admin", "user", "generate-access-token", "--username", "tester", "--scopes", "all", "--raw"))
	document := filepath.Join(t.TempDir(), "swagger.json")
	g.check(os.WriteFile(document, served.Await(t, g.command("web"), g.url+"/swagger.v1.json"), 0o666))
	e2e.Scripts(t, e2e.Vars("DOCUMENT="+document, "API="+g.url+"/api/v1", "TOKEN="+printed[len(printed)-1]))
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
	addr := served.FreeAddr(g.T)
	g.dir, g.url = dir, "http://"+addr.String()
	config := filepath.Join(dir, "app.ini")
	g.check(os.WriteFile(config, fmt.Appendf(nil, giteaConfig, dir, addr.Port), 0o600))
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
