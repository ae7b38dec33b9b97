//go:build !unix

package main

import (
	"os"
	"syscall"
)

var fatalSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// dieOf ends the program with the status that shells give to an interrupt.
func dieOf(os.Signal) { os.Exit(130) }

// syncFolder does nothing, since only Unix can sync a folder.
func syncFolder(string) error { return nil }
