//go:build unix

// Package gitea runs a real Gitea server for a test or a benchmark. The server
// listens on loopback, lives in one temporary folder and calls nobody.
package gitea

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/waymark/waymark/testdata/served"
)

// Options say how to install a server.
type Options struct {
	Program  string    // the path of gitea
	Settings string    // more sections of app.ini
	Data     string    // a folder that [Server.Save] wrote, or "" for an empty server
	Log      io.Writer // receives what the server prints
}

// Server is an installed Gitea. Close it to remove it.
type Server struct {
	URL string // with no slash at its end

	program, dir string
	log          io.Writer
	as           *syscall.Credential // nil for this process's user
	stop         func()
}

const config = `RUN_MODE = prod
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
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
[log]
LEVEL = error
%s`

// Install makes the folder and the database of a server, and does not start it.
func Install(o Options) (*Server, error) {
	dir, err := os.MkdirTemp("", "gitea") // another user could not enter a test's TempDir
	if err != nil {
		return nil, err
	}
	s := &Server{program: o.Program, dir: dir, log: o.Log, stop: func() {}}
	if err := s.install(o); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) install(o Options) error {
	addr, err := served.Unused()
	if err != nil {
		return err
	}
	s.URL = "http://" + addr.String()
	if err := os.WriteFile(filepath.Join(s.dir, "app.ini"), fmt.Appendf(nil, config, s.dir, addr.Port, o.Settings), 0o600); err != nil {
		return err
	}
	if o.Data != "" {
		if err := os.CopyFS(filepath.Join(s.dir, "data"), os.DirFS(o.Data)); err != nil {
			return err
		}
	}
	if os.Getuid() == 0 {
		if err := s.giveToNobody(); err != nil {
			return err
		}
	}
	if o.Data == "" {
		_, err = s.run("migrate")
	}
	return err
}

// giveToNobody lets the user nobody run the server, since Gitea does not run as root.
// It copies the program too, whose own folder that user may be unable to read.
func (s *Server) giveToNobody() error {
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	binary, err := os.ReadFile(s.program)
	if err != nil {
		return err
	}
	s.program, s.as = filepath.Join(s.dir, "gitea"), &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	if err := os.WriteFile(s.program, binary, 0o700); err != nil {
		return err
	}
	return filepath.WalkDir(s.dir, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chown(path, uid, gid))
	})
}

func (s *Server) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.program, append([]string{"--config", filepath.Join(s.dir, "app.ini")}, args...)...)
	cmd.Dir, cmd.Env = s.dir, []string{"HOME=" + s.dir, "PATH=" + os.Getenv("PATH")}
	cmd.SysProcAttr, cmd.Stderr, cmd.WaitDelay = &syscall.SysProcAttr{Credential: s.as}, s.log, time.Second
	return cmd
}

func (s *Server) run(args ...string) (string, error) {
	out, err := s.command(context.Background(), args...).Output()
	if err != nil {
		return "", fmt.Errorf("gitea %s: %w\n%s", args, err, out)
	}
	return string(out), nil
}

// AddUser makes a user, and returns a token of theirs with every scope.
// The flags are those of "gitea admin user create", such as --admin.
func (s *Server) AddUser(name string, flags ...string) (token string, err error) {
	create := []string{"admin", "user", "create", "--username", name, "--email", name + "@example.com", "--random-password", "--must-change-password=false"}
	if _, err := s.run(append(create, flags...)...); err != nil {
		return "", err
	}
	printed, err := s.run("admin", "user", "generate-access-token", "--username", name, "--scopes", "all", "--raw")
	printed = strings.TrimSpace(printed)
	return printed[strings.LastIndex(printed, "\n")+1:], err
}

// Start starts the server, waits until it answers, and returns its Swagger document.
func (s *Server) Start() ([]byte, error) {
	ctx, cancel := context.WithCancel(context.Background())
	document, wait, err := served.Launch(s.command(ctx, "web"), s.log, s.URL+"/swagger.v1.json")
	s.stop = func() { cancel(); wait() }
	return document, err
}

// Save stops the server, and copies its data to a new folder. Git's hooks there keep
// this server's path, so a server that is installed from the copy takes no pushes or merges.
func (s *Server) Save(folder string) error {
	s.stop()
	return os.CopyFS(folder, os.DirFS(filepath.Join(s.dir, "data")))
}

// Close stops the server and removes its folder.
func (s *Server) Close() {
	s.stop()
	_ = os.RemoveAll(s.dir) // it is among the system's temporary files
}
