//go:build !linux

package tree

import "unsafe"

func preferHugePages(unsafe.Pointer, uintptr) {}
