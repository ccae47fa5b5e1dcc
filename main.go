// Cellwire edits and plays Conway's Life and WireWorld in the terminal.
package main

import (
	"os"

	"cellwire/model/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
