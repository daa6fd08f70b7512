//go:build unix && !linux

package process

import "os/exec"

// Only Linux lets a process adopt the descendants that leave their group.

func startGuarded(cmd *exec.Cmd, _ bool) error { return cmd.Start() }

func endStrays(int) {}
