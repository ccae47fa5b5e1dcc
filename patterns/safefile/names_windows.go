package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

func hasOtherNames(f *os.File, _ fs.FileInfo) bool {
	var info syscall.ByHandleFileInformation
	err := syscall.GetFileInformationByHandle(syscall.Handle(f.Fd()), &info)
	return err == nil && info.NumberOfLinks > 1
}
