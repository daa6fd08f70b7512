package process

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// goPackages are those that bots import. Any other is small beside them.
var goPackages = strings.Fields("bufio encoding/json flag fmt log math/... os sort")

// cacheGo compiles Go's standard library for a folder with Go source, which "go
// run" would otherwise do in every game. Programs can only read that cache, so
// it tells them nothing of each other. Without it they still run, if slowly.
func (s *Sandbox) cacheGo(folder string) {
	files, _ := os.ReadDir(folder)
	caches, err := os.UserCacheDir()
	cache := filepath.Join(caches, "battleship", "go")
	inGo := func(file os.DirEntry) bool { return file.Name() == "go.mod" || filepath.Ext(file.Name()) == ".go" }
	if err != nil || !slices.ContainsFunc(files, inGo) || s.paths[resolve(cache, nil)] == readable || os.MkdirAll(cache, 0o777) != nil {
		return
	}
	// Go writes to a cache to index packages, and a day after it last trimmed it.
	s.environment = append(s.environment, "GOCACHE="+s.add(cache, readable), "GODEBUG=goindex=0")
	_ = os.Remove(filepath.Join(cache, "trim.txt"))
	if build, err := Start(Command{Argv: append([]string{"go", "build"}, goPackages...), Dir: cache, Writable: []string{cache}, Sandbox: s}); err == nil {
		<-build.Exited()
		build.Stop()
	}
}
