package cli

import (
	"fmt"
	"runtime/debug"
)

// release is the version's number, here and in the packages' names.
const release = "0.2.0"

// version adds the commit, which Go records in whatever it builds or installs from a clone.
func version() string {
	const shortHash = 7
	commit, changes := "unknown", ""
	build, isKnown := debug.ReadBuildInfo()
	if !isKnown {
		build = new(debug.BuildInfo)
	}
	for _, setting := range build.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value[:min(len(setting.Value), shortHash)]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			changes = ", modified"
		}
	}
	return fmt.Sprintf("v%s (commit %s%s)", release, commit, changes)
}
