//go:build !linux

package probe

import "os/exec"

// endWithParent does nothing, because only Linux can tie a process to its parent.
func endWithParent(*exec.Cmd) {}
