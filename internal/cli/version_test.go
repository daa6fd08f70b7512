package cli

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestVersionNamesTheCommit(t *testing.T) {
	info := &debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}
	if got := version(info, true); !strings.HasPrefix(got, "unknown") || got != version(nil, false) {
		t.Errorf("without a commit: %q", got)
	}
	info.Settings = []debug.BuildSetting{{Key: "vcs.revision", Value: "c4797e8"}, {Key: "vcs.modified", Value: "true"}}
	if got := version(info, true); got != "commit c4797e8, with changes" {
		t.Errorf("got %q", got)
	}
}
