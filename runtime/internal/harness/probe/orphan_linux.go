package probe

import (
	"os/exec"
	"syscall"
)

// endWithParent has the system end a server when this process ends, even by a signal.
func endWithParent(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}
