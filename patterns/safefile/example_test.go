package safefile_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"cellwire/patterns/safefile"
)

func ExampleWrite() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "notes.txt")

	fmt.Println(safefile.Write(path, 0o666, func(w io.Writer) error {
		_, err := io.WriteString(w, "whole")
		return err
	}))
	fmt.Println(safefile.Write(path, 0o666, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return errors.New("the disk is full")
	}))

	content, err := os.ReadFile(path)
	fmt.Println(string(content), err)
	// Output:
	// <nil>
	// the disk is full
	// whole <nil>
}
