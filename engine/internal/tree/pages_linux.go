package tree

import (
	"syscall"
	"unsafe"
)

// preferHugePages asks for huge pages under fresh memory and its surroundings, which saves page faults and TLB misses.
func preferHugePages(start unsafe.Pointer, size uintptr) {
	const page = 2 << 20
	first := uintptr(start) / page * page
	end := (uintptr(start) + size + page - 1) / page * page
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, first, end-first, syscall.MADV_HUGEPAGE) // It is only advice.
}
