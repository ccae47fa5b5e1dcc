package rulefile

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/adrg/xdg"

	"cellwire/patterns/internal/source"
)

// OwnFolder is where the user keeps rule files for cellwire.
func OwnFolder() string { return filepath.Join(xdg.ConfigHome, "cellwire", "rules") }

// sharedPlaces are our own folder, and then those of Golly that exist: the user's, and then the installed ones.
func sharedPlaces() []source.Place {
	places := []source.Place{source.Folder(OwnFolder())}
	for _, folder := range gollyFolders() {
		if _, err := os.Stat(folder); err == nil {
			places = append(places, source.Folder(folder))
		}
	}
	return places
}

func gollyFolders() []string {
	var users, installed []string
	switch runtime.GOOS {
	case "windows":
		users = []string{filepath.Join(os.Getenv("APPDATA"), "Golly")}
	case "darwin":
		users = []string{filepath.Join(xdg.Home, "Library", "Application Support", "Golly")}
		installed, _ = filepath.Glob("/Applications/[Gg]olly*") // It fails only for a bad pattern.
	default:
		users = []string{filepath.Join(xdg.Home, ".golly"), filepath.Join(xdg.DataHome, "golly")}
		for _, folder := range xdg.DataDirs {
			installed = append(installed, filepath.Join(folder, "golly"))
		}
	}
	var folders []string
	for _, folder := range append(users, installed...) {
		folders = append(folders, filepath.Join(folder, "Rules"))
	}
	return folders
}
