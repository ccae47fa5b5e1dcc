//go:build !unix

package safefile

import "io/fs"

func keepOwner(file, fs.FileInfo) {}
