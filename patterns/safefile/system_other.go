//go:build !unix

package safefile

import (
	"errors"
	"io"
	"io/fs"
)

func keepOwner(file, fs.FileInfo) {}

func isDescriptor(string) bool { return false }

func writeToDescriptor(string, func(io.Writer) error) error { return errors.ErrUnsupported }
