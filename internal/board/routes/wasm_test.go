package routes

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestItBuildsAsWebAssemblyWithoutNetworkOrProcesses(t *testing.T) {
	// With -export, listing a package compiles it. With -trimpath, the site shares that work.
	list := exec.Command("go", "list", "-deps", "-export", "-trimpath", ".")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	needed := strings.Fields(string(output))
	if !slices.Contains(needed, "example.com/battleship/odds") || slices.Contains(needed, "net/http") || slices.Contains(needed, "os/exec") {
		t.Errorf("the package needs %v", needed)
	}
}
