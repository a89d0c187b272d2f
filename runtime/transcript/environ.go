package transcript

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/testscript"
)

// A server must start with the script's variables, including those that a team's
// own commands set. testscript cannot list them, but it hands them to every program
// that it runs. So this program runs itself with environFlag, and that copy only
// writes its environment to a file.
const environFlag = "-waymark.write-environment"

func init() {
	if len(os.Args) != 3 || os.Args[1] != environFlag {
		return
	}
	if err := os.WriteFile(os.Args[2], []byte(strings.Join(os.Environ(), "\x00")), 0o600); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	syscall.Exit(0) // under the race detector, os.Exit would wait for a second
}

// environ returns the variables that a script has at this line. It uses a file in the folder temp.
func environ(ts *testscript.TestScript, temp string) ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(temp, "environment")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	if err := file.Close(); err != nil {
		return nil, err
	}
	stdout := ts.ReadFile("stdout")
	if err := ts.Exec(self, environFlag, file.Name()); err != nil {
		return nil, fmt.Errorf("reading the script's environment: %w", err)
	}
	if stdout != "" { // a later line may still check what an earlier program printed
		fmt.Fprint(ts.Stdout(), stdout)
	}
	data, err := os.ReadFile(file.Name())
	return strings.Split(string(data), "\x00"), err
}
