//go:build !unix && !windows

package safefile

import (
	"io/fs"
	"os"
)

func hasOtherNames(*os.File, fs.FileInfo) bool { return false }
